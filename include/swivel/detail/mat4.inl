/* The inline bodies of mat4.h, included once per precision: SWV_T is the scalar type, and SWV_N
 * adds the suffix to a name. */

SWV_INLINE SWV_N(swv_mat4) SWV_N(swv_mat4_identity)(void)
{
    const SWV_N(swv_mat4) identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    return identity;
}

SWV_INLINE SWV_N(swv_mat4)
    SWV_N(swv_mat4_from_mat3)(const SWV_N(swv_mat3) * linear, SWV_N(swv_vec3) translation)
{
    const SWV_T *e = linear->m;
    const SWV_N(swv_mat4) affine = {{e[0], e[1], e[2], 0, e[3], e[4], e[5], 0, e[6], e[7], e[8], 0,
                                     translation.x, translation.y, translation.z, 1}};
    return affine;
}

SWV_INLINE SWV_N(swv_mat4) SWV_N(swv_mat4_from_translation)(SWV_N(swv_vec3) offset)
{
    const SWV_N(swv_mat4)
        m = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, offset.x, offset.y, offset.z, 1}};
    return m;
}

SWV_INLINE SWV_N(swv_mat4) SWV_N(swv_mat4_from_scale)(SWV_N(swv_vec3) scale)
{
    const SWV_N(swv_mat4) m = {{scale.x, 0, 0, 0, 0, scale.y, 0, 0, 0, 0, scale.z, 0, 0, 0, 0, 1}};
    return m;
}

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_mat4_translation)(const SWV_N(swv_mat4) * affine)
{
    const SWV_N(swv_vec3) origin = {affine->m[12], affine->m[13], affine->m[14]};
    return origin;
}

SWV_INLINE SWV_N(swv_mat4) SWV_N(swv_mat4_transpose)(const SWV_N(swv_mat4) * m)
{
    const SWV_T *e = m->m;
    const SWV_N(swv_mat4) transpose = {{e[0], e[4], e[8], e[12], e[1], e[5], e[9], e[13], e[2],
                                        e[6], e[10], e[14], e[3], e[7], e[11], e[15]}};
    return transpose;
}

SWV_INLINE SWV_N(swv_mat4) SWV_N(swv_mat4_mul)(const SWV_N(swv_mat4) * a, const SWV_N(swv_mat4) * b)
{
    SWV_N(swv_mat4) product;
    for (int column = 0; column < 16; column += 4) {
        const SWV_T *by = b->m + column;
        for (int row = 0; row < 4; row++)
            product.m[column + row] = a->m[row] * by[0] + a->m[4 + row] * by[1] +
                                      a->m[8 + row] * by[2] + a->m[12 + row] * by[3];
    }
    return product;
}

SWV_INLINE SWV_N(swv_vec3)
    SWV_N(swv_mat4_transform_direction)(const SWV_N(swv_mat4) * affine, SWV_N(swv_vec3) direction)
{
    const SWV_T *e = affine->m;
    const SWV_N(swv_vec3) v = direction;
    const SWV_N(swv_vec3)
        product = {e[0] * v.x + e[4] * v.y + e[8] * v.z, e[1] * v.x + e[5] * v.y + e[9] * v.z,
                   e[2] * v.x + e[6] * v.y + e[10] * v.z};
    return product;
}

SWV_INLINE SWV_N(swv_vec3)
    SWV_N(swv_mat4_transform_point)(const SWV_N(swv_mat4) * affine, SWV_N(swv_vec3) point)
{
    return SWV_N(swv_vec3_add)(SWV_N(swv_mat4_transform_direction)(affine, point),
                               SWV_N(swv_mat4_translation)(affine));
}

#undef SWV_T
#undef SWV_N
