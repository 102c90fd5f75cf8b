#include "support/precision.h"

static vec3_r a[SAMPLES], b[SAMPLES], vectors[SAMPLES];
static real t[SAMPLES], numbers[SAMPLES];

static void draw_operands(void)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = random_vec3(&random);
        b[i] = random_vec3(&random);
        t[i] = random_real(&random);
    }
}

/* wa a[i] + wb b[i] */
static ref_vec3 blend(size_t i, long double wa, long double wb)
{
    return ref_vec3_add(ref_vec3_scale(widen_vec3(a[i]), wa), ref_vec3_scale(widen_vec3(b[i]), wb));
}

static void assert_both(vec3_r single, vec3_r batched, ref_vec3 expected)
{
    ASSERT_WITHIN(vec3_error(single, expected), EPSILONS(3));
    ASSERT_WITHIN(vec3_error(batched, expected), EPSILONS(3));
}

TEST(vec3_add)
{
    draw_operands();
    SWV_P(swv_vec3_add_n)(PACKED(vectors), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_both(SWV_P(swv_vec3_add)(a[i], b[i]), vectors[i], blend(i, 1, 1));
}

TEST(vec3_sub)
{
    draw_operands();
    SWV_P(swv_vec3_sub_n)(PACKED(vectors), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_both(SWV_P(swv_vec3_sub)(a[i], b[i]), vectors[i], blend(i, 1, -1));
}

TEST(vec3_mul)
{
    draw_operands();
    SWV_P(swv_vec3_mul_n)(PACKED(vectors), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_both(SWV_P(swv_vec3_mul)(a[i], b[i]), vectors[i],
                    ref_mat4_point(ref_mat4_scaling(widen_vec3(a[i])), widen_vec3(b[i])));
}

TEST(vec3_scale)
{
    draw_operands();
    SWV_P(swv_vec3_scale_n)(PACKED(vectors), PACKED(a), PACKED(t), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_both(SWV_P(swv_vec3_scale)(a[i], t[i]), vectors[i], blend(i, t[i], 0));
}

TEST(vec3_cross)
{
    draw_operands();
    SWV_P(swv_vec3_cross_n)(PACKED(vectors), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_both(SWV_P(swv_vec3_cross)(a[i], b[i]), vectors[i],
                    ref_vec3_cross(widen_vec3(a[i]), widen_vec3(b[i])));
}

TEST(vec3_dot)
{
    draw_operands();
    SWV_P(swv_vec3_dot_n)(PACKED(numbers), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double expected = ref_vec3_dot(widen_vec3(a[i]), widen_vec3(b[i]));
        ASSERT_WITHIN(fabsl(SWV_P(swv_vec3_dot)(a[i], b[i]) - expected), EPSILONS(3));
        ASSERT_WITHIN(fabsl(numbers[i] - expected), EPSILONS(3));
    }
}

TEST(vec3_lerp)
{
    draw_operands();
    SWV_P(swv_vec3_lerp_n)(PACKED(vectors), PACKED(a), PACKED(b), PACKED(t), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_both(SWV_P(swv_vec3_lerp)(a[i], b[i], t[i]), vectors[i],
                    blend(i, 1.0L - t[i], t[i]));
}

TEST_LOOP(vec3_lerp_is_exact_at_its_ends, 0, 2)
{
    draw_operands();
    const real end = (real)_i;
    SWV_P(swv_vec3_lerp_n)(PACKED(vectors), PACKED(a), PACKED(b), &end, 0, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 expected = widen_vec3(_i == 0 ? a[i] : b[i]);
        ASSERT_WITHIN(vec3_error(SWV_P(swv_vec3_lerp)(a[i], b[i], end), expected), 0);
        ASSERT_WITHIN(vec3_error(vectors[i], expected), 0);
    }
}

static vec3_r random_any_length(rng *random)
{
    const long double length = rng_below(random, 4) ? 1 : random_extreme(random);
    return narrow_vec3(ref_vec3_scale(rng_vec3(random, 1), length));
}

DEFINE_FILL(any_length, vec3_r)

TEST(vec3_length_and_normalize_take_any_length)
{
    rng random = {2};
    for (size_t i = 0; i < SAMPLES; i++)
        a[i] = random_any_length(&random);
    a[0] = (vec3_r){0, REAL_MAX, 0};
    a[1] = (vec3_r){0, 0, -REAL_MIN * REAL_EPSILON};
    SWV_P(swv_vec3_length_n)(PACKED(numbers), PACKED(a), SAMPLES);
    SWV_P(swv_vec3_normalize_n)(PACKED(vectors), PACKED(a), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const long double length = ref_vec3_length(widen_vec3(a[i]));
        ASSERT_WITHIN(fabsl(SWV_P(swv_vec3_length)(a[i]) / length - 1), EPSILONS(2));
        ASSERT_WITHIN(fabsl(numbers[i] / length - 1), EPSILONS(2));
        assert_both(SWV_P(swv_vec3_normalize)(a[i]), vectors[i], blend(i, 1 / length, 0));
    }
}

TEST(zero_vector_has_no_length_and_stays_zero)
{
    const vec3_r zero = {0, 0, 0};
    SWV_P(swv_vec3_length_n)(PACKED(numbers), &zero, 0, 1);
    SWV_P(swv_vec3_normalize_n)(PACKED(vectors), &zero, 0, 1);
    ck_assert(SWV_P(swv_vec3_length)(zero) == 0 && numbers[0] == 0);
    ASSERT_WITHIN(vec3_error(SWV_P(swv_vec3_normalize)(zero), widen_vec3(zero)), 0);
    ASSERT_WITHIN(vec3_error(vectors[0], widen_vec3(zero)), 0);
}

TEST_BINARY_BATCH(vec3_add_n, vec3_r, vec3_r, fill_vec3, vec3_r, fill_vec3)
TEST_BINARY_BATCH(vec3_sub_n, vec3_r, vec3_r, fill_vec3, vec3_r, fill_vec3)
TEST_BINARY_BATCH(vec3_mul_n, vec3_r, vec3_r, fill_vec3, vec3_r, fill_vec3)
TEST_BINARY_BATCH(vec3_cross_n, vec3_r, vec3_r, fill_vec3, vec3_r, fill_vec3)
TEST_BINARY_BATCH(vec3_scale_n, vec3_r, vec3_r, fill_vec3, real, fill_real)
TEST_BINARY_BATCH(vec3_dot_n, real, vec3_r, fill_vec3, vec3_r, fill_vec3)
TEST_UNARY_BATCH(vec3_length_n, real, vec3_r, fill_any_length)
TEST_UNARY_BATCH(vec3_normalize_n, vec3_r, vec3_r, fill_any_length)
TEST_BATCH(vec3_lerp_n, vec3_r,
           ({sizeof(vec3_r), fill_vec3}, {sizeof(vec3_r), fill_vec3}, {sizeof(real), fill_real}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), BATCH_IN(call, 2), call->count))
