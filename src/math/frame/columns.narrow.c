#include <swivel/frame.h>

#include "math/frame/columns.h"

LANE_INLINE void map_quadruples(void *out, size_t out_stride, const void *in, size_t in_stride,
                                lane_range items, column_map map)
{
    FOR_ITEMS (i, items)
        map_xyzw(item_at(out, out_stride, i), item_at(in, in_stride, i), &map);
}

BATCH(swv_reframe_tangents_n, OUT(tangent_r, out), IN(tangent_r, tangents), COUNT,
      ARG(const swv_frame_change *, change))
{
    map_quadruples(out, out_stride, tangents, tangents_stride, items, tangent_map(change));
}

BATCH(swv_reframe_quat_n, OUT(quat_r, out), IN(quat_r, q), COUNT,
      ARG(const swv_frame_change *, change))
{
    map_quadruples(out, out_stride, q, q_stride, items, quat_map(change));
}

BATCH(swv_reframe_trs_n, OUT(trs_r, out), IN(trs_r, trs), COUNT,
      ARG(const swv_frame_change *, change))
{
    const trs_map map = trs_map_of(change);
    FOR_ITEMS (i, items)
        map_trs(item_at(out, out_stride, i), item_at(trs, trs_stride, i), &map);
}

BATCH(swv_reframe_mat4_n, OUT(mat4_r, out), IN(mat4_r, m), COUNT,
      ARG(const swv_frame_change *, change))
{
    const mat4_map map = mat4_map_of(change);
    FOR_ITEMS (i, items)
        map_mat4(item_at(out, out_stride, i), item_at(m, m_stride, i), &map);
}

BATCH(swv_reframe_rigid_n, OUT(rigid_r, out), IN(rigid_r, rigid), COUNT,
      ARG(const swv_frame_change *, change))
{
    const trs_map map = trs_map_of(change);
    FOR_ITEMS (i, items)
        map_rigid(item_at(out, out_stride, i), item_at(rigid, rigid_stride, i), &map);
}

BATCH(swv_reframe_dual_quat_n, OUT(dual_quat_r, out), IN(dual_quat_r, dq), COUNT,
      ARG(const swv_frame_change *, change))
{
    const dual_quat_map map = dual_quat_map_of(change);
    FOR_ITEMS (i, items)
        map_dual_quat(item_at(out, out_stride, i), item_at(dq, dq_stride, i), &map);
}
