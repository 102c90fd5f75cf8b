#include <swivel/mat4.h>
#include <swivel/trs.h>

#include "math/quat/dual_quat_lanes.h"
#include "math/struct_size.h"
#include "mesh/index_array.h"
#include "mesh/skin_kernels.h"

static dual_joint_r dual_joint_of(const mat4_r *matrix)
{
    const trs_r trs = SWV_P(swv_mat4_to_trs)(matrix, SWV_MIRROR_NONE, NULL);
    const lane_mat3 m = affine_splat(matrix).linear, r = quat_to_mat3(trs.rotation);
    return (dual_joint_r){dual_quat_from_parts(trs.rotation, trs.translation),
                          trs.scale,
                          {vec3_dot(r.x, m.y), vec3_dot(r.x, m.z), vec3_dot(r.y, m.z)}};
}

void SWV_P(swv_dual_joint_from_mat4_n)(dual_joint_r *out, size_t out_stride, const mat4_r *matrices,
                                       size_t matrices_stride, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *(dual_joint_r *)item_at(out, out_stride, i) =
            dual_joint_of(item_at(matrices, matrices_stride, i));
}

/* Checks `count` runs of `length` influences, from byte `start` of the joints on. */
static swv_status check_runs(const skin_r *skin, size_t start, size_t count, size_t length)
{
    if (length == 0)
        return SWV_OK;
    if (!skin->joints || !skin->weights)
        return SWV_ERR_ARGUMENT;
    const void *joints = item_at(skin->joints, 1, start);
    return swvi_index_runs_are_below(joints, skin->joints_stride, count, length, skin->joint_size,
                                     skin->joint_count)
               ? SWV_OK
               : SWV_ERR_INDEX;
}

swv_status SWV_P(swvi_check_influences)(skin_r *complete, const skin_r *skin, size_t count)
{
    if (!struct_size_fits(skin, sizeof *skin))
        return SWV_ERR_ARGUMENT;
    *complete = *skin;
    const size_t size = complete->joint_size =
        skin->joint_size ? skin->joint_size : sizeof(uint32_t);
    if (size != 1 && size != 2 && size != 4)
        return SWV_ERR_ARGUMENT;
    if (count == 0)
        return SWV_OK;
    if (!skin->starts)
        return check_runs(complete, 0, count, skin->influences);
    if (!swvi_offsets_ascend(skin->starts, count))
        return SWV_ERR_UNSORTED;
    return check_runs(complete, skin->starts[0] * size, 1, skin->starts[count] - skin->starts[0]);
}

swv_status SWV_P(swvi_skin_range)(const vertices_r *out, const const_vertices_r *in, size_t first,
                                  size_t end, skin_r skin, bool normalised)
{
    const bool has_influences =
        skin.starts ? skin.starts[end] > skin.starts[first] : skin.influences > 0;
    if ((out->positions && !in->positions) || (out->normals && !in->normals) ||
        (out->tangents && !in->tangents) || (has_influences && !skin.matrices))
        return SWV_ERR_ARGUMENT;
    const mat4_r identity = SWV_P(swv_mat4_identity)();
    skin.fallback = skin.fallback ? skin.fallback : &identity;
    SWV_P(swvi_skin_checked)(out, in, first, end, &skin, normalised);
    return SWV_OK;
}

swv_status SWV_P(swv_skin_vertices)(const vertices_r *out, const const_vertices_r *in, size_t count,
                                    const skin_r *skin)
{
    if (count == 0)
        return SWV_OK;
    skin_r complete;
    const swv_status status = SWV_P(swvi_check_influences)(&complete, skin, count);
    return status == SWV_OK ? SWV_P(swvi_skin_range)(out, in, 0, count, complete, false) : status;
}

swv_status SWV_P(swv_skin_points)(vec3_r *out, size_t out_stride, const vec3_r *points,
                                  size_t points_stride, size_t count, const skin_r *skin)
{
    const vertices_r to = {.positions = out, .positions_stride = out_stride};
    const const_vertices_r from = {.positions = points, .positions_stride = points_stride};
    return SWV_P(swv_skin_vertices)(&to, &from, count, skin);
}
