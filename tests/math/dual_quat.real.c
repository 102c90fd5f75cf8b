#include "support/precision.h"
#include "support/ref_slerp.h"

typedef SWV_P(swv_dual_quat) dual_quat_r;

static dual_quat_r a[SAMPLES], b[SAMPLES], results[SAMPLES];

static const ref_vec3 NO_SCALE = {1, 1, 1};

static ref_mat4 rigid_matrix(ref_quat rotation, ref_quat dual)
{
    const long double length = ref_quat_length(rotation);
    const ref_quat t = ref_quat_mul(dual, ref_quat_conjugate(rotation));
    return ref_mat4_from_trs(ref_vec3_scale((ref_vec3){t.x, t.y, t.z}, 2 / (length * length)),
                             rotation, NO_SCALE);
}

static ref_mat4 matrix_of(dual_quat_r dq)
{
    return rigid_matrix(widen_quat(dq.real), widen_quat(dq.dual));
}

static long double transform_error(dual_quat_r dq, ref_mat4 expected)
{
    return ref_mat4_error(matrix_of(dq), expected);
}

static long double dual_unit_error(dual_quat_r dq)
{
    return unit_error(dq.real) + fabsl(ref_quat_inner(widen_quat(dq.real), widen_quat(dq.dual)));
}

static dual_quat_r random_motion(rng *random)
{
    const ref_quat r = rng_quat(random);
    const ref_vec3 t = rng_vec3(random, 1);
    return (dual_quat_r){narrow_quat(r),
                         scaled_quat(ref_quat_mul((ref_quat){t.x, t.y, t.z, 0}, r), 0.5L)};
}

/* Of any length, and with parts that are not perpendicular. */
static dual_quat_r random_loose(rng *random)
{
    const dual_quat_r dq = random_motion(random);
    const long double length = rng_below(random, 4) ? 0.7L : random_extreme(random);
    return (dual_quat_r){
        scaled_quat(widen_quat(dq.real), length),
        scaled_quat(ref_quat_mix(widen_quat(dq.dual), 1, widen_quat(dq.real), 0.25L), length)};
}

DEFINE_FILL(motion, dual_quat_r)
DEFINE_FILL(loose, dual_quat_r)

static void draw_operands(dual_quat_r (*draw)(rng *))
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = draw(&random);
        b[i] = random_motion(&random);
    }
}

static void assert_unit_transforms(dual_quat_r single, dual_quat_r batched, ref_mat4 expected)
{
    ASSERT_WITHIN(transform_error(single, expected), EPSILONS(6));
    ASSERT_WITHIN(transform_error(batched, expected), EPSILONS(6));
    ASSERT_WITHIN(dual_unit_error(single), EPSILONS(5));
    ASSERT_WITHIN(dual_unit_error(batched), EPSILONS(5));
}

TEST(dual_quat_from_parts_and_matrices)
{
    static trs_r trs[SAMPLES];
    static mat4_r matrices[SAMPLES];
    static real residuals[SAMPLES];
    rng random = {2};
    for (size_t i = 0; i < SAMPLES; i++) {
        const real scale = i % 2 ? 1 : 2;
        trs[i] = random_trs(&random);
        trs[i].rotation = scaled_quat(widen_quat(trs[i].rotation), scale);
        trs[i].scale = (vec3_r){scale, scale, scale};
        matrices[i] = narrow_mat4(widen_trs(trs[i]));
    }
    SWV_P(swv_dual_quat_from_parts_n)
    (PACKED(a), &trs->rotation, sizeof *trs, &trs->translation, sizeof *trs, SAMPLES);
    SWV_P(swv_dual_quat_from_mat4_n)(PACKED(b), PACKED(matrices), SAMPLES, residuals);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_mat4 expected = ref_mat4_from_trs(widen_vec3(trs[i].translation),
                                                    widen_quat(trs[i].rotation), NO_SCALE);
        real residual = -1;
        assert_unit_transforms(SWV_P(swv_dual_quat_from_parts)(trs[i].rotation, trs[i].translation),
                               a[i], expected);
        assert_unit_transforms(SWV_P(swv_dual_quat_from_mat4)(&matrices[i], &residual), b[i],
                               expected);
        ASSERT_WITHIN(fabsl(residual - (trs[i].scale.x - 1)), EPSILONS(4));
        ASSERT_WITHIN(fabsl(residuals[i] - (trs[i].scale.x - 1)), EPSILONS(4));
    }
}

