#include "support/matrix_reference.h"
#include "support/precision.h"

enum { GENERAL, AFFINE, RIGID, LINEAR, KIND_COUNT };

static swv_status invert_linear(int form, mat4_r *out, const mat4_r *m)
{
    const mat3_r linear = SWV_P(swv_mat3_from_mat4)(m);
    mat3_r inverse = SWV_P(swv_mat3_from_mat4)(out);
    swv_status status = SWV_OK;
    if (form == SINGLE)
        status = SWV_P(swv_mat3_inverse)(&inverse, &linear);
    else if (SWV_P(swv_mat3_inverse_n)(PACKED(&inverse), PACKED(&linear), 1))
        status = SWV_ERR_SINGULAR;
    *out = SWV_P(swv_mat4_from_mat3)(&inverse, (vec3_r){0, 0, 0});
    return status;
}

/* `variant` counts through each kind in each form. A batch's failure shows as SWV_ERR_SINGULAR. */
enum { VARIANTS = KIND_COUNT * FORM_COUNT };

static swv_status invert(int variant, mat4_r *out, const mat4_r *m)
{
    static swv_status (*const single[])(mat4_r *, const mat4_r *) = {
        SWV_P(swv_mat4_inverse), SWV_P(swv_mat4_inverse_affine), SWV_P(swv_mat4_inverse_rigid)};
    static size_t (*const batch[])(mat4_r *, size_t, const mat4_r *, size_t, size_t) = {
        SWV_P(swv_mat4_inverse_n), SWV_P(swv_mat4_inverse_affine_n),
        SWV_P(swv_mat4_inverse_rigid_n)};
    const int kind = variant / FORM_COUNT, form = variant % FORM_COUNT;
    if (kind == LINEAR)
        return invert_linear(form, out, m);
    if (form == SINGLE)
        return single[kind](out, m);
    return batch[kind](PACKED(out), PACKED(m), 1) ? SWV_ERR_SINGULAR : SWV_OK;
}

static ref_mat4 random_rotation_matrix(rng *random)
{
    return ref_mat4_from_quat(rng_quat(random));
}

static ref_mat4 stretched_obliquely(rng *random, ref_vec3 scale)
{
    const ref_mat4 turn = ref_mat4_from_quat(ref_quat_from_euler((ref_vec3){0.4L, 0.7L, 1}, "xyz"));
    const ref_mat4 after = ref_mat4_from_quat(ref_quat_from_euler(rng_vec3(random, 3), "xyz"));
    return ref_mat4_product((ref_mat4[]){after, ref_mat4_scaling(scale), turn}, 3);
}

static long double largest_entry(ref_mat4 m)
{
    long double largest = 0;
    for (int i = 0; i < 16; i++)
        largest = fmaxl(largest, fabsl(m.m[i]));
    return largest;
}

TEST_LOOP(inverse_is_as_accurate_as_its_condition_allows, 0, VARIANTS)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        mat4_r m = _i / FORM_COUNT == GENERAL ? random_mat4(&random) : random_affine(&random),
               inverse = m;
        if (_i / FORM_COUNT == LINEAR)
            m.m[12] = m.m[13] = m.m[14] = 0;
        const ref_mat4 expected = ref_mat4_adjugate_inverse(widen_mat4(m));
        REQUIRE(invert(_i, &inverse, &m) == SWV_OK, "matrix %d is refused", i);
        ASSERT_WITHIN(mat4_error(inverse, expected) / largest_entry(expected), EPSILONS(16));
    }
}

/* Each axis has its own power of two, applied before or after the rotation. */
TEST_LOOP(inverse_accepts_any_scale, 0, VARIANTS)
{
    rng random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const long double size = random_extreme(&random);
        ref_vec3 scale = {size, size, size};
        if (i % 3) {
            scale.x = ldexpl(1, ilogbl(size) / 3);
            scale.y = ldexpl(1, ilogbl(random_extreme(&random)) / 3);
            scale.z = -1;
        }
        const ref_mat4 turn = stretched_obliquely(&random, (ref_vec3){1, 1, 1});
        const ref_mat4 stretch = ref_mat4_scaling(scale);
        const bool rows = i % 3 == 2;
        const mat4_r m =
            narrow_mat4(rows ? ref_mat4_mul(stretch, turn) : ref_mat4_mul(turn, stretch));
        mat4_r inverse = m;
        REQUIRE(invert(_i, &inverse, &m) == SWV_OK, "matrix %d is refused", i);
        const ref_mat4 wide = widen_mat4(inverse);
        const ref_mat4 back = rows ? ref_mat4_mul(wide, stretch) : ref_mat4_mul(stretch, wide);
        ASSERT_WITHIN(ref_mat4_error(back, ref_mat4_transpose(turn)), EPSILONS(16));
    }
}

