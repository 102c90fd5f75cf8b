/* Euler angles at gimbal lock, and nearest to given ones. */
#include <swivel/euler.h>

#include "math/euler/near_lanes.h"

static vec3_r settle_lock(vec3_r stored, euler_plan plan, angle_unit unit, bool *locked)
{
    const vec3_r angles = angles_by_letter(stored, plan);
    const lane_gimbal_lock lock = nearest_lock(angles.y, plan, unit);
    if (locked)
        *locked = lock.reached;
    if (!lock.reached)
        return stored;
    const real first = REAL_MATH(remainder)(angles.x + lock.sign * angles.z, 2 * unit.half_turn);
    return angles_as_stored((vec3_r){first, lock.middle, 0}, plan);
}

vec3_r SWV_P(swv_quat_to_euler_lock)(quat_r q, swv_euler_order order, bool *locked)
{
    return settle_lock(SWV_P(swv_quat_to_euler)(q, order), euler_plan_of(order), IN_RADIANS,
                       locked);
}

vec3_r SWV_P(swv_quat_to_euler_lock_deg)(quat_r q, swv_euler_order order, bool *locked)
{
    return settle_lock(SWV_P(swv_quat_to_euler_deg)(q, order), euler_plan_of(order), IN_DEGREES,
                       locked);
}

vec3_r SWV_P(swv_quat_to_euler_near)(quat_r q, swv_euler_order order, vec3_r previous)
{
    return quat_to_euler_near(q, previous, euler_plan_of(order), IN_RADIANS);
}

vec3_r SWV_P(swv_quat_to_euler_near_deg)(quat_r q, swv_euler_order order, vec3_r previous_deg)
{
    return quat_to_euler_near(q, previous_deg, euler_plan_of(order), IN_DEGREES);
}
