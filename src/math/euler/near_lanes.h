/* The choice among the Euler angles that give one rotation. */
#ifndef SWIVEL_MATH_EULER_NEAR_LANES_H
#define SWIVEL_MATH_EULER_NEAR_LANES_H

#include "math/euler/to_euler_lanes.h"

/* How far from gimbal lock, in radians, rounding leaves a rotation that was made there. */
#define LOCK_TOLERANCE (4 * REAL_EPSILON)

/* Stored angles in the order of the letters: x is the first letter's, y the middle one's. */
LANE_INLINE lane_vec3 angles_by_letter(lane_vec3 stored, euler_plan plan)
{
    if (plan.repeated)
        return stored;
    const lane by_axis[3] = {stored.x, stored.y, stored.z};
    return (lane_vec3){by_axis[plan.intrinsic ? plan.axis[2] : plan.axis[0]], by_axis[plan.axis[1]],
                       by_axis[plan.intrinsic ? plan.axis[0] : plan.axis[2]]};
}

LANE_INLINE lane_vec3 angles_as_stored(lane_vec3 by_letter, euler_plan plan)
{
    if (plan.repeated)
        return by_letter;
    lane by_axis[3];
    by_axis[plan.intrinsic ? plan.axis[2] : plan.axis[0]] = by_letter.x;
    by_axis[plan.axis[1]] = by_letter.y;
    by_axis[plan.intrinsic ? plan.axis[0] : plan.axis[2]] = by_letter.z;
    return (lane_vec3){by_axis[0], by_axis[1], by_axis[2]};
}

/* angle plus a number of half turns, even or odd as `odd` is 0 or 1, that is nearest to target. */
LANE_INLINE lane half_turns_toward(lane angle, real odd, lane target, angle_unit unit)
{
    const lane gap = target - angle - odd * unit.half_turn;
    const lane full_turns = nearest_quarters(gap, 1 / (2 * unit.half_turn)).count;
    return angle + (2 * full_turns + odd) * unit.half_turn;
}

LANE_INLINE lane within_half_turn(lane angle, angle_unit unit)
{
    return half_turns_toward(angle, 0, lane_splat(0), unit);
}

/* At gimbal lock the outer turns share an axis, and only first + sign * last matters. */
typedef struct {
    lane_mask reached;
    lane middle; /* the nearest middle angle that locks */
    lane sign;
} lane_gimbal_lock;

LANE_INLINE lane_gimbal_lock nearest_lock(lane middle, euler_plan plan, angle_unit unit)
{
    const real lowest = plan.repeated ? 0 : -unit.half_turn / 2;
    const lane_quarters half_turns = nearest_quarters(middle - lowest, 1 / unit.half_turn);
    const lane pole = half_turns.count * unit.half_turn + lowest;
    const lane sign_if_odd = lane_from_bits(half_turns.bits << (SWV_REAL_BITS - 1));
    return (lane_gimbal_lock){
        lane_abs(middle - pole) <= LOCK_TOLERANCE * unit.per_radian, pole,
        lane_flip_by(lane_splat(plan.repeated ? 1 : plan.parity), sign_if_odd)};
}

/* Away from the lock there are two solutions. The second has a half turn more in each outer angle,
 * and its middle angle is mirrored about a pole. All angles are by letter. */
LANE_INLINE lane_vec3 nearer_solution(lane_vec3 angles, lane_vec3 target, euler_plan plan,
                                      angle_unit unit)
{
    const lane_vec3 same = {half_turns_toward(angles.x, 0, target.x, unit),
                            half_turns_toward(angles.y, 0, target.y, unit),
                            half_turns_toward(angles.z, 0, target.z, unit)};
    const lane_vec3 other = {half_turns_toward(angles.x, 1, target.x, unit),
                             half_turns_toward(-angles.y, plan.repeated ? 0 : 1, target.y, unit),
                             half_turns_toward(angles.z, 1, target.z, unit)};
    const lane_vec3 to_same = vec3_sub(same, target), to_other = vec3_sub(other, target);
    return vec3_select(vec3_dot(to_other, to_other) < vec3_dot(to_same, to_same), other, same);
}

/* At the lock, opposite changes to the outer angles cancel. This one evens out their distances
 * from the target. All angles are by letter. */
LANE_INLINE lane_vec3 shared_at_lock(lane_vec3 angles, lane_vec3 target, lane_gimbal_lock lock,
                                     angle_unit unit)
{
    const lane gap = (angles.x - target.x) + lock.sign * (angles.z - target.z);
    const lane share = within_half_turn(gap, unit) / 2;
    return (lane_vec3){target.x + share, half_turns_toward(lock.middle, 0, target.y, unit),
                       target.z + lock.sign * share};
}

/* The angles of the same rotation that are nearest to `previous`. */
LANE_INLINE lane_vec3 euler_nearest(lane_vec3 stored, lane_vec3 previous, euler_plan plan,
                                    angle_unit unit)
{
    const lane_vec3 angles = angles_by_letter(stored, plan);
    const lane_vec3 target = angles_by_letter(previous, plan);
    const lane_gimbal_lock lock = nearest_lock(angles.y, plan, unit);
    lane_vec3 nearest = nearer_solution(angles, target, plan, unit);
    if (UNLIKELY(lane_any(lock.reached)))
        nearest = vec3_select(lock.reached, shared_at_lock(angles, target, lock, unit), nearest);
    return angles_as_stored(nearest, plan);
}

LANE_INLINE lane_vec3 quat_to_euler_near(lane_quat q, lane_vec3 previous, euler_plan plan,
                                         angle_unit unit)
{
    return euler_nearest(quat_to_euler(q, plan, unit), previous, plan, unit);
}

#endif