TEST_LOOP(inverse_accepts_oblique_stretch, 0, VARIANTS)
{
    rng random = {3};
    for (int i = 0; i < 200; i++) {
        const mat4_r m = narrow_mat4(stretched_obliquely(&random, (ref_vec3){1, 1e-4L, 1e-4L}));
        mat4_r inverse = m;
        REQUIRE(invert(_i, &inverse, &m) == SWV_OK, "matrix %d is refused", i);
        ASSERT_WITHIN(
            ref_mat4_error(ref_mat4_mul(widen_mat4(m), widen_mat4(inverse)), ref_mat4_identity()),
            EPSILONS(4e4L));
    }
}

TEST_LOOP(singular_matrix_is_reported, 0, VARIANTS)
{
    static const ref_vec3 flat[] = {
        {1, 2, 0}, {0, 3, 0}, {0, 0, 0}, {1e-9L, 0, 1e-9L}, {0, 1e9L, 1e9L}};
    rng random = {4};
    for (size_t i = 0; i < 500; i++) {
        const mat4_r m = narrow_mat4(stretched_obliquely(&random, flat[i % COUNT_OF(flat)]));
        mat4_r out = SWV_P(swv_mat4_identity)();
        REQUIRE(invert(_i, &out, &m) == SWV_ERR_SINGULAR, "matrix %zu is inverted", i);
        const ref_mat4 left = _i % FORM_COUNT == SINGLE ? ref_mat4_identity() : (ref_mat4){{0}};
        ASSERT_WITHIN(ref_linear_residual(widen_mat4(out), left), 0);
    }
}

TEST_LOOP(inverse_refuses_what_is_not_finite, 0, VARIANTS)
{
    const swv_status expected = _i % FORM_COUNT == SINGLE ? SWV_ERR_NOT_FINITE : SWV_ERR_SINGULAR;
    for (int i = 0; i < (_i / FORM_COUNT == LINEAR ? 12 : 16); i++) {
        if (i % 4 == 3 && _i / FORM_COUNT != GENERAL)
            continue;
        mat4_r m = SWV_P(swv_mat4_identity)(), out = m;
        m.m[i] = REAL_NAN;
        ck_assert_int_eq(invert(_i, &out, &m), expected);
        m.m[i] = (real)INFINITY;
        ck_assert_int_eq(invert(_i, &out, &m), expected);
    }
}

TEST_LOOP(rigid_inverse_is_the_exact_transpose, SINGLE, FORM_COUNT)
{
    rng random = {5};
    for (int i = 0; i < SAMPLES; i++) {
        const ref_mat4 turn = random_rotation_matrix(&random);
        const mat4_r m =
            narrow_mat4(ref_mat4_mul(ref_mat4_translation(rng_vec3(&random, 1e6)), turn));
        mat4_r inverse = m;
        REQUIRE(invert(RIGID * FORM_COUNT + _i, &inverse, &m) == SWV_OK, "matrix %d is refused", i);
        ASSERT_WITHIN(ref_linear_residual(widen_mat4(inverse), ref_mat4_transpose(widen_mat4(m))),
                      0);
        ASSERT_WITHIN(mat4_error(inverse, ref_mat4_adjugate_inverse(widen_mat4(m))), EPSILONS(8));
    }
}

/* Column c has 2^c in the row that two bits of the choice name. Most choices are singular. */
TEST(scaled_permutations_invert_exactly_in_place)
{
    for (int choice = 0; choice < 256; choice++) {
        mat4_r m = {{0}}, inverse = {{0}};
        int rows = 0;
        for (int column = 0; column < 4; column++) {
            const int row = choice >> 2 * column & 3;
            m.m[4 * column + row] = (real)(1 << column);
            inverse.m[4 * row + column] = 1 / (real)(1 << column);
            rows |= 1 << row;
        }
        const mat4_r expected = rows == 15 ? inverse : m;
        ck_assert_int_eq(SWV_P(swv_mat4_inverse)(&m, &m), rows == 15 ? SWV_OK : SWV_ERR_SINGULAR);
        for (int i = 0; i < 16; i++)
            REQUIRE(m.m[i] == expected.m[i], "choice %d, entry %d", choice, i);
    }
}

TEST(determinant_of_4x4)
{
    rng random = {6};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r m = random_mat4(&random);
        ASSERT_WITHIN(fabsl(SWV_P(swv_mat4_determinant)(&m) - ref_mat4_determinant(widen_mat4(m))),
                      EPSILONS(8));
    }
}

static vec3_r carry_normal(int form, const mat4_r *m, vec3_r normal)
{
    if (form == SINGLE)
        return SWV_P(swv_mat4_transform_normal)(m, normal);
    SWV_P(swv_mat4_transform_normals_n)(PACKED(&normal), PACKED(&normal), 1, m);
    return normal;
}

