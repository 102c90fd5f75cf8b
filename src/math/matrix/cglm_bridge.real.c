#include <swivel/cglm.h>

#include "simd/real.h"

vec3_r SWV_P(swv_vec3_from_cglm)(const float v[3])
{
    return (vec3_r){(real)v[0], (real)v[1], (real)v[2]};
}

void SWV_P(swv_vec3_to_cglm)(float out[3], vec3_r v)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

quat_r SWV_P(swv_quat_from_cglm)(const float q[4])
{
    return (quat_r){(real)q[0], (real)q[1], (real)q[2], (real)q[3]};
}

void SWV_P(swv_quat_to_cglm)(float out[4], quat_r q)
{
    out[0] = (float)q.x;
    out[1] = (float)q.y;
    out[2] = (float)q.z;
    out[3] = (float)q.w;
}

mat3_r SWV_P(swv_mat3_from_cglm)(float m[3][3])
{
    mat3_r out;
    for (int i = 0; i < 9; i++)
        out.m[i] = (real)m[i / 3][i % 3];
    return out;
}

void SWV_P(swv_mat3_to_cglm)(float out[3][3], const mat3_r *m)
{
    for (int i = 0; i < 9; i++)
        out[i / 3][i % 3] = (float)m->m[i];
}

mat4_r SWV_P(swv_mat4_from_cglm)(float m[4][4])
{
    mat4_r out;
    for (int i = 0; i < 16; i++)
        out.m[i] = (real)m[i / 4][i % 4];
    return out;
}

void SWV_P(swv_mat4_to_cglm)(float out[4][4], const mat4_r *m)
{
    for (int i = 0; i < 16; i++)
        out[i / 4][i % 4] = (float)m->m[i];
}
