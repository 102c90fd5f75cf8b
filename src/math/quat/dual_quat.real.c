#include <swivel/dual_quat.h>

#include "math/quat/dual_quat_lanes.h"

dual_quat_r SWV_P(swv_dual_quat_identity)(void)
{
    return (dual_quat_r){{0, 0, 0, 1}, {0, 0, 0, 0}};
}

dual_quat_r SWV_P(swv_dual_quat_from_parts)(quat_r rotation, vec3_r translation)
{
    return dual_quat_from_parts(rotation, translation);
}

vec3_r SWV_P(swv_dual_quat_translation)(dual_quat_r dq)
{
    return dual_quat_translation(dq);
}

mat4_r SWV_P(swv_dual_quat_to_mat4)(dual_quat_r dq)
{
    return affine_value(dual_quat_to_affine(dq));
}

dual_quat_r SWV_P(swv_dual_quat_mul)(dual_quat_r a, dual_quat_r b)
{
    return dual_quat_mul(a, b);
}

dual_quat_r SWV_P(swv_dual_quat_inverse)(dual_quat_r dq)
{
    return dual_quat_inverse(dq);
}

dual_quat_r SWV_P(swv_dual_quat_normalize)(dual_quat_r dq)
{
    return dual_quat_normalize(dq);
}

vec3_r SWV_P(swv_dual_quat_transform_point)(dual_quat_r dq, vec3_r point)
{
    return dual_quat_transform_point(dq, point);
}

dual_quat_r SWV_P(swv_dual_quat_nlerp)(dual_quat_r a, dual_quat_r b, real t)
{
    return dual_quat_settle(scaled_dual_nlerp(a, b, t));
}
