#include <swivel/cast.h>

#include "simd/real.h"

#define OTHER(name) REAL_PICK(name##_d, name##_f)

vec3_r SWV_P(swv_vec3_cast)(OTHER(swv_vec3) v)
{
    return (vec3_r){(real)v.x, (real)v.y, (real)v.z};
}

quat_r SWV_P(swv_quat_cast)(OTHER(swv_quat) q)
{
    return (quat_r){(real)q.x, (real)q.y, (real)q.z, (real)q.w};
}

mat4_r SWV_P(swv_mat4_cast)(const OTHER(swv_mat4) * m)
{
    mat4_r out;
    for (int i = 0; i < 16; i++)
        out.m[i] = (real)m->m[i];
    return out;
}

trs_r SWV_P(swv_trs_cast)(const OTHER(swv_trs) * trs)
{
    return (trs_r){SWV_P(swv_vec3_cast)(trs->translation), SWV_P(swv_quat_cast)(trs->rotation),
                   SWV_P(swv_vec3_cast)(trs->scale)};
}
