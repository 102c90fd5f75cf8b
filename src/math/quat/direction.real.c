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

static swv_status why_unusable(vec3_r forward, vec3_r up)
{
    return vec3_is_finite(forward) && vec3_is_finite(up) ? SWV_ERR_DEGENERATE : SWV_ERR_NOT_FINITE;
}

swv_status SWV_P(swv_quat_look_at)(quat_r *out, vec3_r direction, vec3_r up, vec3_r local_forward,
                                   vec3_r local_up)
{
    const lane_sight local = sight_along(local_forward, local_up);
    if (!local.usable)
        return why_unusable(local_forward, local_up);
    const lane_sight world = sight_along(direction, up);
    if (!world.usable)
        return why_unusable(direction, up);
    *out = quat_look_at(sight_axes(world), sight_axes(local));
    return SWV_OK;
}

size_t SWV_P(swv_quat_look_at_n)(quat_r *out, size_t out_stride, const vec3_r *direction,
                                 size_t direction_stride, const vec3_r *up, size_t up_stride,
                                 size_t count, vec3_r local_forward, vec3_r local_up)
{
    const lane_sight local = sight_along(local_forward, local_up);
    if (!local.usable) {
        for (size_t i = 0; i < count; i++)
            *(quat_r *)item_at(out, out_stride, i) = (quat_r){0, 0, 0, 0};
        return count;
    }
    const mat3_r axes = mat3_value(sight_axes(local));
    size_t failures = 0;
    SWV_P(swvi_look_at_n)
    (out, out_stride, direction, direction_stride, up, up_stride, count, &axes, &failures);
    return failures;
}
