/* The inline bodies of mat3.h, included once per precision: SWV_T is the scalar type, and SWV_N
 * adds the suffix to a name. */

SWV_INLINE SWV_N(swv_mat3) SWV_N(swv_mat3_identity)(void)
{
    const SWV_N(swv_mat3) identity = {{1, 0, 0, 0, 1, 0, 0, 0, 1}};
    return identity;
}

SWV_INLINE SWV_N(swv_mat3) SWV_N(swv_mat3_from_mat4)(const SWV_N(swv_mat4) * m)
{
    const SWV_T *e = m->m;
    const SWV_N(swv_mat3) linear = {{e[0], e[1], e[2], e[4], e[5], e[6], e[8], e[9], e[10]}};
    return linear;
}

SWV_INLINE SWV_N(swv_mat3) SWV_N(swv_mat3_transpose)(const SWV_N(swv_mat3) * m)
{
    const SWV_T *e = m->m;
    const SWV_N(swv_mat3) transpose = {{e[0], e[3], e[6], e[1], e[4], e[7], e[2], e[5], e[8]}};
    return transpose;
}

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_mat3_transform)(const SWV_N(swv_mat3) * m, SWV_N(swv_vec3) v)
{
    const SWV_T *e = m->m;
    const SWV_N(swv_vec3)
        product = {e[0] * v.x + e[3] * v.y + e[6] * v.z, e[1] * v.x + e[4] * v.y + e[7] * v.z,
                   e[2] * v.x + e[5] * v.y + e[8] * v.z};
    return product;
}

#undef SWV_T
#undef SWV_N
