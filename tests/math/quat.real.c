#include "support/precision.h"

static quat_r a[SAMPLES], b[SAMPLES], results[SAMPLES];

static void draw_operands(void)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = random_quat(&random);
        b[i] = scaled_quat(rng_quat(&random), 0.75L); /* shows any normalising */
    }
}

static void assert_both(quat_r single, quat_r batched, ref_quat expected, long double bound)
{
    ASSERT_WITHIN(quat_distance(single, expected), bound);
    ASSERT_WITHIN(quat_distance(batched, expected), bound);
}

TEST(quat_identity)
{
    ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_identity)(), (ref_quat){0, 0, 0, 1}), 0);
}

TEST(quat_dot)
{
    draw_operands();
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_quat between =
            ref_quat_mul(ref_quat_conjugate(widen_quat(a[i])), widen_quat(b[i]));
        ASSERT_WITHIN(fabsl(SWV_P(swv_quat_dot)(a[i], b[i]) - between.w), EPSILONS(2));
    }
}

TEST(quat_conjugate)
{
    draw_operands();
    SWV_P(swv_quat_conjugate_n)(PACKED(results), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_both(SWV_P(swv_quat_conjugate)(b[i]), results[i],
                    ref_quat_conjugate(widen_quat(b[i])), 0);
}

TEST(quat_mul)
{
    draw_operands();
    SWV_P(swv_quat_mul_n)(PACKED(results), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_both(SWV_P(swv_quat_mul)(a[i], b[i]), results[i],
                    ref_quat_mul(widen_quat(a[i]), widen_quat(b[i])), EPSILONS(2));
}

TEST(quat_rotate)
{
    static vec3_r vectors[SAMPLES];
    static vec3_r rotated[SAMPLES];
    rng random = {2};
    draw_operands();
    for (size_t i = 0; i < SAMPLES; i++)
        vectors[i] = random_vec3(&random);
    SWV_P(swv_quat_rotate_n)(PACKED(rotated), PACKED(a), PACKED(vectors), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 expected = ref_quat_rotate(widen_quat(a[i]), widen_vec3(vectors[i]));
        ASSERT_WITHIN(vec3_error(SWV_P(swv_quat_rotate)(a[i], vectors[i]), expected), EPSILONS(6));
        ASSERT_WITHIN(vec3_error(rotated[i], expected), EPSILONS(6));
    }
}

static quat_r random_any_length(rng *random)
{
    const long double length = rng_below(random, 4) ? 3 : random_extreme(random);
    return scaled_quat(rng_quat(random), length);
}

DEFINE_FILL(any_length, quat_r)

TEST(quat_normalize_takes_any_length)
{
    rng random = {3};
    for (size_t i = 0; i < SAMPLES; i++)
        a[i] = random_any_length(&random);
    a[0] = (quat_r){REAL_MAX, REAL_MAX, -REAL_MAX, REAL_MAX};
    a[1] = (quat_r){0, 0, -REAL_MIN * REAL_EPSILON, 0};
    SWV_P(swv_quat_normalize_n)(PACKED(results), PACKED(a), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_quat q = widen_quat(a[i]);
        const ref_quat expected = ref_quat_mul(q, (ref_quat){0, 0, 0, 1 / ref_quat_length(q)});
        assert_both(SWV_P(swv_quat_normalize)(a[i]), results[i], expected, EPSILONS(2));
    }
}

TEST(zero_quat_normalizes_to_the_identity)
{
    const quat_r zero = {0, 0, 0, 0};
    SWV_P(swv_quat_normalize_n)(PACKED(results), &zero, 0, 1);
    assert_both(SWV_P(swv_quat_normalize)(zero), results[0], (ref_quat){0, 0, 0, 1}, 0);
}

TEST_UNARY_BATCH(quat_conjugate_n, quat_r, quat_r, fill_quat)
TEST_UNARY_BATCH(quat_normalize_n, quat_r, quat_r, fill_any_length)
TEST_BINARY_BATCH(quat_mul_n, quat_r, quat_r, fill_quat, quat_r, fill_quat)
TEST_BINARY_BATCH(quat_rotate_n, vec3_r, quat_r, fill_quat, vec3_r, fill_vec3)