TEST_LOOP(dual_quat_acts_as_its_matrix, 0, FORM_COUNT)
{
    static mat4_r matrices[SAMPLES];
    static vec3_r points[SAMPLES], moved[SAMPLES], translations[SAMPLES];
    rng random = {3};
    draw_operands(random_loose);
    for (size_t i = 0; i < SAMPLES; i++) {
        points[i] = random_vec3(&random);
        matrices[i] = SWV_P(swv_dual_quat_to_mat4)(a[i]);
        translations[i] = SWV_P(swv_dual_quat_translation)(a[i]);
        moved[i] = SWV_P(swv_dual_quat_transform_point)(a[i], points[i]);
    }
    if (_i == BATCHED) {
        SWV_P(swv_dual_quat_to_mat4_n)(PACKED(matrices), PACKED(a), SAMPLES);
        SWV_P(swv_dual_quat_translation_n)(PACKED(translations), PACKED(a), SAMPLES);
        SWV_P(swv_dual_quat_transform_point_n)(PACKED(moved), PACKED(a), PACKED(points), SAMPLES);
    }
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_mat4 m = matrix_of(a[i]);
        ASSERT_WITHIN(mat4_error(matrices[i], m), EPSILONS(4));
        ASSERT_WITHIN(vec3_error(translations[i], ref_mat4_point(m, (ref_vec3){0, 0, 0})),
                      EPSILONS(4));
        ASSERT_WITHIN(vec3_error(moved[i], ref_mat4_point(m, widen_vec3(points[i]))), EPSILONS(8));
    }
}

