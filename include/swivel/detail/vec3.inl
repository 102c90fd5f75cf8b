/* The inline bodies of vec3.h, included once per precision: SWV_T is the scalar type, and SWV_N
 * adds the suffix to a name. */

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_vec3_add)(SWV_N(swv_vec3) a, SWV_N(swv_vec3) b)
{
    const SWV_N(swv_vec3) sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_vec3_sub)(SWV_N(swv_vec3) a, SWV_N(swv_vec3) b)
{
    const SWV_N(swv_vec3) difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_vec3_mul)(SWV_N(swv_vec3) a, SWV_N(swv_vec3) b)
{
    const SWV_N(swv_vec3) product = {a.x * b.x, a.y * b.y, a.z * b.z};
    return product;
}

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_vec3_scale)(SWV_N(swv_vec3) v, SWV_T factor)
{
    const SWV_N(swv_vec3) scaled = {v.x * factor, v.y * factor, v.z * factor};
    return scaled;
}

SWV_INLINE SWV_T SWV_N(swv_vec3_dot)(SWV_N(swv_vec3) a, SWV_N(swv_vec3) b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_vec3_cross)(SWV_N(swv_vec3) a, SWV_N(swv_vec3) b)
{
    const SWV_N(swv_vec3)
        cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return cross;
}

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_vec3_lerp)(SWV_N(swv_vec3) a, SWV_N(swv_vec3) b, SWV_T t)
{
    const SWV_N(swv_vec3) mix =
        SWV_N(swv_vec3_add)(SWV_N(swv_vec3_scale)(a, 1 - t), SWV_N(swv_vec3_scale)(b, t));
    /* Not ==, which callers may have their compiler warn of. */
    const SWV_N(swv_vec3)
        kept = {a.x <= b.x && a.x >= b.x ? a.x : mix.x, a.y <= b.y && a.y >= b.y ? a.y : mix.y,
                a.z <= b.z && a.z >= b.z ? a.z : mix.z};
    return kept;
}

#undef SWV_T
#undef SWV_N
