/* Sine, cosine, tangent and arc tangent on lanes.
 *
 * Each reduces its argument to a short interval and evaluates a minimax fit there. The fits
 * minimise the relative error (Lawson's iteration, at 50 digits), which is noted as float / double.
 */
#ifndef SWIVEL_SIMD_TRIG_LANES_H
#define SWIVEL_SIMD_TRIG_LANES_H

#include "simd/lane.h"

#if SWV_REAL_BITS == 32
/* (sin r - r) / r^3 and (cos r - 1) / r^2 in r^2, for |r| <= pi/4: 4e-9 / 4e-18. */
static const real SIN_FIT[] = {-1.66666545e-1F, 8.33215609e-3F, -1.95146357e-4F};
static const real COS_FIT[] = {-0.5F, 4.16666201e-2F, -1.38866727e-3F, 2.43827276e-5F};
/* (atan t - t) / t^3 in t^2, for |t| <= tan(pi/8): 2e-8 / 1e-18. */
static const real ATAN_FIT[] = {-3.33329463e-1F, 1.99775906e-1F, -1.38762759e-1F, 8.04885389e-2F};
/* tan(r/2 degrees) = r P(w) / Q(w) with w = r^2 - 90^2, for |r| <= 90: 2e-8 / 2e-17. */
static const real TAN_FIT_P[] = {1, -7.75567137e-6F};
static const real TAN_FIT_Q[] = {90, -3.86909707e-3F, 6.86822045e-9F};
/* pi/2 in parts, the first two so short that their products with a count of turns are exact. */
static const real HALF_PI_PARTS[] = {0x1.92p0F, 0x1.fb4p-12F, 0x1.4442d2p-24F};
#else
static const real SIN_FIT[] = {-1.666666666666663e-1,  8.3333333333220071e-3,
                               -1.9841269829496598e-4, 2.7557313587960524e-6,
                               -2.5050742356357115e-8, 1.5895907320441783e-10};
static const real COS_FIT[] = {-0.5,
                               4.1666666666666467e-2,
                               -1.3888888888861729e-3,
                               2.4801587283953855e-5,
                               -2.7557313080485181e-7,
                               2.0875577414780333e-9,
                               -1.1353046307738744e-11};
static const real ATAN_FIT[] = {
    -3.3333333333333193e-1, 1.9999999999952415e-1, -1.428571428007826e-1,  1.1111110777544312e-1,
    -9.0908975876262028e-2, 7.6920571882655131e-2, -6.6630696153327385e-2, 5.84763838282852e-2,
    -5.0381718680610568e-2, 3.8035713246414279e-2, -1.7875539761172482e-2};
static const real TAN_FIT_P[] = {1, -1.0311406250390275e-5, 1.7564308223252675e-11,
                                 -3.5855219755557884e-18};
static const real TAN_FIT_Q[] = {90, -4.0991172669512019e-3, 1.655024394386451e-8,
                                 -1.1443646594312195e-14};
