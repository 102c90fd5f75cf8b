/* Interpolation between rotations. */
#ifndef SWIVEL_MATH_QUAT_SLERP_LANES_H
#define SWIVEL_MATH_QUAT_SLERP_LANES_H

#include "math/quat/quat_lanes.h"
#include "simd/trig_lanes.h"

/* a / sin a in 1 - cos a, for a up to pi/2. This is its power series, economised with Chebyshev
 * polynomials, and is within 5e-8 / 1e-16. */
#if SWV_REAL_BITS == 32
static const real ARC_OVER_SINE_FIT[] = {1,
                                         3.33333370e-01F,
                                         1.33327650e-01F,
                                         5.72884324e-02F,
                                         2.39754679e-02F,
                                         1.83957566e-02F,
                                         -1.28145542e-02F,
                                         2.96551250e-02F,
                                         -2.08429560e-02F,
                                         8.47798499e-03F};
#else
static const real ARC_OVER_SINE_FIT[] = {1,
                                         3.3333333333333326e-01,
                                         1.3333333333340860e-01,
                                         5.7142857133007076e-02,
                                         2.5396825907843781e-02,
                                         1.1543997545483204e-02,
                                         5.3282391776731056e-03,
                                         2.4838076286980179e-03,
                                         1.1902843904204711e-03,
                                         4.3950546562121517e-04,
                                         7.5091082591938706e-04,
                                         -1.4458774101335726e-03,
                                         3.9610864856274436e-03,
                                         -7.4413698697554116e-03,
                                         1.1042347067290252e-02,
                                         -1.2437210916723854e-02,
                                         1.0552391368931475e-02,
                                         -6.5133231210044986e-03,
                                         2.7759720868350594e-03,
                                         -7.3224934412071438e-04,
                                         9.1465706542215921e-05};
#endif

typedef struct {
    lane a, b;
} lane_weights;

/* Slerp for t within 0..1, and unit a and b whose dot product, `cosine`, is not negative.
 *
 * The weights of a and b are smooth in that cosine, even at 1, so they need no root, no division
 * and no case for equal ends. Starting from the nearer end makes both ends exact, and keeps the arc
 * within the pi/4 that the sine and cosine fits cover. */
LANE_INLINE lane_weights slerp_weights(lane cosine, lane t)
{
    const lane versine = 1 - cosine;
    const lane arc_over_sine = lane_min(t, 1 - t) * LANE_POLYNOMIAL(versine, ARC_OVER_SINE_FIT);
    const lane arc2 = arc_over_sine * (arc_over_sine * lane_madd(versine, cosine, versine));
    const lane far = lane_madd(LANE_POLYNOMIAL(arc2, SIN_FIT), arc2 * arc_over_sine, arc_over_sine);
    const lane near =
        lane_madd(LANE_POLYNOMIAL(arc2, COS_FIT), arc2, lane_nmadd(cosine, far, lane_splat(1)));
    const lane_mask from_b = t > (real)0.5;
    return (lane_weights){lane_select(from_b, far, near), lane_select(from_b, near, far)};
}

/* Slerp for any t. Far outside 0..1 the weights above would be large and cancel, so this turns
 * a towards the part of b that is perpendicular to it. */
LANE_APART lane_quat slerp_beyond(lane_quat a, lane_quat b, lane cosine, lane t)
{
    const lane_quat chord = quat_sub(b, a);
    const lane_quat across = quat_madd(a, -quat_dot(chord, a), chord);
    const lane sine = lane_sqrt(quat_dot(across, across));
    const lane_sincos turn = lane_sincos_rad(t * lane_atan2_positive(sine, cosine, IN_RADIANS));
    return quat_madd(across, lane_keep(sine != 0, turn.sin / sine), quat_scale(a, turn.cos));
}

/* For the dot product of two unit quaternions. */
LANE_INLINE lane_mask may_be_equal(lane dot)
{
    return lane_abs(dot) > 1 - 2 * UNIT_SQUARE_REACH;
}

/* The shorter way from a to b, which may have any length. */
LANE_INLINE lane_quat quat_slerp(lane_quat a, lane_quat b, lane t)
{
    a = quat_ensure_unit(a);
    b = quat_ensure_unit(b);
    const lane dot = quat_side(a, b);
    b = quat_negate_if(dot < 0, b);
    const lane_weights weights = slerp_weights(lane_abs(dot), t);
    lane_quat within = quat_madd(b, weights.b, quat_scale(a, weights.a));
    if (lane_any(may_be_equal(dot)))
        within = quat_select(quat_equals(a, b), a, within);
    const lane_mask beyond = lane_either(t > 1, t < 0);
    if (UNLIKELY(lane_any(beyond)))
        return quat_select(beyond, slerp_beyond(a, b, lane_abs(dot), t), within);
    return within;
}

/* Before it is normalised. */
LANE_INLINE lane_quat scaled_nlerp(lane_quat a, lane_quat b, lane t)
{
    a = quat_ensure_unit(a);
    b = quat_ensure_unit(b);
    return quat_madd(quat_sub(quat_on_side_of(b, a), a), t, a);
}

#endif
