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
    int i, j, k;
    real parity; /* NaN for an invalid order */
    bool repeated, intrinsic;
} euler_plan;

LANE_INLINE euler_plan euler_plan_of(swv_euler_order order)
{
    if (!euler_order_is_valid(order))
        return (euler_plan){0, 1, 2, REAL_NAN, false, false};
    const euler_axes axes = euler_axes_of(order);
    const int i = axes.intrinsic ? axes.last : axes.first;
    const int j = axes.middle;
    return (euler_plan){
        i, j, 3 - i - j, EULER_PARITY(i, j), axes.first == axes.last, axes.intrinsic};
}

/* A quaternion is two phasors. Their angles are half the sum and half the difference of the outer
 * angles, and the ratio of their lengths gives the middle one. At gimbal lock one of them vanishes.
 */
typedef struct {
    lane_phasor sum, difference;
} lane_euler_phasors;

LANE_INLINE lane_euler_phasors euler_phasors(lane_quat q, euler_plan plan)
{
    const lane xyz[3] = {q.x, q.y, q.z};
    const lane qi = xyz[plan.i], qj = xyz[plan.j], qk = plan.parity * xyz[plan.k];
    if (plan.repeated)
        return (lane_euler_phasors){phasor(q.w, qi), phasor(qj, qk)};
    return (lane_euler_phasors){phasor(q.w - qj, qi + qk), phasor(q.w + qj, qk - qi)};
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

LANE_INLINE lane_vec3 phasors_to_euler(lane_euler_phasors both, euler_plan plan, angle_unit unit)
{
    lane_phasor p = both.sum, m = both.difference;
    if (UNLIKELY(lane_any(lane_min(p.length, m.length) <=
                          REAL_EPSILON * lane_max(p.length, m.length)))) {
        p = phasor_at_lock(both.sum, both.difference, plan);
        m = phasor_at_lock(both.difference, both.sum, plan);
    }

    /* Multiplying the phasors is more accurate than adding and wrapping their angles. The products
     * are not fused, so that they cancel exactly at right angles. */
    const lane xx = p.x * m.x, xy = p.x * m.y, yx = p.y * m.x, yy = p.y * m.y;
    const lane first = lane_atan2(yx - xy, xx + yy, unit);
    const lane third = lane_atan2((yx + xy) * (plan.repeated ? 1 : plan.parity), xx - yy, unit);

    if (plan.repeated) {
        const lane middle = 2 * lane_atan2_positive(m.length, p.length, unit);
        return plan.intrinsic ? (lane_vec3){third, middle, first}
                              : (lane_vec3){first, middle, third};
    }
    const lane rise = m.length - p.length;
    const lane middle =
        lane_flip_by(2 * lane_atan2_positive(lane_abs(rise), m.length + p.length, unit), rise);
    lane by_axis[3];
    by_axis[plan.i] = first;
    by_axis[plan.j] = middle;
    by_axis[plan.k] = third;
    return (lane_vec3){by_axis[0], by_axis[1], by_axis[2]};
}

LANE_INLINE lane_vec3 quat_to_euler(lane_quat q, euler_plan plan, angle_unit unit)
{
    return phasors_to_euler(euler_phasors(quat_in_range(q), plan), plan, unit);
}

#endif
