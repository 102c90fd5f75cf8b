#include "math/quat/spin_lanes.h"

vec3_r SWV_P(swv_quat_angular_velocity)(quat_r from, quat_r to, real time)
{
    return velocity_of(half_turn_of(quat_world_step(from, to)), time);
}

quat_r SWV_P(swv_quat_integrate)(quat_r q, vec3_r angular_velocity, real time)
{
    return quat_integrate(q, angular_velocity, time);
}

quat_r SWV_P(swv_quat_rotate_towards)(quat_r from, quat_r to, real max_angle)
{
    return quat_rotate_towards(from, to, max_angle);
}

quat_r SWV_P(swv_quat_limit)(quat_r q, const limit_r *limit)
{
    return quat_limit(q, *limit);
}
