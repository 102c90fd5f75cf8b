/* The inverse of a quaternion, and the angle between two. */
#ifndef SWIVEL_MATH_QUAT_MEASURE_LANES_H
#define SWIVEL_MATH_QUAT_MEASURE_LANES_H

#include "math/quat/quat_lanes.h"
#include "simd/trig_lanes.h"

/* What quat_rescue multiplies q by, and 1 where q is zero. */
LANE_INLINE lane quat_rescue_factor(lane_quat q, lane square)
{
    const lane_mask zero = quat_equals(q, quat_splat((quat_r){0, 0, 0, 0}));
    return lane_select(zero, lane_splat(1), square_rescue(square));
}

/* Zero gives the identity. */
LANE_INLINE lane_quat quat_inverse(lane_quat q)
{
    const lane square = quat_dot(q, q);
    if (UNLIKELY(any_square_is_extreme(square))) {
        const lane_quat safe = quat_rescue(q, square);
        return quat_scale(quat_scale(quat_conjugate(safe), 1 / quat_dot(safe, safe)),
                          quat_rescue_factor(q, square));
    }
    return quat_scale(quat_conjugate(q), 1 / square);
}

/* The sine and cosine of half the angle of a step between rotations. */
LANE_INLINE lane_sincos half_of_step(lane_quat step)
{
    return (lane_sincos){vec3_length(quat_vector(step)), step.w};
}

LANE_INLINE lane angle_of_half(lane_sincos half)
{
    return 2 * lane_atan2_positive(half.sin, half.cos, IN_RADIANS);
}

LANE_INLINE lane quat_angle_between(lane_quat a, lane_quat b)
{
    return angle_of_half(half_of_step(quat_local_step(a, b)));
}

#endif
