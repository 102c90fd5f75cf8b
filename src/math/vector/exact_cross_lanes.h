/* A cross product that keeps its relative accuracy when the vectors are nearly parallel. */
#ifndef SWIVEL_MATH_VECTOR_EXACT_CROSS_LANES_H
#define SWIVEL_MATH_VECTOR_EXACT_CROSS_LANES_H

#include "math/vector/vec3_lanes.h"

/* v times the power of two that brings its largest part between 2 and 8. That is exact, so unlike
 * normalising it keeps the direction to the last bit. Zero stays zero. */
LANE_INLINE lane_vec3 vec3_near_unit(lane_vec3 v)
{
    const real_bits exponent_mask = REAL_PICK(0x7F800000U, 0x7FF0000000000000U);
    const lane largest = lane_max(lane_abs(v.x), lane_max(lane_abs(v.y), lane_abs(v.z)));
    lane size = lane_min(largest, lane_splat(REAL_MAX / 2));
    if (UNLIKELY(lane_any(largest < REAL_MIN))) {
        const lane boost =
            lane_select(largest < REAL_MIN, lane_splat(1 / REAL_EPSILON), lane_splat(1));
        v = vec3_scale(v, boost);
        size = lane_max(size * boost, lane_splat(REAL_MIN));
    }
    /* Complementing the exponent of 2^e gives 2^(1 - e). */
    return vec3_scale(v, lane_from_bits(~lane_to_bits(size) & exponent_mask));
}

/* The leading half of a's bits (Veltkamp's split). Products of such halves are exact. */
LANE_INLINE lane leading_half(lane a)
{
    const lane spread = a * (REAL_PICK(0x1p12F, 0x1p27) + 1);
    return spread - (spread - a);
}

/* What rounding adds to a * b (Dekker, 1971). */
LANE_INLINE lane product_excess(lane a, lane b)
{
#ifdef SWV_FUSED
    return lane_nmadd(a, b, a * b);
#else
    const lane a_high = leading_half(a), a_low = a - a_high;
    const lane b_high = leading_half(b), b_low = b - b_high;
    return a * b - a_high * b_high - a_high * b_low - a_low * b_high - a_low * b_low;
#endif
}

/* a b - c d. */
LANE_INLINE lane product_difference(lane a, lane b, lane c, lane d)
{
    return (a * b - c * d) - (product_excess(a, b) - product_excess(c, d));
}

/* For vectors from vec3_near_unit. */
LANE_INLINE lane_vec3 vec3_exact_cross(lane_vec3 a, lane_vec3 b)
{
    return (lane_vec3){product_difference(a.y, b.z, a.z, b.y),
                       product_difference(a.z, b.x, a.x, b.z),
                       product_difference(a.x, b.y, a.y, b.x)};
}

/* a b - c d, with the products of the leading halves exact. That is half of Dekker's work, and as
 * good while no more than half the bits cancel. */
LANE_INLINE lane close_product_difference(lane a, lane b, lane c, lane d)
{
#ifdef SWV_FUSED
    return lane_nmadd(c, d, c * d) - lane_nmadd(a, b, c * d);
#else
    const real_bits half = ~(real_bits)0 << REAL_PICK(12, 27);
    const lane a_high = lane_from_bits(lane_to_bits(a) & half),
               b_high = lane_from_bits(lane_to_bits(b) & half);
    const lane c_high = lane_from_bits(lane_to_bits(c) & half),
               d_high = lane_from_bits(lane_to_bits(d) & half);
    return (a_high * b_high - c_high * d_high) + ((a_high * (b - b_high) + (a - a_high) * b) -
                                                  (c_high * (d - d_high) + (c - c_high) * d));
#endif
}

LANE_INLINE lane_vec3 vec3_close_cross(lane_vec3 a, lane_vec3 b)
{
    return (lane_vec3){close_product_difference(a.y, b.z, a.z, b.y),
                       close_product_difference(a.z, b.x, a.x, b.z),
                       close_product_difference(a.x, b.y, a.y, b.x)};
}

#endif