TEST(dual_quat_product_is_the_matrix_product)
{
    draw_operands(random_motion);
    SWV_P(swv_dual_quat_mul_n)(PACKED(results), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_unit_transforms(SWV_P(swv_dual_quat_mul)(a[i], b[i]), results[i],
                               ref_mat4_mul(matrix_of(a[i]), matrix_of(b[i])));
}

TEST(dual_quat_inverse_undoes_any_length)
{
    draw_operands(random_loose);
    SWV_P(swv_dual_quat_inverse_n)(PACKED(results), PACKED(a), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_unit_transforms(SWV_P(swv_dual_quat_mul)(SWV_P(swv_dual_quat_inverse)(a[i]), a[i]),
                               SWV_P(swv_dual_quat_mul)(a[i], results[i]), ref_mat4_identity());
}

TEST(dual_quat_normalize_keeps_the_transform)
{
    draw_operands(random_loose);
    SWV_P(swv_dual_quat_normalize_n)(PACKED(results), PACKED(a), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_unit_transforms(SWV_P(swv_dual_quat_normalize)(a[i]), results[i], matrix_of(a[i]));
}

TEST(a_zero_real_part_rotates_nothing)
{
    const dual_quat_r dq = {{0, 0, 0, 0}, {1, 0, 0, 0}};
    ASSERT_WITHIN(transform_error(SWV_P(swv_dual_quat_normalize)(dq),
                                  ref_mat4_translation((ref_vec3){2, 0, 0})),
                  0);
    ASSERT_WITHIN(transform_error(SWV_P(swv_dual_quat_identity)(), ref_mat4_identity()), 0);
}

TEST_LOOP(a_denormal_dual_quat_keeps_its_translation, 0, FORM_COUNT)
{
    const real tiny = REAL_MIN / 16;
    const dual_quat_r dq = {{0, 0, 0, tiny}, {tiny, 2 * tiny, 0, 0}};
    mat4_r m = SWV_P(swv_dual_quat_to_mat4)(dq);
    if (_i == BATCHED)
        SWV_P(swv_dual_quat_to_mat4_n)(PACKED(&m), PACKED(&dq), 1);
    ASSERT_WITHIN(mat4_error(m, ref_mat4_translation((ref_vec3){2, 4, 0})), EPSILONS(4));
}

TEST(dual_quat_blends_take_the_shorter_way)
{
    const real t = (real)0.25, weights[] = {30, 10};
    draw_operands(random_motion);
    SWV_P(swv_dual_quat_nlerp_n)(PACKED(results), PACKED(a), PACKED(b), &t, 0, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double cosine = ref_quat_inner(widen_quat(a[i].real), widen_quat(b[i].real));
        if (fabsl(cosine) < EPSILONS(2))
            continue; /* a half turn apart, where both ways are as short */
        const long double weight = copysignl(t, cosine);
        const ref_mat4 expected =
            rigid_matrix(ref_quat_mix(widen_quat(a[i].real), 1 - t, widen_quat(b[i].real), weight),
                         ref_quat_mix(widen_quat(a[i].dual), 1 - t, widen_quat(b[i].dual), weight));
        const dual_quat_r pair[] = {a[i], b[i]};
        dual_quat_r blend;
        REQUIRE(SWV_P(swv_dual_quat_blend)(&blend, PACKED(pair), PACKED(weights), 2) == SWV_OK,
                "refused");
        assert_unit_transforms(SWV_P(swv_dual_quat_nlerp)(a[i], b[i], t), results[i], expected);
        assert_unit_transforms(blend, results[i], expected);
    }
}

TEST(dual_quat_blend_refuses_bad_input)
{
    const dual_quat_r bad = {{0, 0, 0, 1}, {REAL_NAN, 0, 0, 0}};
    dual_quat_r out = SWV_P(swv_dual_quat_identity)();
    ck_assert_int_eq(SWV_P(swv_dual_quat_blend)(&out, &bad, 0, NULL, 0, 1), SWV_ERR_NOT_FINITE);
    ck_assert_int_eq(SWV_P(swv_dual_quat_blend)(&out, NULL, 0, NULL, 0, 0), SWV_ERR_DEGENERATE);
    ASSERT_WITHIN(transform_error(out, ref_mat4_identity()), 0);
}

TEST_BINARY_BATCH(dual_quat_from_parts_n, dual_quat_r, quat_r, fill_quat, vec3_r, fill_vec3)
TEST_UNARY_BATCH_WITH(dual_quat_from_mat4_n, dual_quat_r, mat4_r, fill_affine, NULL)
TEST_UNARY_BATCH(dual_quat_translation_n, vec3_r, dual_quat_r, fill_loose)
TEST_UNARY_BATCH(dual_quat_to_mat4_n, mat4_r, dual_quat_r, fill_loose)
TEST_UNARY_BATCH(dual_quat_inverse_n, dual_quat_r, dual_quat_r, fill_loose)
TEST_UNARY_BATCH(dual_quat_normalize_n, dual_quat_r, dual_quat_r, fill_loose)
TEST_BINARY_BATCH(dual_quat_mul_n, dual_quat_r, dual_quat_r, fill_motion, dual_quat_r, fill_loose)
TEST_BINARY_BATCH(dual_quat_transform_point_n, vec3_r, dual_quat_r, fill_loose, vec3_r, fill_vec3)
TEST_BATCH(dual_quat_nlerp_n, dual_quat_r,
           ({sizeof(dual_quat_r), fill_motion}, {sizeof(dual_quat_r), fill_motion},
            {sizeof(real), fill_real}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), BATCH_IN(call, 2), call->count))
