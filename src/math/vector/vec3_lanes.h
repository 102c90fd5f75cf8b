/* Vector formulas. */
#ifndef SWIVEL_MATH_VECTOR_VEC3_LANES_H
#define SWIVEL_MATH_VECTOR_VEC3_LANES_H

#include "math/types_lanes.h"

LANE_INLINE lane_vec3 vec3_splat(vec3_r v)
{
    return (lane_vec3){lane_splat(v.x), lane_splat(v.y), lane_splat(v.z)};
}

LANE_INLINE lane_vec3 vec3_select(lane_mask mask, lane_vec3 a, lane_vec3 b)
{
    return (lane_vec3){lane_select(mask, a.x, b.x), lane_select(mask, a.y, b.y),
                       lane_select(mask, a.z, b.z)};
}

LANE_INLINE lane_vec3 vec3_add(lane_vec3 a, lane_vec3 b)
{
    return (lane_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANE_INLINE lane_vec3 vec3_sub(lane_vec3 a, lane_vec3 b)
{
    return (lane_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANE_INLINE lane_vec3 vec3_mul(lane_vec3 a, lane_vec3 b)
{
    return (lane_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

LANE_INLINE lane_vec3 vec3_scale(lane_vec3 v, lane factor)
{
    return (lane_vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* v * factor + sum. */
LANE_INLINE lane_vec3 vec3_madd(lane_vec3 v, lane factor, lane_vec3 sum)
{
    return (lane_vec3){lane_madd(v.x, factor, sum.x), lane_madd(v.y, factor, sum.y),
                       lane_madd(v.z, factor, sum.z)};
}

LANE_INLINE lane vec3_dot(lane_vec3 a, lane_vec3 b)
{
    return lane_madd(a.z, b.z, lane_madd(a.y, b.y, a.x * b.x));
}

/* Not fused, so that a vector crossed with itself is exactly zero. */
LANE_INLINE lane_vec3 vec3_cross(lane_vec3 a, lane_vec3 b)
{
    return (lane_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* a x b + sum. */
LANE_INLINE lane_vec3 vec3_cross_add(lane_vec3 a, lane_vec3 b, lane_vec3 sum)
{
    return (lane_vec3){lane_nmadd(a.z, b.y, lane_madd(a.y, b.z, sum.x)),
                       lane_nmadd(a.x, b.z, lane_madd(a.z, b.x, sum.y)),
                       lane_nmadd(a.y, b.x, lane_madd(a.x, b.y, sum.z))};
}

LANE_INLINE lane_vec3 vec3_lerp(lane_vec3 a, lane_vec3 b, lane t)
{
    return (lane_vec3){lane_lerp(a.x, b.x, t), lane_lerp(a.y, b.y, t), lane_lerp(a.z, b.z, t)};
}

LANE_INLINE lane_mask vec3_sum_is_finite(lane_vec3 v)
{
    return lane_abs(v.x + v.y + v.z) <= REAL_MAX;
}

/* A sum of squares outside these bounds may have lost bits to underflow or overflow. */
#define SQUARE_MIN REAL_PICK(0x1p-100F, 0x1p-900)
#define SQUARE_MAX REAL_PICK(0x1p100F, 0x1p900)

LANE_INLINE lane_mask square_is_extreme(lane square)
{
    return lane_either(square > SQUARE_MAX, square < SQUARE_MIN);
}

/* The same for any item, or a NaN. As integers, the bounds take one comparison. */
LANE_INLINE bool any_square_is_extreme(lane square)
{
    return lane_any_outside(square, SQUARE_MIN, SQUARE_MAX);
}

/* The power of two that brings the terms of an extreme sum of squares into range; 1 for the rest.
 */
LANE_INLINE lane square_rescue(lane square)
{
    const real boost = REAL_PICK(0x1p100F, 0x1p700);
    return lane_select(square < SQUARE_MIN, lane_splat(boost),
                       lane_select(square > SQUARE_MAX, lane_splat(1 / boost), lane_splat(1)));
}

LANE_INLINE lane vec3_length(lane_vec3 v)
{
    const lane square = vec3_dot(v, v);
    if (UNLIKELY(any_square_is_extreme(square))) {
        const lane rescue = square_rescue(square);
        v = vec3_scale(v, rescue);
        return lane_sqrt(vec3_dot(v, v)) / rescue;
    }
    return lane_sqrt(square);
}

/* Zero stays zero. */
LANE_INLINE lane_vec3 vec3_normalize(lane_vec3 v)
{
    lane square = vec3_dot(v, v);
    if (UNLIKELY(any_square_is_extreme(square))) {
        v = vec3_scale(v, square_rescue(square));
        square = vec3_dot(v, v);
        square = lane_select(square == 0, lane_splat(1), square);
    }
    return vec3_scale(v, 1 / lane_sqrt(square));
}

#endif
