#include <swivel/quat_direction.h>

#include "math/finite.h"
#include "math/quat/direction_kernels.h"
#include "math/quat/direction_lanes.h"

quat_r SWV_P(swv_quat_shortest_arc)(vec3_r from, vec3_r to)
{
    return quat_to_unit(scaled_shortest_arc(from, to));
}

void SWV_P(swv_quat_swing_twist)(quat_r *swing, quat_r *twist, quat_r q, vec3_r axis)
{
    const lane_swing_twist parts = quat_swing_twist(q, axis);
    *swing = parts.swing;
    *twist = parts.twist;
}

static bool are_finite(const vec3_r *vectors, size_t stride, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!vec3_is_finite(*(const vec3_r *)item_at(vectors, stride, i)))
            return false;
    }
    return true;
}

static swv_status why_unusable(const vec3_r *forward, size_t forward_stride, const vec3_r *up,
                               size_t up_stride, size_t count)
{
    return are_finite(forward, forward_stride, count) && are_finite(up, up_stride, count)
               ? SWV_ERR_DEGENERATE
               : SWV_ERR_NOT_FINITE;
}

swv_status SWV_P(swv_quat_look_at)(quat_r *out, vec3_r direction, vec3_r up, vec3_r local_forward,
                                   vec3_r local_up)
{
    const lane_sight local = sight_along(local_forward, local_up);
    if (!local.usable)
        return why_unusable(&local_forward, 0, &local_up, 0, 1);
    const lane_sight world = sight_along(direction, up);
    if (!world.usable)
        return why_unusable(&direction, 0, &up, 0, 1);
    *out = quat_look_at(sight_axes(world), sight_axes(local));
    return SWV_OK;
}

swv_status SWV_P(swv_quat_look_at_n)(quat_r *out, size_t out_stride, const vec3_r *direction,
                                     size_t direction_stride, const vec3_r *up, size_t up_stride,
                                     size_t count, vec3_r local_forward, vec3_r local_up)
{
    const lane_sight local = sight_along(local_forward, local_up);
    if (!local.usable)
        return why_unusable(&local_forward, 0, &local_up, 0, 1);
    bool usable = true;
    SWV_P(swvi_check_sights)(&usable, direction, direction_stride, up, up_stride, count);
    if (!usable)
        return why_unusable(direction, direction_stride, up, up_stride, count);
    const mat3_r local_axes = mat3_value(sight_axes(local));
    SWV_P(swvi_look_at_n)
    (out, out_stride, direction, direction_stride, up, up_stride, count, &local_axes);
    return SWV_OK;
}
