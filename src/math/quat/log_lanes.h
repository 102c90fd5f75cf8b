/* The logarithm and exponential of a quaternion. Lengths near 1 need no call of libm. */
#ifndef SWIVEL_MATH_QUAT_LOG_LANES_H
#define SWIVEL_MATH_QUAT_LOG_LANES_H

#include "math/quat/rotation_lanes.h"

/* Up to this size of x, log(1 + x) is x and exp(x) is 1 + x, within the rounding of 1. */
#define LINEAR_REACH REAL_PICK(0x1p-13F, 0x1p-27)

LANE_INLINE lane_quat quat_log(lane_quat q)
{
    const lane square = quat_dot(q, q);
    lane log_length = (square - 1) / 2;
    const lane_mask far = lane_abs(square - 1) > LINEAR_REACH;
    if (UNLIKELY(lane_any(far))) {
        const lane rescue = square_rescue(square);
        q = quat_scale(q, rescue);
        const lane exact =
            lane_map(REAL_MATH(log), quat_dot(q, q)) / 2 - lane_map(REAL_MATH(log), rescue);
        log_length = lane_select(far, exact, log_length);
    }
    const lane_heading along = heading_of(quat_vector(q));
    const lane_vec3 v = vec3_scale(along.direction, lane_atan2(along.length, q.w, IN_RADIANS));
    return (lane_quat){v.x, v.y, v.z, log_length};
}

LANE_INLINE lane_quat quat_exp(lane_quat q)
{
    lane length = 1 + q.w;
    const lane_mask far = lane_abs(q.w) > LINEAR_REACH;
    if (UNLIKELY(lane_any(far)))
        length = lane_select(far, lane_map(REAL_MATH(exp), q.w), length);
    const lane_heading half = heading_of(quat_vector(q));
    return quat_scale(quat_from_half_angle(half.direction, lane_sincos_rad(half.length)), length);
}

#endif
