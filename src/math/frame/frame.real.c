#include <swivel/frame.h>

#include "math/frame/columns.h"
#include "math/matrix/mat_lanes.h"
#include "simd/dispatch.h"

mat4_r SWV_P(swv_frame_change_to_mat4)(const swv_frame_change *change)
{
    const axis_map map = point_map(change);
    const lane_mat3 linear = {map_vec3((vec3_r){1, 0, 0}, map), map_vec3((vec3_r){0, 1, 0}, map),
                              map_vec3((vec3_r){0, 0, 1}, map)};
    return affine_value((lane_affine){linear, {0, 0, 0}});
}

real SWV_P(swv_reframe_length)(real length, const swv_frame_change *change)
{
    return map_number(length, (real)change->multiplier, (real)change->divisor);
}

vec3_r SWV_P(swv_reframe_point)(vec3_r point, const swv_frame_change *change)
{
    return map_vec3(point, point_map(change));
}

vec3_r SWV_P(swv_reframe_direction)(vec3_r direction, const swv_frame_change *change)
{
    return map_vec3(direction, direction_map(change));
}

vec3_r SWV_P(swv_reframe_scale)(vec3_r scale, const swv_frame_change *change)
{
    return map_vec3(scale, scale_map(change));
}

tangent_r SWV_P(swv_reframe_tangent)(tangent_r tangent, const swv_frame_change *change)
{
    const column_map map = tangent_map(change);
    map_xyzw(&tangent, &tangent, &map);
    return tangent;
}

quat_r SWV_P(swv_reframe_quat)(quat_r q, const swv_frame_change *change)
{
    const column_map map = quat_map(change);
    map_xyzw(&q, &q, &map);
    return q;
}

vec3_r SWV_P(swv_reframe_euler)(vec3_r angles, swv_euler_order order,
                                const swv_frame_change *change)
{
    return map_vec3(angles, euler_map(order, change));
}

trs_r SWV_P(swv_reframe_trs)(const trs_r *trs, const swv_frame_change *change)
{
    const trs_map map = trs_map_of(change);
    trs_r result;
    map_trs(&result, trs, &map);
    return result;
}

mat4_r SWV_P(swv_reframe_mat4)(const mat4_r *m, const swv_frame_change *change)
{
    const mat4_map map = mat4_map_of(change);
    mat4_r result;
    map_mat4(&result, m, &map);
    return result;
}

void SWV_P(swv_reframe_points_n)(vec3_r *out, size_t out_stride, const vec3_r *points,
                                 size_t points_stride, size_t count, const swv_frame_change *change)
{
    DISPATCH(swv_reframe_points_n)(out, out_stride, points, points_stride, count, change);
}

void SWV_P(swv_reframe_directions_n)(vec3_r *out, size_t out_stride, const vec3_r *directions,
                                     size_t directions_stride, size_t count,
                                     const swv_frame_change *change)
{
    DISPATCH(swv_reframe_directions_n)
    (out, out_stride, directions, directions_stride, count, change);
}

void SWV_P(swv_reframe_scales_n)(vec3_r *out, size_t out_stride, const vec3_r *scales,
                                 size_t scales_stride, size_t count, const swv_frame_change *change)
{
    DISPATCH(swv_reframe_scales_n)(out, out_stride, scales, scales_stride, count, change);
}

void SWV_P(swv_reframe_euler_n)(vec3_r *out, size_t out_stride, const vec3_r *angles,
                                size_t angles_stride, size_t count, swv_euler_order order,
                                const swv_frame_change *change)
{
    DISPATCH(swv_reframe_euler_n)(out, out_stride, angles, angles_stride, count, order, change);
}

void SWV_P(swv_reframe_tangents_n)(tangent_r *out, size_t out_stride, const tangent_r *tangents,
                                   size_t tangents_stride, size_t count,
                                   const swv_frame_change *change)
{
    DISPATCH(swv_reframe_tangents_n)(out, out_stride, tangents, tangents_stride, count, change);
}

void SWV_P(swv_reframe_quat_n)(quat_r *out, size_t out_stride, const quat_r *q, size_t q_stride,
                               size_t count, const swv_frame_change *change)
{
    DISPATCH(swv_reframe_quat_n)(out, out_stride, q, q_stride, count, change);
}

void SWV_P(swv_reframe_trs_n)(trs_r *out, size_t out_stride, const trs_r *trs, size_t trs_stride,
                              size_t count, const swv_frame_change *change)
{
    DISPATCH(swv_reframe_trs_n)(out, out_stride, trs, trs_stride, count, change);
}

void SWV_P(swv_reframe_mat4_n)(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                               size_t count, const swv_frame_change *change)
{
    DISPATCH(swv_reframe_mat4_n)(out, out_stride, m, m_stride, count, change);
}