TEST_LOOP(normal_follows_the_inverse_transpose_at_any_scale, SINGLE, FORM_COUNT)
{
    rng random = {7};
    for (int i = 0; i < SAMPLES; i++) {
        const long double size = random_extreme(&random) * rng_sign(&random);
        const mat4_r m =
            narrow_mat4(stretched_obliquely(&random, ref_vec3_scale((ref_vec3){1, 2, 3}, size)));
        const vec3_r normal = random_vec3(&random);
        const ref_vec3 along = ref_mat4_point(
            ref_mat4_transpose(ref_mat4_adjugate_inverse(widen_mat4(m))), widen_vec3(normal));
        const ref_vec3 expected = ref_vec3_scale(along, 1 / ref_vec3_length(along));
        ASSERT_WITHIN(vec3_error(carry_normal(_i, &m, normal), expected), EPSILONS(8));

        mat3_r matrix = SWV_P(swv_mat4_normal_matrix)(&m);
        if (_i == BATCHED)
            SWV_P(swv_mat4_normal_matrix_n)(PACKED(&matrix), PACKED(&m), 1);
        const vec3_r by_hand =
            SWV_P(swv_vec3_normalize)(SWV_P(swv_mat3_transform)(&matrix, normal));
        ASSERT_WITHIN(vec3_error(by_hand, expected), EPSILONS(8));
    }
}

TEST_LOOP(normal_of_a_flattened_surface, SINGLE, FORM_COUNT)
{
    const mat4_r plane = narrow_mat4(ref_mat4_scaling((ref_vec3){2, 0, 3}));
    const mat4_r line = narrow_mat4(ref_mat4_scaling((ref_vec3){2, 0, 0}));
    ASSERT_WITHIN(vec3_error(carry_normal(_i, &plane, (vec3_r){1, -1, 1}), (ref_vec3){0, -1, 0}),
                  0);
    ASSERT_WITHIN(vec3_error(carry_normal(_i, &plane, (vec3_r){1, 0, 0}), (ref_vec3){0, 0, 0}), 0);
    ASSERT_WITHIN(vec3_error(carry_normal(_i, &line, (vec3_r){1, 1, 1}), (ref_vec3){0, 0, 0}), 0);
}

TEST(polar_factors_are_those_the_matrix_was_made_of)
{
    rng random = {8};
    for (int i = 0; i < 500; i++) {
        const ref_mat4 turn = random_rotation_matrix(&random),
                       axes = random_rotation_matrix(&random);
        const ref_vec3 scale = {3, 2, i % 3 - 1};
        const ref_mat4 symmetric = ref_mat4_product(
            (ref_mat4[]){axes, ref_mat4_scaling(scale), ref_mat4_transpose(axes)}, 3);
        const mat4_r m = narrow_mat4(ref_mat4_mul(turn, symmetric));
        mat3_r rotation = SWV_P(swv_mat3_from_mat4)(&m), stretch;
        REQUIRE(SWV_P(swv_mat3_polar)(&rotation, &stretch, &rotation) == SWV_OK, "matrix %d", i);
        ASSERT_WITHIN(mat4_error(SWV_P(swv_mat4_from_mat3)(&rotation, (vec3_r){0, 0, 0}), turn),
                      EPSILONS(16));
        ASSERT_WITHIN(mat4_error(SWV_P(swv_mat4_from_mat3)(&stretch, (vec3_r){0, 0, 0}), symmetric),
                      EPSILONS(16));
    }
    mat3_r broken = {{REAL_NAN}};
    ck_assert_int_eq(SWV_P(swv_mat3_polar)(&broken, NULL, &broken), SWV_ERR_NOT_FINITE);
}

/* Rigid, scaled, singular and projective ones. */
static mat4_r random_mixed(rng *random)
{
    if (rng_below(random, 4))
        return narrow_mat4(random_rotation_matrix(random));
    return rng_below(random, 2) ? narrow_mat4(widen_trs(random_trs(random))) : random_mat4(random);
}

static mat3_r random_mixed_linear(rng *random)
{
    const mat4_r m = random_mixed(random);
    return SWV_P(swv_mat3_from_mat4)(&m);
}

DEFINE_FILL(mixed, mat4_r)
DEFINE_FILL(mixed_linear, mat3_r)

TEST(batch_counts_its_singular_items)
{
    mat4_r m[BATCH_MAX_COUNT];
    for (int i = 0; i < BATCH_MAX_COUNT; i++)
        m[i] = narrow_mat4(ref_mat4_scaling((ref_vec3){1, i % 3, 1}));
    for (size_t count = 0; count <= BATCH_MAX_COUNT; count++)
        ck_assert_uint_eq(SWV_P(swv_mat4_inverse_n)(PACKED(m), PACKED(m), count), (count + 2) / 3);
}

static const mat4_r SHEARED = {{1, 2, 3, 0, -1, 4, 0, 0, 2, 2, -5, 0, 7, 8, 9, 1}};

TEST_UNARY_BATCH(mat3_inverse_n, mat3_r, mat3_r, fill_mixed_linear)
TEST_UNARY_BATCH(mat4_inverse_n, mat4_r, mat4_r, fill_mixed)
TEST_UNARY_BATCH(mat4_inverse_affine_n, mat4_r, mat4_r, fill_mixed)
TEST_UNARY_BATCH(mat4_inverse_rigid_n, mat4_r, mat4_r, fill_mixed)
TEST_UNARY_BATCH(mat4_normal_matrix_n, mat3_r, mat4_r, fill_mixed)
TEST_UNARY_BATCH_WITH(mat4_transform_normals_n, vec3_r, vec3_r, fill_vec3, &SHEARED)
