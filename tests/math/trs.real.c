#include "support/guarded.h"
#include "support/precision.h"

static trs_r parts[SAMPLES];
static mat4_r matrices[SAMPLES];
static real residuals[SAMPLES];

static void compose(int form, size_t count)
{
    if (form == BATCHED)
        SWV_P(swv_trs_to_mat4_n)(PACKED(matrices), PACKED(parts), count);
    else
        for (size_t i = 0; i < count; i++)
            matrices[i] = SWV_P(swv_trs_to_mat4)(&parts[i]);
}

static void decompose(int form, size_t count, swv_mirror mirror)
{
    if (form == BATCHED)
        SWV_P(swv_mat4_to_trs_n)(PACKED(parts), PACKED(matrices), count, mirror, residuals);
    else
        for (size_t i = 0; i < count; i++)
            parts[i] = SWV_P(swv_mat4_to_trs)(&matrices[i], mirror, &residuals[i]);
}

TEST(trs_identity)
{
    ASSERT_WITHIN(ref_mat4_error(widen_trs(SWV_P(swv_trs_identity)()), ref_mat4_identity()), 0);
}

TEST_LOOP(trs_gives_the_product_of_three_matrices, SINGLE, FORM_COUNT)
{
    rng random = {1};
    for (size_t i = 0; i < SAMPLES; i++) {
        parts[i] = random_trs(&random);
        if (i % 3 == 0)
            parts[i].rotation = scaled_quat(rng_quat(&random), 1.5L);
    }
    compose(_i, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        ASSERT_WITHIN(mat4_error(matrices[i], widen_trs(parts[i])), EPSILONS(4));
}

TEST_LOOP(trs_takes_a_quaternion_of_any_length, SINGLE, FORM_COUNT)
{
    rng random = {2};
    for (size_t i = 0; i < SAMPLES; i++) {
        parts[i] = random_trs(&random);
        parts[i].rotation = scaled_quat(widen_quat(parts[i].rotation), random_extreme(&random));
    }
    parts[0].rotation = (quat_r){0, 0, 0, 0};
    compose(_i, SAMPLES);
    parts[0].rotation.w = 1;
    for (size_t i = 0; i < SAMPLES; i++)
        ASSERT_WITHIN(mat4_error(matrices[i], widen_trs(parts[i])), EPSILONS(4));
}

TEST_LOOP(trs_of_right_angles_is_exact, SINGLE, FORM_COUNT)
{
    for (int i = 0; i < RIGHT_ANGLE_TRIPLES; i++)
        parts[i] = (trs_r){{1, 2, 3},
                           SWV_P(swv_quat_from_euler_deg)(right_angle_triple(i), SWV_EXTRINSIC_XYZ),
                           {3, -7, 100}};
    compose(_i, RIGHT_ANGLE_TRIPLES);
    for (size_t i = 0; i < RIGHT_ANGLE_TRIPLES; i++)
        ASSERT_WITHIN(mat4_error(matrices[i], ref_mat4_round(widen_trs(parts[i]))), 0);
}

static void assert_rebuilds(size_t i)
{
    ASSERT_WITHIN(mat4_error(matrices[i], widen_trs(parts[i])), EPSILONS(8));
    ASSERT_WITHIN(unit_error(parts[i].rotation), EPSILONS(4));
    ASSERT_WITHIN(residuals[i], EPSILONS(8));
    REQUIRE(parts[i].rotation.w >= 0, "item %zu has a negative w", i);
}

/* With up to three scales zero or negative. */
TEST_LOOP(parts_of_a_matrix_rebuild_it, SINGLE, FORM_COUNT)
{
    rng random = {3};
    for (size_t i = 0; i < SAMPLES; i++)
        matrices[i] = narrow_mat4(widen_trs(random_trs(&random)));
    matrices[0] = (mat4_r){{[15] = 1}};
    decompose(_i, SAMPLES, SWV_MIRROR_NONE);
    for (size_t i = 0; i < SAMPLES; i++)
        assert_rebuilds(i);
    ASSERT_WITHIN(quat_distance(parts[0].rotation, (ref_quat){0, 0, 0, 1}), 0);
}

static void assert_recovers(int form, swv_mirror mirror, ref_quat rotation, ref_vec3 scale)
{
    matrices[0] = narrow_mat4(ref_mat4_from_trs((ref_vec3){1, 2, 3}, rotation, scale));
    decompose(form, 1, mirror);
    ASSERT_WITHIN(vec3_error(parts[0].translation, (ref_vec3){1, 2, 3}), 0);
    ASSERT_WITHIN(quat_error(parts[0].rotation, rotation), ROTATION_BOUND);
    ASSERT_WITHIN(vec3_error(parts[0].scale, scale) / ref_vec3_length(scale), EPSILONS(4));
    ASSERT_WITHIN(residuals[0], EPSILONS(8));
}

TEST_LOOP(mirror_hint_picks_the_negative_scales, SINGLE, FORM_COUNT)
{
    rng random = {4};
    for (swv_mirror mirror = 0; mirror < 8; mirror++) {
        const ref_vec3 scale = {mirror & SWV_MIRROR_X ? -2 : 2, mirror & SWV_MIRROR_Y ? -3 : 3,
                                mirror & SWV_MIRROR_Z ? -4 : 4};
        for (int i = 0; i < 50; i++)
            assert_recovers(_i, mirror, rng_quat(&random), scale);
    }
}

TEST_LOOP(hint_that_cannot_fit_is_ignored, SINGLE, FORM_COUNT)
{
    rng random = {5};
    assert_recovers(_i, SWV_MIRROR_NONE, rng_quat(&random), (ref_vec3){-2, 3, 4});
    assert_recovers(_i, SWV_MIRROR_Y | SWV_MIRROR_Z, rng_quat(&random), (ref_vec3){-2, 3, 4});
    assert_recovers(_i, SWV_MIRROR_Z, rng_quat(&random), (ref_vec3){2, 3, 4});
}

TEST_LOOP(rotation_survives_extreme_and_zero_scale, SINGLE, FORM_COUNT)
{
    static const ref_vec3 shapes[] = {{1, 1, 1}, {0, 2, 3},     {2, 0, 3},
                                      {2, 3, 0}, {1e-4L, 1, 2}, {1, 1e-4L, 1e-4L}};
    rng random = {6};
    for (size_t i = 0; i < 600; i++) {
        const long double size = i % 5 ? 1 : sqrtl(random_extreme(&random));
        assert_recovers(_i, SWV_MIRROR_NONE, rng_quat(&random),
                        ref_vec3_scale(shapes[i % COUNT_OF(shapes)], size));
    }
    for (size_t i = 0; i < 100; i++) {
        const long double size = random_extreme(&random);
        assert_recovers(_i, SWV_MIRROR_NONE, rng_quat(&random), (ref_vec3){size, size, size});
    }
}

static long double frobenius_distance(ref_mat4 a, ref_mat4 b)
{
    long double sum = 0;
    for (int i = 0; i < 12; i++)
        sum += (a.m[i] - b.m[i]) * (a.m[i] - b.m[i]);
    return sqrtl(sum);
}

/* R * (V * S * V^T) has the polar factor R by construction. */
TEST_LOOP(shear_gives_the_polar_rotation_and_is_reported, SINGLE, FORM_COUNT)
{
    rng random = {7};
    for (size_t i = 0; i < 500; i++) {
        const ref_quat rotation = rng_quat(&random);
        const ref_mat4 axes = ref_mat4_from_quat(rng_quat(&random));
        const ref_vec3 stretch = ref_vec3_add((ref_vec3){2, 2, 2}, rng_vec3(&random, 1.5));
        const ref_mat4 symmetric = ref_mat4_product(
            (ref_mat4[]){axes, ref_mat4_scaling(stretch), ref_mat4_transpose(axes)}, 3);
        const ref_vec3 diagonal = {symmetric.m[0], symmetric.m[5], symmetric.m[10]};
        const long double residual =
            frobenius_distance(symmetric, ref_mat4_scaling(diagonal)) / ref_vec3_length(stretch);

        matrices[0] = narrow_mat4(ref_mat4_mul(ref_mat4_from_quat(rotation), symmetric));
        decompose(_i, 1, SWV_MIRROR_NONE);
        ASSERT_WITHIN(quat_error(parts[0].rotation, rotation), EPSILONS(16));
        ASSERT_WITHIN(vec3_error(parts[0].scale, diagonal) / ref_vec3_length(stretch), EPSILONS(8));
        ASSERT_WITHIN(fabsl(residuals[0] - residual), EPSILONS(8));
    }
}

TEST_LOOP(residual_is_the_true_one_for_singular_matrices_too, SINGLE, FORM_COUNT)
{
    rng random = {8};
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_vec3 flatten = {1, i % 2, i % 3};
        matrices[i] = narrow_mat4(
            ref_mat4_mul(ref_mat4_scaling(flatten), widen_mat4(random_affine(&random))));
    }
    decompose(_i, SAMPLES, SWV_MIRROR_NONE);
    for (size_t i = 0; i < SAMPLES; i++) {
        const ref_mat4 m = widen_mat4(matrices[i]);
        const long double residual =
            frobenius_distance(m, widen_trs(parts[i])) / frobenius_distance(m, (ref_mat4){{0}});
        ASSERT_WITHIN(fabsl(residuals[i] - residual), EPSILONS(8));
        ASSERT_WITHIN(unit_error(parts[i].rotation), EPSILONS(4));
    }
}

