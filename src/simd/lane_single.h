/* The lane of one item, for single calls. Include lane.h, not this. */
#ifndef SWIVEL_SIMD_LANE_SINGLE_H
#define SWIVEL_SIMD_LANE_SINGLE_H

#define LANE_COUNT 1

typedef real lane;
typedef real_bits lane_bits;
typedef int lane_mask;

LANE_INLINE lane lane_splat(real value)
{
    return value;
}

LANE_INLINE lane lane_madd(lane a, lane b, lane c)
{
    return a * b + c;
}

LANE_INLINE lane lane_nmadd(lane a, lane b, lane c)
{
    return c - a * b;
}

LANE_INLINE lane lane_abs(lane a)
{
    return REAL_MATH(fabs)(a);
}

LANE_INLINE lane lane_sqrt(lane a)
{
    return REAL_MATH(sqrt)(a);
}

LANE_INLINE lane lane_min(lane a, lane b)
{
    return a < b ? a : b;
}

LANE_INLINE lane lane_max(lane a, lane b)
{
    return a > b ? a : b;
}

LANE_INLINE lane_bits lane_mask_bits(lane_mask mask)
{
    return 0 - (lane_bits)mask;
}

LANE_INLINE lane_mask lane_not(lane_mask mask)
{
    return !mask;
}

LANE_INLINE lane_mask lane_both(lane_mask a, lane_mask b)
{
    return a & b;
}

LANE_INLINE lane_mask lane_either(lane_mask a, lane_mask b)
{
    return a | b;
}

LANE_INLINE bool lane_any(lane_mask mask)
{
    return mask;
}

LANE_INLINE bool lane_all(lane_mask mask)
{
    return mask;
}

#endif
