#include "support/precision.h"

static mat4_r a[SAMPLES], b[SAMPLES], results[SAMPLES];

static void draw_operands(void)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        a[i] = random_mat4(&random);
        b[i] = random_mat4(&random);
    }
}

static mat3_r random_mat3(rng *random)
{
    mat3_r m;
    for (int i = 0; i < 9; i++)
        m.m[i] = random_real(random);
    return m;
}

DEFINE_FILL(mat3, mat3_r)

static ref_mat4 widen_mat3(mat3_r m)
{
    ref_mat4 wide = ref_mat4_identity();
    for (int i = 0; i < 9; i++)
        wide.m[4 * (i / 3) + i % 3] = m.m[i];
    return wide;
}

TEST(identity_matrices)
{
    ASSERT_WITHIN(ref_mat4_error(widen_mat3(SWV_P(swv_mat3_identity)()), ref_mat4_identity()), 0);
    ASSERT_WITHIN(mat4_error(SWV_P(swv_mat4_identity)(), ref_mat4_identity()), 0);
}

TEST(affine_matrix_splits_and_joins)
{
    rng random = {2};
    const mat3_r linear = random_mat3(&random);
    const vec3_r offset = random_vec3(&random);
    const mat4_r m = SWV_P(swv_mat4_from_mat3)(&linear, offset);
    ASSERT_WITHIN(
        mat4_error(m, ref_mat4_mul(ref_mat4_translation(widen_vec3(offset)), widen_mat3(linear))),
        0);
    ASSERT_WITHIN(ref_mat4_error(widen_mat3(SWV_P(swv_mat3_from_mat4)(&m)), widen_mat3(linear)), 0);
    ASSERT_WITHIN(vec3_error(SWV_P(swv_mat4_translation)(&m), widen_vec3(offset)), 0);
}

/* The rule of Sarrus. */
static long double determinant(mat3_r m)
{
    long double sum = 0;
    for (int k = 0; k < 3; k++) {
        const long double first = m.m[k];
        sum += first * m.m[3 + (k + 1) % 3] * m.m[6 + (k + 2) % 3];
        sum -= first * m.m[3 + (k + 2) % 3] * m.m[6 + (k + 1) % 3];
    }
    return sum;
}

TEST(mat3_transpose_transform_and_determinant)
{
    rng random = {3};
    for (size_t i = 0; i < SAMPLES; i++) {
        const mat3_r m = random_mat3(&random);
        const vec3_r v = random_vec3(&random);
        const ref_mat4 wide = widen_mat3(m);
        ASSERT_WITHIN(
            ref_mat4_error(widen_mat3(SWV_P(swv_mat3_transpose)(&m)), ref_mat4_transpose(wide)), 0);
        ASSERT_WITHIN(
            vec3_error(SWV_P(swv_mat3_transform)(&m, v), ref_mat4_point(wide, widen_vec3(v))),
            EPSILONS(3));
        ASSERT_WITHIN(fabsl(SWV_P(swv_mat3_determinant)(&m) - determinant(m)), EPSILONS(4));
    }
}

TEST(mat3_mul)
{
    static mat3_r factors[SAMPLES + 1];
    static mat3_r products[SAMPLES];
    rng random = {4};
    for (size_t i = 0; i < COUNT_OF(factors); i++)
        factors[i] = random_mat3(&random);
    SWV_P(swv_mat3_mul_n)(PACKED(products), PACKED(factors), PACKED(&factors[1]), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_mat4 expected = ref_mat4_mul(widen_mat3(factors[i]), widen_mat3(factors[i + 1]));
        const mat3_r single = SWV_P(swv_mat3_mul)(&factors[i], &factors[i + 1]);
        ASSERT_WITHIN(ref_mat4_error(widen_mat3(single), expected), EPSILONS(2));
        ASSERT_WITHIN(ref_mat4_error(widen_mat3(products[i]), expected), EPSILONS(2));
    }
}

TEST(mat4_transpose)
{
    draw_operands();
    SWV_P(swv_mat4_transpose_n)(PACKED(results), PACKED(a), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_mat4 expected = ref_mat4_transpose(widen_mat4(a[i]));
        ASSERT_WITHIN(mat4_error(SWV_P(swv_mat4_transpose)(&a[i]), expected), 0);
        ASSERT_WITHIN(mat4_error(results[i], expected), 0);
    }
}

TEST(mat4_mul)
{
    draw_operands();
    SWV_P(swv_mat4_mul_n)(PACKED(results), PACKED(a), PACKED(b), SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_mat4 expected = ref_mat4_mul(widen_mat4(a[i]), widen_mat4(b[i]));
        ASSERT_WITHIN(mat4_error(SWV_P(swv_mat4_mul)(&a[i], &b[i]), expected), EPSILONS(3));
        ASSERT_WITHIN(mat4_error(results[i], expected), EPSILONS(3));
    }
}

TEST(mat4_mul_needs_only_scalar_alignment)
{
    struct {
        _Alignas(32) real before;
        mat4_r m;
    } shifted = {0, random_mat4(&(rng){5})};
    const ref_mat4 wide = widen_mat4(shifted.m);
    shifted.m = SWV_P(swv_mat4_mul)(&shifted.m, &shifted.m);
    ASSERT_WITHIN(mat4_error(shifted.m, ref_mat4_mul(wide, wide)), EPSILONS(3));
}

TEST(mat4_transforms_points_and_directions)
{
    static vec3_r vectors[SAMPLES];
    static vec3_r points[SAMPLES];
    static vec3_r directions[SAMPLES];
    rng random = {6};
    const mat4_r m = random_mat4(&random); /* its bottom row must be ignored */
    for (size_t i = 0; i < SAMPLES; i++)
        vectors[i] = random_vec3(&random);
    SWV_P(swv_mat4_transform_points_n)(PACKED(points), PACKED(vectors), SAMPLES, &m);
    SWV_P(swv_mat4_transform_directions_n)(PACKED(directions), PACKED(vectors), SAMPLES, &m);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 point = ref_mat4_point(widen_mat4(m), widen_vec3(vectors[i]));
        const ref_vec3 direction = ref_vec3_add(point, (ref_vec3){-m.m[12], -m.m[13], -m.m[14]});
        ASSERT_WITHIN(vec3_error(SWV_P(swv_mat4_transform_point)(&m, vectors[i]), point),
                      EPSILONS(4));
        ASSERT_WITHIN(vec3_error(points[i], point), EPSILONS(4));
        ASSERT_WITHIN(vec3_error(SWV_P(swv_mat4_transform_direction)(&m, vectors[i]), direction),
                      EPSILONS(4));
        ASSERT_WITHIN(vec3_error(directions[i], direction), EPSILONS(4));
    }
}

TEST_BINARY_BATCH(mat3_mul_n, mat3_r, mat3_r, fill_mat3, mat3_r, fill_mat3)
TEST_BINARY_BATCH(mat4_mul_n, mat4_r, mat4_r, fill_mat4, mat4_r, fill_mat4)
TEST_UNARY_BATCH(mat4_transpose_n, mat4_r, mat4_r, fill_mat4)

static const mat4_r some_affine = {{2, -3, 5, 0, 7, 11, -13, 0, 17, 19, 23, 0, -29, 31, 37, 1}};

TEST_UNARY_BATCH_WITH(mat4_transform_points_n, vec3_r, vec3_r, fill_vec3, &some_affine)
TEST_UNARY_BATCH_WITH(mat4_transform_directions_n, vec3_r, vec3_r, fill_vec3, &some_affine)