static const real HALF_PI_PARTS[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
#endif

/* Past these sizes the vector reductions lose bits, and libm takes over for that item. */
#define RADIANS_LIMIT REAL_PICK(0x1p13F, 0x1p20)
#define DEGREES_LIMIT REAL_PICK(0x1p19F, 0x1p40)

#define RADIANS_PER_DEGREE ((real)0.017453292519943295769)

typedef struct {
    lane sin, cos;
} lane_sincos;

/* A whole number of quarter turns, as a real and in the low bits of an integer. */
typedef struct {
    lane count;
    lane_bits bits;
} lane_quarters;

LANE_INLINE lane_quarters nearest_quarters(lane angle, real quarters_per_unit)
{
    /* At this size a real's last bit is worth 1, so the sum rounds to a whole number. */
    const real shift = (real)1.5 / REAL_EPSILON;
    const lane shifted = lane_madd(angle, lane_splat(quarters_per_unit), lane_splat(shift));
    return (lane_quarters){shifted - shift, lane_to_bits(shifted)};
}

/* Turns the point (cos, sin) by whole quarters, which only swaps and negates. */
LANE_INLINE lane_sincos add_quarters(lane_sincos point, lane_quarters quarters)
{
    const lane_bits odd = 0 - (quarters.bits & 1);
    const lane_bits swap = (lane_to_bits(point.sin) ^ lane_to_bits(point.cos)) & odd;
    const lane_bits sin_sign = quarters.bits >> 1 << (SWV_REAL_BITS - 1);
    const lane_bits cos_sign = sin_sign ^ (quarters.bits << (SWV_REAL_BITS - 1));
    return (lane_sincos){lane_from_bits(lane_to_bits(point.sin) ^ swap ^ sin_sign),
                         lane_from_bits(lane_to_bits(point.cos) ^ swap ^ cos_sign)};
}

/* For |r| <= pi/4. */
LANE_INLINE lane_sincos sincos_near_zero(lane r)
{
    const lane r2 = r * r;
    return (lane_sincos){lane_madd(LANE_POLYNOMIAL(r2, SIN_FIT), r2 * r, r),
                         lane_madd(LANE_POLYNOMIAL(r2, COS_FIT), r2, lane_splat(1))};
}

/* For angles within RADIANS_LIMIT. */
LANE_INLINE lane_sincos sincos_in_range(lane angle)
{
    const lane_quarters quarters = nearest_quarters(angle, (real)0.63661977236758134308);
    lane rest = angle;
    LANE_UNROLL
    for (int i = 0; i < 3; i++)
        rest = lane_nmadd(quarters.count, lane_splat(HALF_PI_PARTS[i]), rest);
    return add_quarters(sincos_near_zero(rest), quarters);
}

#ifdef __MINGW32__
/* MinGW puts its own in front of those of Windows, and they are wrong for such angles. */
extern double (*const __imp_sin)(double), (*const __imp_cos)(double); /* NOLINT */

LANE_COLD real huge_sin(real angle)
{
    return (real)__imp_sin((double)angle);
}

LANE_COLD real huge_cos(real angle)
{
    return (real)__imp_cos((double)angle);
}
#else
#define huge_sin REAL_MATH(sin)
#define huge_cos REAL_MATH(cos)
#endif

LANE_INLINE lane_sincos lane_sincos_rad(lane angle)
{
    lane_sincos result = sincos_in_range(angle);
    const lane_mask huge = lane_abs(angle) > RADIANS_LIMIT;
    if (UNLIKELY(lane_any(huge))) {
        result.sin = lane_select(huge, lane_map(huge_sin, angle), result.sin);
        result.cos = lane_select(huge, lane_map(huge_cos, angle), result.cos);
    }
    return result;
}

/* Exact. Two turns, not one, so that half the angle keeps its sine and cosine too. */
LANE_COLD real drop_double_turns(real degrees)
{
    return REAL_MATH(fabs)(degrees) > DEGREES_LIMIT ? REAL_MATH(fmod)(degrees, 720) : degrees;
}

LANE_INLINE lane degrees_in_range(lane degrees)
{
    return UNLIKELY(lane_any(lane_abs(degrees) > DEGREES_LIMIT))
               ? lane_map(drop_double_turns, degrees)
               : degrees;
}

/* Reducing before the change to radians makes whole multiples of 90 exact. */
LANE_INLINE lane_sincos lane_sincos_deg(lane degrees)
{
    degrees = degrees_in_range(degrees);
    const lane_quarters quarters = nearest_quarters(degrees, (real)1 / 90);
    const lane rest = lane_nmadd(quarters.count, lane_splat(90), degrees);
    return add_quarters(sincos_near_zero(rest * RADIANS_PER_DEGREE), quarters);
}

/* The sine and cosine of half an angle within DEGREES_LIMIT, both divided by the larger of their
 * sizes: one is 1 and the other a tangent. That is cheaper than the true pair, and for whole
 * multiples of 90 both are 0 or +-1, so that products of them are exact, fused or not. */
LANE_INLINE lane_sincos lane_half_angle_ratio_deg(lane degrees)
{
    const lane_quarters quarters = nearest_quarters(degrees, (real)1 / 180);
    const lane rest = lane_nmadd(quarters.count, lane_splat(180), degrees);
    const lane w = lane_madd(rest, rest, lane_splat(-90 * 90));
    const lane tangent = rest * LANE_POLYNOMIAL(w, TAN_FIT_P) / LANE_POLYNOMIAL(w, TAN_FIT_Q);
    return add_quarters((lane_sincos){tangent, lane_splat(1)}, quarters);
}

/* A unit of angle. */
typedef struct {
    real half_turn, per_radian;
} angle_unit;

#define IN_RADIANS ((angle_unit){REAL_PI, 1})
#define IN_DEGREES ((angle_unit){180, (real)57.295779513082320877})

/* The angle of the finite point (x, y), where neither is negative; 0 at the origin. On the axes and
 * the diagonal it is an exact fraction of the half turn. */
LANE_INLINE lane lane_atan2_positive(lane y, lane x, angle_unit unit)
{
    const lane_mask steep = y > x;
    const lane small = lane_least(x, y), large = lane_greatest(y, x);
    /* Past a sixteenth of a turn, measure from the diagonal. */
    const lane_mask diagonal = small > large * (real)0.41421356237309504880;
    const lane across = large + lane_keep(diagonal, small);
    const lane t =
        (small - lane_keep(diagonal, large)) / (across + lane_keep(across == 0, lane_splat(1)));
    const lane t2 = t * t;
    const lane radians = lane_madd(LANE_POLYNOMIAL(t2, ATAN_FIT), t2 * t, t);
    const lane angle =
        radians * unit.per_radian + lane_keep(diagonal, lane_splat(unit.half_turn / 4));
    return lane_select(steep, unit.half_turn / 2 - angle, angle);
}

/* The same for any finite point. Zeros count as positive, so the negative x axis gives +half_turn.
 */
LANE_INLINE lane lane_atan2(lane y, lane x, angle_unit unit)
{
    const lane angle = lane_atan2_positive(lane_abs(y), lane_abs(x), unit);
    return lane_negate_if(y < 0, lane_select(x < 0, unit.half_turn - angle, angle));
}

#endif
