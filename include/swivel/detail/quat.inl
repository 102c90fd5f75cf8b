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

/* Four numbers that are treated alike: a vector where the compiler has those, else an array. */
#ifdef __GNUC__
#define SWV_FOUR(name) name __attribute__((vector_size(4 * sizeof(SWV_T))))
#define SWV_FOR_FOUR(name) name
#define SWV_EACH(name) name
#else
#define SWV_FOUR(name) name[4]
#define SWV_FOR_FOUR(name)                                                                         \
    for (int each = 0; each < 4; each++)                                                           \
    name[each]
#define SWV_EACH(name) name[each]
#endif

SWV_INLINE SWV_N(swv_quat) SWV_N(swv_quat_mul)(SWV_N(swv_quat) a, SWV_N(swv_quat) b)
{
    /* As k = -j i, the product is (w + x i) b + j (y - z i) b. A factor of i or j only swaps and
     * negates. */
    const SWV_T SWV_FOUR(i_sign) = {1, -1, 1, -1}, SWV_FOUR(j_sign) = {1, 1, -1, -1};
    const SWV_T SWV_FOUR(own) = {b.x, b.y, b.z, b.w};
    SWV_T SWV_FOUR(by_i) = {b.w, b.z, b.y, b.x}, SWV_FOUR(rest), SWV_FOUR(sum);
    SWV_FOR_FOUR(by_i) *= SWV_EACH(i_sign);
    SWV_FOR_FOUR(rest) = a.y * SWV_EACH(own) - a.z * SWV_EACH(by_i);
    const SWV_T SWV_FOUR(by_j) = {rest[2], rest[3], rest[0], rest[1]};
    SWV_FOR_FOUR(sum) =
        SWV_EACH(by_j) * SWV_EACH(j_sign) + (a.w * SWV_EACH(own) + a.x * SWV_EACH(by_i));
    const SWV_N(swv_quat) product = {sum[0], sum[1], sum[2], sum[3]};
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

#undef SWV_FOUR
#undef SWV_FOR_FOUR
#undef SWV_EACH
#undef SWV_T
#undef SWV_N
