#include <swivel/rotation.h>

#include "math/matrix/mat_lanes.h"
#include "math/quat/rotation_lanes.h"

mat3_r SWV_P(swv_quat_to_mat3)(quat_r q)
{
    return mat3_value(quat_to_mat3(q));
}

mat4_r SWV_P(swv_quat_to_mat4)(quat_r q)
{
    return affine_value(quat_to_affine(q));
}

quat_r SWV_P(swv_quat_from_mat3)(const mat3_r *m)
{
    return quat_from_mat3(mat3_without_scale(mat3_splat(m)));
}

quat_r SWV_P(swv_quat_from_mat4)(const mat4_r *m)
{
    return quat_from_mat3(mat3_without_scale(affine_splat(m).linear));
}

quat_r SWV_P(swv_quat_from_axis_angle)(vec3_r axis, real angle)
{
    return quat_from_axis_angle(axis, angle);
}

quat_r SWV_P(swv_quat_from_axis_angle_deg)(vec3_r axis, real angle_deg)
{
    return quat_from_axis_angle_deg(axis, angle_deg);
}

axis_angle_r SWV_P(swv_quat_to_axis_angle)(quat_r q)
{
    return to_axis_angle(half_turn_of(q), IN_RADIANS);
}

axis_angle_r SWV_P(swv_quat_to_axis_angle_deg)(quat_r q)
{
    return to_axis_angle(half_turn_of(q), IN_DEGREES);
}

quat_r SWV_P(swv_quat_from_rotation_vector)(vec3_r v)
{
    return quat_from_rotation_vector(v);
}

vec3_r SWV_P(swv_quat_to_rotation_vector)(quat_r q)
{
    return to_rotation_vector(half_turn_of(q));
}
