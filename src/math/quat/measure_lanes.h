/* The inverse of a quaternion, and the angle between two. */
#ifndef SWIVEL_MATH_QUAT_MEASURE_LANES_H
#define SWIVEL_MATH_QUAT_MEASURE_LANES_H

#include "math/quat/quat_lanes.h"
#include "simd/trig_lanes.h"

/* What quat_rescue multiplies q by, and 1 where q is zero. */
LANE_INLINE lane quat_rescue_factor(lane_quat q, lane square)
{
    const lane_mask zero = lane_both(lane_both(q.x == 0, q.y == 0), lane_both(q.z == 0, q.w == 0));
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

/* The sine and cosine of half the angle between two rotations. The vector part of conj(a) b is also
 * that of conj(a) (b - a), where nothing is left to cancel: a tiny angle keeps its relative
 * accuracy.
 */
LANE_INLINE lane_sincos quat_half_gap(lane_quat a, lane_quat b)
{
    a = quat_ensure_unit(a);
    b = quat_ensure_unit(b);
    const lane dot = quat_dot(a, b);
    const lane_quat chord = quat_sub(quat_negate_if(dot < 0, b), a);
    return (lane_sincos){vec3_length(quat_vector(quat_mul(quat_conjugate(a), chord))),
                         lane_abs(dot)};
}

LANE_INLINE lane angle_of_half(lane_sincos half)
{
    return 2 * lane_atan2_positive(half.sin, half.cos, IN_RADIANS);
}

#endif
