/* Shear as two TRS, against the literal product of their matrices. */
#include <math.h>

#include "support/precision.h"

enum { TRIALS = 2000 };

static long double pair_error(trs_r outer, trs_r inner, ref_mat4 wanted)
{
    return ref_mat4_error(ref_mat4_mul(widen_trs(outer), widen_trs(inner)), wanted);
}

TEST(any_affine_matrix_is_two_trs)
{
    rng random = {12};
    for (int trial = 0; trial < TRIALS; trial++) {
        mat4_r m = SWV_P(swv_mat4_identity)();
        for (size_t i = 0; i < 15; i++)
            m.m[i] = i % 4 == 3 ? 0 : (real)rng_uniform(&random, -1, 1);
        for (size_t i = 0; i < 3 && trial % 4 > 0; i++) /* flat, a line, and a point */
            for (int column = 0; column < trial % 4; column++)
                m.m[4 * column + (int)i] = trial % 4 == 3 ? 0 : m.m[8 + i] / (real)(2 + column);
        trs_r outer, inner;
        ck_assert_int_eq(SWV_P(swv_mat4_to_trs_pair)(&outer, &inner, &m), SWV_OK);
        ASSERT_WITHIN(pair_error(outer, inner, widen_mat4(m)), EPSILONS(64));
        ck_assert(inner.scale.x == 1 && inner.translation.x == 0);
    }
}

TEST(a_matrix_without_shear_needs_no_inner_turn)
{
    const trs_r trs = {
        {1, 2, 3}, narrow_quat(ref_quat_from_euler((ref_vec3){1, 2, 3}, "xyz")), {2, 3, 5}};
    mat4_r m = SWV_P(swv_trs_to_mat4)(&trs);
    trs_r outer, inner;
    ck_assert_int_eq(SWV_P(swv_mat4_to_trs_pair)(&outer, &inner, &m), SWV_OK);
    ASSERT_WITHIN(quat_error(inner.rotation, (ref_quat){0, 0, 0, 1}), EPSILONS(16));
    m.m[5] = (real)INFINITY;
    ck_assert_int_eq(SWV_P(swv_mat4_to_trs_pair)(&outer, &inner, &m), SWV_ERR_NOT_FINITE);
}

static vec3_r random_scale(rng *random)
{
    return (vec3_r){(real)(rng_sign(random) * rng_uniform(random, 0.25, 4)),
                    (real)rng_uniform(random, 0.25, 4), (real)rng_uniform(random, 0.25, 4)};
}

TEST_LOOP(a_helper_holds_an_inherit_mode, 0, 3)
{
    rng random = {13};
    for (int trial = 0; trial < TRIALS; trial++) {
        const trs_r local = {narrow_vec3(rng_vec3(&random, 1)), narrow_quat(rng_quat(&random)),
                             random_scale(&random)};
        const vec3_r a = random_scale(&random), inherited = random_scale(&random);
        trs_r outer, inner;
        ck_assert_int_eq(
            SWV_P(swv_trs_pair_without_inherit)(&outer, &inner, &local, _i, a, inherited), SWV_OK);
        const ref_mat4 factors[] = {
            ref_mat4_translation(widen_vec3(local.translation)),
            ref_mat4_scaling((ref_vec3){1.0L / a.x, 1.0L / a.y, 1.0L / a.z}),
            ref_mat4_from_quat(widen_quat(local.rotation)),
            ref_mat4_scaling(widen_vec3(_i == SWV_INHERIT_COMPENSATE ? inherited : a)),
            ref_mat4_scaling(widen_vec3(local.scale))};
        ASSERT_WITHIN(pair_error(outer, inner,
                                 _i == SWV_INHERIT_PLAIN
                                     ? widen_trs(local)
                                     : ref_mat4_product(factors, COUNT_OF(factors))),
                      EPSILONS(16));
    }
}

TEST(no_helper_undoes_a_zero)
{
    trs_r outer, inner;
    const trs_r local = SWV_P(swv_trs_identity)();
    ck_assert_int_eq(SWV_P(swv_trs_pair_without_inherit)(&outer, &inner, &local,
                                                         SWV_INHERIT_COMPENSATE, (vec3_r){1, 0, 1},
                                                         local.scale),
                     SWV_ERR_SINGULAR);
}
