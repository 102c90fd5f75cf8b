#include <swivel/near.h>

#include <swivel/quat.h>
#include <swivel/trs.h>
#include <swivel/vec3.h>

#include "simd/real.h"

bool SWV_P(swv_vec3_is_near)(vec3_r a, vec3_r b, real distance)
{
    return SWV_P(swv_vec3_length)(SWV_P(swv_vec3_sub)(a, b)) <= distance;
}

bool SWV_P(swv_quat_is_near)(quat_r a, quat_r b, real angle)
{
    return SWV_P(swv_quat_angle_between)(a, b) <= angle;
}

bool SWV_P(swv_mat4_is_near)(const mat4_r *a, const mat4_r *b, real tolerance)
{
    bool within = true;
    for (int i = 0; i < 16; i++)
        within &= REAL_MATH(fabs)(a->m[i] - b->m[i]) <= tolerance;
    return within;
}

bool SWV_P(swv_trs_is_near)(const trs_r *a, const trs_r *b, real tolerance)
{
    const mat4_r first = SWV_P(swv_trs_to_mat4)(a), second = SWV_P(swv_trs_to_mat4)(b);
    return SWV_P(swv_mat4_is_near)(&first, &second, tolerance);
}