TEST(batch_writes_one_packed_residual_for_each_item)
{
    rng random = {9};
    for (size_t count = 0; count <= BATCH_MAX_COUNT; count++) {
        const guarded memory = guarded_create(count * sizeof(real), 1);
        real *written = guarded_tail(&memory, count * sizeof(real));
        for (size_t i = 0; i < count; i++)
            matrices[i] = random_affine(&random);
        SWV_P(swv_mat4_to_trs_n)(PACKED(parts), PACKED(matrices), count, SWV_MIRROR_NONE, written);
        decompose(SINGLE, count, SWV_MIRROR_NONE);
        for (size_t i = 0; i < count; i++)
            ASSERT_WITHIN(fabsl(written[i] - residuals[i]), EPSILONS(8));
        guarded_destroy(&memory);
    }
}

static mat4_r random_sometimes_sheared(rng *random)
{
    return rng_below(random, 8) ? narrow_mat4(widen_trs(random_trs(random)))
                                : random_affine(random);
}

DEFINE_FILL(sometimes_sheared, mat4_r)

TEST_UNARY_BATCH(trs_to_mat4_n, mat4_r, trs_r, fill_trs)
TEST_UNARY_BATCH_WITH(mat4_to_trs_n, trs_r, mat4_r, fill_sometimes_sheared, SWV_MIRROR_Y, NULL)

TEST(a_batch_large_enough_to_prefetch_gives_the_same_matrices)
{
    enum { LARGE = 20003 };
    static trs_r many[LARGE];
    static mat4_r results[LARGE];
    rng random = {7};
    for (size_t i = 0; i < LARGE; i++)
        many[i] = random_trs(&random);
    SWV_P(swv_trs_to_mat4_n)(PACKED(results), PACKED(many), LARGE);
    for (size_t first = 0; first < LARGE; first += SAMPLES) {
        const size_t count = LARGE - first < SAMPLES ? LARGE - first : SAMPLES;
        SWV_P(swv_trs_to_mat4_n)(PACKED(matrices), many + first, sizeof *many, count);
        ck_assert_mem_eq(matrices, results + first, count * sizeof *results);
    }
}
