#include <swivel/aim.h>

#include "math/frame/axes.h"
#include "math/matrix/mat_lanes.h"
#include "math/quat/quat_lanes.h"

static swv_status check_aim(swv_aim aim)
{
    if (!axis_is_valid(aim.look) || !axis_is_valid(aim.up))
        return SWV_ERR_ARGUMENT;
    return axis_index(aim.look) == axis_index(aim.up) ? SWV_ERR_DEGENERATE : SWV_OK;
}

static vec3_r axis_vector(swv_axis axis)
{
    real v[3] = {0};
    v[axis_index(axis)] = (real)axis_sign(axis);
    return (vec3_r){v[0], v[1], v[2]};
}

static lane_mat3 aim_basis(swv_aim aim)
{
    const vec3_r look = axis_vector(aim.look), up = axis_vector(aim.up);
    return (lane_mat3){look, up, vec3_cross(look, up)};
}

swv_status SWV_P(swv_aim_turn)(quat_r *out, swv_aim from, swv_aim to,
                               const swv_frame_change *change)
{
    swv_status status = out ? check_aim(from) : SWV_ERR_ARGUMENT;
    if (status == SWV_OK)
        status = check_aim(to);
    if (status != SWV_OK)
        return status;
    if (change)
        from = (swv_aim){swv_reframe_axis(from.look, change), swv_reframe_axis(from.up, change)};
    const quat_r q = quat_from_mat3(mat3_mul(aim_basis(from), mat3_transpose(aim_basis(to))));
    *out = (quat_r){q.x + 0, q.y + 0, q.z + 0, q.w + 0};
    return SWV_OK;
}

static vec3_r rounded(vec3_r v)
{
    return (vec3_r){REAL_MATH(round)(v.x), REAL_MATH(round)(v.y), REAL_MATH(round)(v.z)};
}

/* turn^-1, with entries of exactly 0, 1 and -1. */
static lane_mat3 turn_back(quat_r turn)
{
    const lane_mat3 m = quat_to_mat3(quat_conjugate(turn));
    return (lane_mat3){rounded(m.x), rounded(m.y), rounded(m.z)};
}

trs_r SWV_P(swv_aim_trs)(const trs_r *node, quat_r turn)
{
    const lane_mat3 m = turn_back(turn);
    const lane_mat3 unsigned_back = {vec3_mul(m.x, m.x), vec3_mul(m.y, m.y), vec3_mul(m.z, m.z)};
    return (trs_r){node->translation, quat_mul(node->rotation, turn),
                   mat3_transform(unsigned_back, node->scale)};
}

trs_r SWV_P(swv_aim_child_trs)(const trs_r *child, quat_r turn)
{
    const lane_affine back = {turn_back(turn), {0, 0, 0}};
    return (trs_r){affine_transform_point(back, child->translation),
                   quat_mul(quat_conjugate(turn), child->rotation), child->scale};
}
