/* The inline bodies of quat.h, included once per precision: SWV_T is the scalar type, and SWV_N
 * adds the suffix to a name. */

SWV_INLINE SWV_N(swv_quat) SWV_N(swv_quat_identity)(void)
{
    const SWV_N(swv_quat) identity = {0, 0, 0, 1};
    return identity;
}

SWV_INLINE SWV_T SWV_N(swv_quat_dot)(SWV_N(swv_quat) a, SWV_N(swv_quat) b)
{
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

SWV_INLINE SWV_N(swv_quat) SWV_N(swv_quat_conjugate)(SWV_N(swv_quat) q)
{
    const SWV_N(swv_quat) conjugate = {-q.x, -q.y, -q.z, q.w};
    return conjugate;
}

SWV_INLINE SWV_N(swv_quat) SWV_N(swv_quat_mul)(SWV_N(swv_quat) a, SWV_N(swv_quat) b)
{
    const SWV_N(swv_quat) product = {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                                     (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                                     (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                                     (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
    return product;
}

SWV_INLINE SWV_N(swv_vec3) SWV_N(swv_quat_rotate)(SWV_N(swv_quat) q, SWV_N(swv_vec3) v)
{
    /* For unit q, q v q* reduces to two cross products. */
    const SWV_N(swv_vec3) axis = {q.x, q.y, q.z};
    const SWV_N(swv_vec3) t = SWV_N(swv_vec3_scale)(SWV_N(swv_vec3_cross)(axis, v), 2);
    const SWV_N(swv_vec3) u = SWV_N(swv_vec3_cross)(axis, t);
    const SWV_N(swv_vec3)
        rotated = {v.x + q.w * t.x + u.x, v.y + q.w * t.y + u.y, v.z + q.w * t.z + u.z};
    return rotated;
}

#undef SWV_T
#undef SWV_N
