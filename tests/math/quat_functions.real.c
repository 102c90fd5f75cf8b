#include "support/precision.h"
#include "support/ref_slerp.h"

static quat_r q[SAMPLES], results[SAMPLES];

static quat_r random_sized(rng *random)
{
    const long double lengths[] = {1, 1 + (long double)rng_magnitude(random, -30, -1),
                                   random_extreme(random)};
    const long double length = lengths[rng_below(random, COUNT_OF(lengths))];
    return scaled_quat(rng_quat(random), length);
}

static quat_r random_exponent(rng *random)
{
    const vec3_r v = narrow_vec3(rng_vec3(random, rng_magnitude(random, -30, 1)));
    return (quat_r){v.x, v.y, v.z, rng_below(random, 2) ? 0 : (real)rng_magnitude(random, -30, 4)};
}

DEFINE_FILL(sized, quat_r)
DEFINE_FILL(exponent, quat_r)

static void draw_quats(quat_r (*draw)(rng *))
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++)
        q[i] = draw(&random);
}

TEST_LOOP(inverse_undoes_any_length, 0, FORM_COUNT)
{
    draw_quats(random_sized);
    SWV_P(swv_quat_inverse_n)(PACKED(results), PACKED(q), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const quat_r inverse = _i == SINGLE ? SWV_P(swv_quat_inverse)(q[i]) : results[i];
        const ref_quat product = ref_quat_mul(widen_quat(inverse), widen_quat(q[i]));
        ASSERT_WITHIN(quat_distance((quat_r){0, 0, 0, 1}, product), EPSILONS(3));
    }
}

TEST_LOOP(log_matches_its_definition, 0, FORM_COUNT)
{
    draw_quats(random_sized);
    SWV_P(swv_quat_log_n)(PACKED(results), PACKED(q), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const quat_r result = _i == SINGLE ? SWV_P(swv_quat_log)(q[i]) : results[i];
        const ref_vec3 v = {q[i].x, q[i].y, q[i].z};
        const long double sine = ref_vec3_length(v), half = atan2l(sine, q[i].w);
        const ref_vec3 expected =
            sine > 0 ? ref_vec3_scale(v, half / sine) : (ref_vec3){half, 0, 0};
        const long double log_length = logl(ref_quat_length(widen_quat(q[i])));
        ASSERT_WITHIN(vec3_error((vec3_r){result.x, result.y, result.z}, expected) /
                          (half + REAL_MIN),
                      EPSILONS(4));
        ASSERT_WITHIN(fabsl(result.w - log_length) / (1 + fabsl(log_length)), EPSILONS(2));
    }
}

TEST_LOOP(exp_matches_its_definition, 0, FORM_COUNT)
{
    draw_quats(random_exponent);
    SWV_P(swv_quat_exp_n)(PACKED(results), PACKED(q), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const quat_r result = _i == SINGLE ? SWV_P(swv_quat_exp)(q[i]) : results[i];
        const ref_vec3 v = {q[i].x, q[i].y, q[i].z};
        const long double length = expl(q[i].w);
        const ref_quat turn = ref_quat_from_axis_angle(v, 2 * ref_vec3_length(v));
        ASSERT_WITHIN(quat_distance(result, ref_quat_mul(turn, (ref_quat){0, 0, 0, length})) /
                          length,
                      EPSILONS(4));
    }
}

TEST(functions_of_the_zero_quat)
{
    const quat_r zero = {0, 0, 0, 0};
    const quat_r logarithm = SWV_P(swv_quat_log)(zero);
    ck_assert(isinf(logarithm.w) && logarithm.w < 0);
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_exp)(logarithm), widen_quat(zero)), 0);
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_exp)(zero), (ref_quat){0, 0, 0, 1}), 0);
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_inverse)(zero), (ref_quat){0, 0, 0, 1}), 0);
}

/* Power iteration on the sum of w q q^T. */
static ref_quat dominant_eigenvector(const real *weights, size_t count)
{
    ref_quat mean = widen_quat(q[0]);
    for (int round = 0; round < 100; round++) {
        ref_quat sum = {0, 0, 0, 0};
        for (size_t i = 0; i < count; i++) {
            const ref_quat item = ref_quat_unit(widen_quat(q[i]));
            sum = ref_quat_mix(sum, 1, item, weights[i] * ref_quat_inner(item, mean));
        }
        mean = ref_quat_unit(sum);
    }
    return mean;
}

TEST(average_is_the_dominant_eigenvector)
{
    static real weights[SAMPLES];
    rng random = {2};
    for (size_t round = 0; round < 200; round++) {
        const size_t count = round == 0 ? SAMPLES : 1 + round % 9;
        const ref_quat centre = rng_quat(&random);
        const long double weight_scale = random_extreme(&random);
        for (size_t i = 0; i < count; i++) {
            const long double angle = rng_uniform(&random, 0, 1.2);
            const ref_quat step = ref_quat_from_axis_angle(rng_vec3(&random, 1), angle);
            q[i] = scaled_quat(ref_quat_mul(centre, step), rng_magnitude(&random, -2, 2));
            weights[i] = (real)(i == 0 ? weight_scale : rng_uniform(&random, 0, 1) * weight_scale);
        }
        quat_r mean;
        REQUIRE(SWV_P(swv_quat_average)(&mean, PACKED(q), PACKED(weights), count) == SWV_OK,
                "refused");
        ASSERT_WITHIN(quat_error(mean, dominant_eigenvector(weights, count)), EPSILONS(6));
        ASSERT_WITHIN(quat_distance(mean, dominant_eigenvector(weights, count)), EPSILONS(4));
    }
}

TEST(average_of_a_tie_is_one_of_the_best)
{
    const quat_r half_turn_apart[] = {{0, 0, 0, 1}, {0, 0, 1, 0}};
    quat_r mean;
    ck_assert_int_eq(SWV_P(swv_quat_average)(&mean, PACKED(half_turn_apart), NULL, 0, 2), SWV_OK);
    ASSERT_WITHIN(fabsl(hypotl(mean.z, mean.w) - 1), EPSILONS(2));
}

TEST(average_refuses_bad_input)
{
    const quat_r good = {0, 0, 0, 1}, bad = {0, REAL_NAN, 0, 1};
    const real weights[] = {0, -1, (real)INFINITY};
    quat_r mean = {1, 2, 3, 4};
    ck_assert_int_eq(SWV_P(swv_quat_average)(&mean, NULL, 0, NULL, 0, 0), SWV_ERR_DEGENERATE);
    ck_assert_int_eq(SWV_P(swv_quat_average)(&mean, &good, 0, weights, 0, 2), SWV_ERR_DEGENERATE);
    ck_assert_int_eq(SWV_P(swv_quat_average)(&mean, &good, 0, weights + 1, 0, 2), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_quat_average)(&mean, &good, 0, weights + 2, 0, 2),
                     SWV_ERR_NOT_FINITE);
    ck_assert_int_eq(SWV_P(swv_quat_average)(&mean, &bad, 0, NULL, 0, 2), SWV_ERR_NOT_FINITE);
    ASSERT_WITHIN(quat_distance(mean, (ref_quat){1, 2, 3, 4}), 0);
}

TEST_UNARY_BATCH(quat_inverse_n, quat_r, quat_r, fill_sized)
TEST_UNARY_BATCH(quat_log_n, quat_r, quat_r, fill_sized)
TEST_UNARY_BATCH(quat_exp_n, quat_r, quat_r, fill_exponent)
