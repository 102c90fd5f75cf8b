/* Worked cases of decomposition and of strided batches. */
#include "support/guarded.h"
#include "support/matrix_reference.h"
#include "support/precision.h"

#include <string.h>

static mat4_r turned_and_scaled(ref_vec3 scale)
{
    return narrow_mat4(ref_mat4_from_trs((ref_vec3){0, 0, 0}, ref_turn_z(30), scale));
}

static void assert_splits(mat4_r m, swv_mirror hint, ref_vec3 scale, long double expected_residual)
{
    real residual = -1;
    const trs_r trs = SWV_P(swv_mat4_to_trs)(&m, hint, &residual);
    ASSERT_WITHIN(quat_distance(trs.rotation, ref_turn_z(30)), EPSILONS(4));
    ASSERT_WITHIN(vec3_error(trs.scale, scale) / ref_vec3_length(scale), EPSILONS(4));
    ASSERT_WITHIN(fabsl(residual - expected_residual), EPSILONS(4));
    ck_assert(SWV_P(swv_mat4_determines_rotation)(&m));
}

TEST(c5_shear_is_reported)
{
    const ref_mat4 m =
        ref_mat4_mul(ref_mat4_scaling((ref_vec3){2, 1, 1}), ref_mat4_from_quat(ref_turn_z(30)));
    assert_splits(narrow_mat4(m), SWV_MIRROR_NONE, (ref_vec3){1.75L, 1.25L, 1}, 0.25L);
}

TEST(c6_mirror_hint)
{
    assert_splits(turned_and_scaled((ref_vec3){2, 3, -4}), SWV_MIRROR_Z, (ref_vec3){2, 3, -4}, 0);
}

TEST(c7_zero_and_small_scale)
{
    static const ref_vec3 scales[] = {{2, 0, 3}, {0.001L, 0.001L, 0.001L}};
    for (size_t i = 0; i < COUNT_OF(scales); i++)
        assert_splits(turned_and_scaled(scales[i]), SWV_MIRROR_NONE, scales[i], 0);

    const mat4_r zero = turned_and_scaled((ref_vec3){0, 0, 0});
    const trs_r trs = SWV_P(swv_mat4_to_trs)(&zero, SWV_MIRROR_NONE, NULL);
    ASSERT_WITHIN(vec3_error(trs.scale, (ref_vec3){0, 0, 0}), 0);
    ASSERT_WITHIN(quat_distance(trs.rotation, (ref_quat){0, 0, 0, 1}), 0);
    ck_assert(!SWV_P(swv_mat4_determines_rotation)(&zero));
}

TEST(a_line_determines_no_rotation)
{
    const mat4_r one_column = turned_and_scaled((ref_vec3){0, 5, 0});
    const mat4_r parallel = {{1, 2, 3, 0, 2, 4, 6, 0, -3, -6, -9, 0, 0, 0, 0, 1}};
    ck_assert(!SWV_P(swv_mat4_determines_rotation)(&one_column));
    ck_assert(!SWV_P(swv_mat4_determines_rotation)(&parallel));
}

TEST(rotation_survives_scales_at_both_ends_of_the_range)
{
    const long double huge = REAL_PICK(1e30L, 1e250L);
    const ref_vec3 scale = {1 / huge, 1 / huge, huge};
    assert_splits(turned_and_scaled(scale), SWV_MIRROR_NONE, scale, 0);
}

/* In float, the points are 20 bytes apart, from 4 bytes past a 32-byte boundary. */
TEST(c23_strided_unaligned_batch_in_place)
{
    const real before[] = {1, 2, 3, -1, -2, 4, 5, 6, -3, -4, 7, 8, 9};
    const real after[] = {8, 21, 33, -1, -2, 5, 24, 36, -3, -4, 2, 27, 39};
    const trs_r move = {{10, 20, 30},
                        SWV_P(swv_quat_from_euler_deg)((vec3_r){0, 0, 90}, SWV_EXTRINSIC_XYZ),
                        {1, 1, 1}};
    const guarded memory = guarded_create(sizeof before, 1);
    real *const places[] = {(real *)memory.first + 1, guarded_tail(&memory, sizeof before)};
    for (size_t k = 0; k < COUNT_OF(places); k++) {
        vec3_r *points = memcpy(places[k], before, sizeof before);
        SWV_P(swv_trs_transform_points_n)
        (points, 5 * sizeof(real), points, 5 * sizeof(real), 3, &move);
        for (size_t i = 0; i < COUNT_OF(after); i++)
            ck_assert(places[k][i] == after[i]);
    }
    guarded_destroy(&memory);
}
