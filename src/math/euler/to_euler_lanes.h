/* A quaternion to Euler angles, after Bernardes and Viollet, "Quaternion to Euler angles
 * conversion: A direct, general and computationally efficient method" (PLoS ONE, 2022). */
#ifndef SWIVEL_MATH_EULER_TO_EULER_LANES_H
#define SWIVEL_MATH_EULER_TO_EULER_LANES_H

#include "math/euler/orders.h"
#include "math/quat/quat_lanes.h"
#include "simd/trig_lanes.h"

/* A point of the plane, with its distance from the origin. */
typedef struct {
    lane x, y, length;
} lane_phasor;

LANE_INLINE lane_phasor phasor(lane x, lane y)
{
    return (lane_phasor){x, y, lane_sqrt(lane_madd(x, x, y * y))};
}

/* An order as the method wants it. An intrinsic one is the extrinsic one with its letters reversed:
 * turn i comes first and j second; k is the axis that is neither. */
typedef struct {
    int axis[4]; /* i, j, k, and 3 for w */
    int turn[4]; /* for each angle, whether it is the first, the middle or the third turn */
    real parity; /* NaN for an invalid order */
    bool repeated, intrinsic;
} euler_plan;

#define TURN_OF(angle, i, j, repeated, intrinsic)                                                  \
    ((repeated)       ? ((intrinsic) ? 2 - (angle) : (angle))                                      \
     : (angle) == (i) ? 0                                                                          \
     : (angle) == (j) ? 1                                                                          \
                      : 2)
#define PLAN_FROM(i, j, repeated, intrinsic)                                                       \
    {                                                                                              \
        {i, j, 3 - (i) - (j), 3},                                                                  \
            {TURN_OF(0, i, j, repeated, intrinsic), TURN_OF(1, i, j, repeated, intrinsic),         \
             TURN_OF(2, i, j, repeated, intrinsic), 3},                                            \
            EULER_PARITY(i, j), repeated, intrinsic                                                \
    }
#define EULER_PLAN(name, first, j, last, intrinsic)                                                \
    [name] = PLAN_FROM((first) + (intrinsic) * ((last) - (first)), j, (first) == (last), intrinsic),

LANE_INLINE euler_plan euler_plan_of(swv_euler_order order)
{
    static const euler_plan PLANS[] = {
        [SWV_EULER_ORDER_COUNT] = {{0, 1, 2, 3}, {0, 1, 2, 3}, REAL_NAN, false, false},
        EULER_ORDERS(EULER_PLAN)};
    return PLANS[euler_order_is_valid(order) ? order : SWV_EULER_ORDER_COUNT];
}

/* A quaternion is two phasors. Their angles are half the sum and half the difference of the outer
 * angles, and the ratio of their lengths gives the middle one. At gimbal lock one of them vanishes.
 */
typedef struct {
    lane_phasor sum, difference;
} lane_euler_phasors;

/* q has its vector part in the order i, j, k. */
LANE_INLINE lane_euler_phasors sorted_phasors(lane_quat q, euler_plan plan)
{
    const lane qi = q.x, qj = q.y, qk = plan.parity * q.z;
    if (UNLIKELY(plan.repeated))
        return (lane_euler_phasors){phasor(q.w, qi), phasor(qj, qk)};
    return (lane_euler_phasors){phasor(q.w - qj, qi + qk), phasor(q.w + qj, qk - qi)};
}

LANE_INLINE lane_euler_phasors euler_phasors(lane_quat q, euler_plan plan)
{
    const lane xyz[3] = {q.x, q.y, q.z};
    return sorted_phasors((lane_quat){xyz[plan.axis[0]], xyz[plan.axis[1]], xyz[plan.axis[2]], q.w},
                          plan);
}

/* A vanished phasor takes the angle of the other, or the opposite one, whichever makes the last
 * letter's angle 0. The threshold is one epsilon, because a wider one would become the error. */
LANE_INLINE lane_phasor phasor_at_lock(lane_phasor own, lane_phasor other, euler_plan plan)
{
    const lane_mask vanished = own.length <= REAL_EPSILON * other.length;
    return (lane_phasor){lane_select(vanished, other.x, own.x),
                         lane_select(vanished, plan.intrinsic ? other.y : -other.y, own.y),
                         own.length};
}

LANE_INLINE lane_mask phasors_are_locked(lane_euler_phasors both)
{
    const lane p = both.sum.length, m = both.difference.length;
    return lane_min(p, m) <= REAL_EPSILON * lane_max(p, m);
}

/* The points whose angles are the first turn, half the middle one, and the third. */
typedef struct {
    lane_vec3 x, y;
} lane_turn_points;

/* Multiplying the phasors is more accurate than adding and wrapping their angles. The products are
 * not fused, so that they cancel exactly at right angles. */
LANE_INLINE lane_turn_points turn_points(lane_phasor p, lane_phasor m, euler_plan plan)
{
    const lane xx = p.x * m.x, xy = p.x * m.y, yx = p.y * m.x, yy = p.y * m.y;
    if (plan.repeated)
        return (lane_turn_points){{xx + yy, p.length, xx - yy}, {yx - xy, m.length, yx + xy}};
    return (lane_turn_points){{xx + yy, m.length + p.length, xx - yy},
                              {yx - xy, m.length - p.length, (yx + xy) * plan.parity}};
}

LANE_INLINE lane_vec3 phasors_to_euler(lane_euler_phasors both, euler_plan plan, angle_unit unit)
{
    lane_phasor p = both.sum, m = both.difference;
    if (UNLIKELY(lane_any(phasors_are_locked(both)))) {
        p = phasor_at_lock(both.sum, both.difference, plan);
        m = phasor_at_lock(both.difference, both.sum, plan);
    }
    const lane_turn_points points = turn_points(p, m, plan);
    const lane_vec3 x = points.x, y = points.y;
    const lane turns[] = {lane_atan2(y.x, x.x, unit),
                          lane_flip_by(2 * lane_atan2_positive(lane_abs(y.y), x.y, unit), y.y),
                          lane_atan2(y.z, x.z, unit)};
    return (lane_vec3){turns[plan.turn[0]], turns[plan.turn[1]], turns[plan.turn[2]]};
}

LANE_INLINE lane_vec3 quat_to_euler(lane_quat q, euler_plan plan, angle_unit unit)
{
    return phasors_to_euler(euler_phasors(quat_in_range(q), plan), plan, unit);
}

#endif
