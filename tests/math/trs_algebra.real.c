#include "support/matrix_reference.h"
#include "support/precision.h"

static trs_r a[SAMPLES], b[SAMPLES], results[SAMPLES];
static real residuals[SAMPLES];

static trs_r random_often_uniform(rng *random)
{
    trs_r trs = random_trs(random);
    if (rng_below(random, 4))
        trs.scale.y = trs.scale.z = trs.scale.x;
    if (!rng_below(random, 4))
        trs.rotation = scaled_quat(widen_quat(trs.rotation), 3);
    return trs;
}

static void fill_inputs(uint64_t seed)
{
    rng random = {seed};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = random_often_uniform(&random);
        b[i] = random_often_uniform(&random);
    }
}

/* The point `anchor` goes where it should, and the residual is the true one. */
static void assert_fits(size_t i, ref_mat4 exact, vec3_r anchor, bool uniform)
{
    const ref_vec3 got = ref_mat4_point(widen_trs(results[i]), widen_vec3(anchor));
    const long double size = 1 + ref_vec3_length(ref_mat4_point(exact, (ref_vec3){0, 0, 0}));
    ASSERT_WITHIN(ref_vec3_distance(got, ref_mat4_point(exact, widen_vec3(anchor))) / size,
                  EPSILONS(32));
    ASSERT_WITHIN(fabsl(ref_linear_residual(widen_trs(results[i]), exact) - residuals[i]),
                  EPSILONS(16));
    ASSERT_WITHIN(unit_error(results[i].rotation), EPSILONS(8));
    ASSERT_WITHIN(residuals[i], uniform ? 0 : 1);
}

static bool is_uniform(vec3_r scale)
{
    return scale.x == scale.y && scale.x == scale.z;
}

TEST_LOOP(trs_product_is_the_matrix_product_or_says_how_far_off, SINGLE, FORM_COUNT)
{
    fill_inputs(1);
    if (_i == BATCHED)
        SWV_P(swv_trs_mul_n)(PACKED(results), PACKED(a), PACKED(b), SAMPLES, residuals);
    for (size_t i = 0; i < SAMPLES; i++) {
        if (_i == SINGLE)
            results[i] = SWV_P(swv_trs_mul)(&a[i], &b[i], &residuals[i]);
        assert_fits(i, ref_mat4_mul(widen_trs(a[i]), widen_trs(b[i])), (vec3_r){0, 0, 0},
                    is_uniform(a[i].scale));
    }
}

TEST(trs_product_keeps_signs_and_the_rotation_of_a_hidden_child)
{
    const trs_r parent = {{0, 0, 0}, narrow_quat(ref_turn_z(10)), {2, 2, -3}};
    static const vec3_r scales[] = {{1, -1, 1}, {0, 0, 0}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const trs_r child = {{0, 0, 0}, narrow_quat(ref_turn_z(200)), scales[i]};
        const trs_r product = SWV_P(swv_trs_mul)(&parent, &child, NULL);
        ASSERT_WITHIN(quat_distance(product.rotation, ref_turn_z(210)), EPSILONS(4));
        ASSERT_WITHIN(vec3_error(product.scale,
                                 (ref_vec3){2 * scales[i].x, 2 * scales[i].y, -3 * scales[i].z}),
                      EPSILONS(16));
    }
}

TEST_LOOP(trs_inverse_is_the_matrix_inverse_or_says_how_far_off, SINGLE, FORM_COUNT)
{
    fill_inputs(2);
    size_t unexplained = 0;
    if (_i == BATCHED)
        unexplained = SWV_P(swv_trs_inverse_n)(PACKED(results), PACKED(a), SAMPLES, residuals);
    for (size_t i = 0; i < SAMPLES; i++) {
        const bool singular = a[i].scale.x * a[i].scale.y * a[i].scale.z == 0;
        if (_i == SINGLE) {
            const swv_status status = SWV_P(swv_trs_inverse)(&results[i], &a[i], &residuals[i]);
            REQUIRE(status == (singular ? SWV_ERR_SINGULAR : SWV_OK), "item %zu", i);
        } else if (singular) {
            REQUIRE(results[i].scale.x == 0 && residuals[i] == 1, "item %zu", i);
            unexplained--;
        }
        if (!singular)
            assert_fits(i, ref_mat4_adjugate_inverse(widen_trs(a[i])), a[i].translation,
                        is_uniform(a[i].scale));
    }
    ck_assert_uint_eq(unexplained, 0);
}

TEST(trs_inverse_refuses_what_is_not_finite)
{
    for (size_t i = 0; i < 2 * sizeof(trs_r) / sizeof(real); i++) {
        trs_r trs = SWV_P(swv_trs_identity)();
        ((real *)&trs)[i / 2] = i % 2 ? REAL_NAN : (real)INFINITY;
        ck_assert_int_eq(SWV_P(swv_trs_inverse)(results, &trs, NULL), SWV_ERR_NOT_FINITE);
        ck_assert_uint_eq(SWV_P(swv_trs_inverse_n)(PACKED(results), PACKED(&trs), 1, NULL), 1);
    }
}

TEST_LOOP(trs_interpolates_each_part, SINGLE, FORM_COUNT)
{
    const trs_r from = {{0, 4, 8}, narrow_quat(ref_turn_z(10)), {1, 1, -1}};
    const trs_r to = {{4, 0, 8}, scaled_quat(ref_turn_z(110), -2), {5, 1, -3}};
    for (int quarter = -2; quarter <= 6; quarter++) {
        const real t = (real)quarter / 4;
        trs_r blend = SWV_P(swv_trs_interpolate)(&from, &to, t);
        if (_i == BATCHED)
            SWV_P(swv_trs_interpolate_n)(PACKED(&blend), PACKED(&from), PACKED(&to), PACKED(&t), 1);
        ASSERT_WITHIN(vec3_error(blend.translation, (ref_vec3){quarter, 4 - quarter, 8}), 0);
        ASSERT_WITHIN(quat_error(blend.rotation, ref_turn_z(10 + 25 * quarter)), ROTATION_BOUND);
        ASSERT_WITHIN(vec3_error(blend.scale, (ref_vec3){1 + quarter, 1, -1 - 2 * t}), 0);
    }
}

TEST(trs_moves_a_point_as_its_matrix_does)
{
    fill_inputs(3);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 expected = ref_mat4_point(widen_trs(a[i]), widen_vec3(b[i].translation));
        ASSERT_WITHIN(
            vec3_error(SWV_P(swv_trs_transform_point)(&a[i], b[i].translation), expected) /
                (1 + ref_vec3_length(expected)),
            EPSILONS(8));
    }
}

DEFINE_FILL(often_uniform, trs_r)

static const trs_r MOVE = {{1, 2, 3}, {1, -2, 3, 4}, {2, -1, 3}};

TEST_BATCH(trs_mul_n, trs_r, ({sizeof(trs_r), fill_often_uniform}, {sizeof(trs_r), fill_trs}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), call->count, NULL))
TEST_UNARY_BATCH_WITH(trs_inverse_n, trs_r, trs_r, fill_often_uniform, NULL)
TEST_BATCH(trs_interpolate_n, trs_r,
           ({sizeof(trs_r), fill_trs}, {sizeof(trs_r), fill_trs}, {sizeof(real), fill_real}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), BATCH_IN(call, 2), call->count))
TEST_UNARY_BATCH_WITH(trs_transform_points_n, vec3_r, vec3_r, fill_vec3, &MOVE)
