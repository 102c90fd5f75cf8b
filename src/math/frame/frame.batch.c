#include <swivel/frame.h>

#include "math/frame/columns.h"

static void map_triples(vec3_r *out, size_t out_stride, const vec3_r *in, size_t in_stride,
                        size_t count, axis_map map)
{
    FOR_LANES(at, count,
              { store_vec3(out, out_stride, at, map_vec3(load_vec3(in, in_stride, at), map)); });
}

LANE_INLINE void map_quadruples(void *out, size_t out_stride, const void *in, size_t in_stride,
                                size_t count, column_map map)
{
    for (size_t i = 0; i < count; i++)
        map_xyzw(item_at(out, out_stride, i), item_at(in, in_stride, i), &map);
}

KERNEL(swv_reframe_points_n)
(vec3_r *out, size_t out_stride, const vec3_r *points, size_t points_stride, size_t count,
 const swv_frame_change *change)
{
    if (count > 0)
        map_triples(out, out_stride, points, points_stride, count, point_map(change));
}

KERNEL(swv_reframe_directions_n)
(vec3_r *out, size_t out_stride, const vec3_r *directions, size_t directions_stride, size_t count,
 const swv_frame_change *change)
{
    if (count > 0)
        map_triples(out, out_stride, directions, directions_stride, count, direction_map(change));
}

KERNEL(swv_reframe_scales_n)
(vec3_r *out, size_t out_stride, const vec3_r *scales, size_t scales_stride, size_t count,
 const swv_frame_change *change)
{
    if (count > 0)
        map_triples(out, out_stride, scales, scales_stride, count, scale_map(change));
}

KERNEL(swv_reframe_euler_n)
(vec3_r *out, size_t out_stride, const vec3_r *angles, size_t angles_stride, size_t count,
 swv_euler_order order, const swv_frame_change *change)
{
    if (count > 0)
        map_triples(out, out_stride, angles, angles_stride, count, euler_map(order, change));
}

KERNEL(swv_reframe_tangents_n)
(tangent_r *out, size_t out_stride, const tangent_r *tangents, size_t tangents_stride, size_t count,
 const swv_frame_change *change)
{
    if (count > 0)
        map_quadruples(out, out_stride, tangents, tangents_stride, count, tangent_map(change));
}

KERNEL(swv_reframe_quat_n)
(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride, size_t count,
 const swv_frame_change *change)
{
    if (count > 0)
        map_quadruples(out, out_stride, q, q_stride, count, quat_map(change));
}

KERNEL(swv_reframe_trs_n)
(trs_r *out, size_t out_stride, const trs_r *trs, size_t trs_stride, size_t count,
 const swv_frame_change *change)
{
    if (count == 0)
        return;
    const trs_map map = trs_map_of(change);
    for (size_t i = 0; i < count; i++)
        map_trs(item_at(out, out_stride, i), item_at(trs, trs_stride, i), &map);
}

KERNEL(swv_reframe_mat4_n)
(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride, size_t count,
 const swv_frame_change *change)
{
    if (count == 0)
        return;
    const mat4_map map = mat4_map_of(change);
    for (size_t i = 0; i < count; i++)
        map_mat4(item_at(out, out_stride, i), item_at(m, m_stride, i), &map);
}
