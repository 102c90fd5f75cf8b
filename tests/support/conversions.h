/* For *.real.c tests of the conversions between rotations. */
#ifndef SWIVEL_TESTS_SUPPORT_CONVERSIONS_H
#define SWIVEL_TESTS_SUPPORT_CONVERSIONS_H

#include "support/precision.h"

/* Runs the statement `batch`, or else `single` for each index `item`, as `form` says. */
#define IN_FORM(form, count, batch, single)                                                        \
    do {                                                                                           \
        if ((form) == BATCHED)                                                                     \
            batch;                                                                                 \
        else                                                                                       \
            for (size_t item = 0; item < (count); item++)                                          \
                single;                                                                            \
    } while (0)

/* Fills `out` from `in` with swv_NAME or its batch. Single calls take matrices by pointer. */
#define CONVERT(form, name, out, in, count)                                                        \
    IN_FORM(form, count, SWV_P(swv_##name##_n)(PACKED(out), PACKED(in), count),                    \
            (out)[item] = SWV_P(swv_##name)((in)[item]))
#define CONVERT_MATRICES(form, name, out, in, count)                                               \
    IN_FORM(form, count, SWV_P(swv_##name##_n)(PACKED(out), PACKED(in), count),                    \
            (out)[item] = SWV_P(swv_##name)(&(in)[item]))

/* The same with further arguments, such as an order. */
#define CONVERT_WITH(form, name, out, in, count, ...)                                              \
    IN_FORM(form, count, SWV_P(swv_##name##_n)(PACKED(out), PACKED(in), count, __VA_ARGS__),       \
            (out)[item] = SWV_P(swv_##name)((in)[item], __VA_ARGS__))
#define CONVERT_MATRICES_WITH(form, name, out, in, count, ...)                                     \
    IN_FORM(form, count, SWV_P(swv_##name##_n)(PACKED(out), PACKED(in), count, __VA_ARGS__),       \
            (out)[item] = SWV_P(swv_##name)(&(in)[item], __VA_ARGS__))

static inline long double linear_error(mat3_r actual, ref_mat4 expected)
{
    return mat4_error(SWV_P(swv_mat4_from_mat3)(&actual, (vec3_r){0, 0, 0}), expected);
}

static inline ref_quat rotation_of_radians(vec3_r angles, swv_euler_order order)
{
    return ref_quat_from_euler(widen_vec3(angles), order_letters(order));
}

static inline ref_quat rotation_of_degrees(vec3_r angles, swv_euler_order order)
{
    return ref_quat_from_euler(ref_vec3_radians(widen_vec3(angles)), order_letters(order));
}

/* One in four is any affine matrix instead, so that a batch mixes both paths. */
static inline mat4_r random_rotation_mat4(rng *random)
{
    return rng_below(random, 4) ? narrow_mat4(ref_mat4_from_quat(rng_quat(random)))
                                : random_affine(random);
}

static inline mat3_r random_rotation_mat3(rng *random)
{
    const mat4_r m = random_rotation_mat4(random);
    return SWV_P(swv_mat3_from_mat4)(&m);
}

DEFINE_FILL(rotation_mat3, mat3_r)
DEFINE_FILL(rotation_mat4, mat4_r)

#endif
