#include "support/precision.h"
#include "support/refusal.h"

typedef SWV_P(swv_sheared_trs) sheared_r;

static ref_mat4 literal(sheared_r parts)
{
    const ref_mat4 factors[] = {widen_rigid((rigid_r){parts.translation, parts.rotation}),
                                ref_mat4_shear(widen_vec3(parts.shear)),
                                ref_mat4_scaling(widen_vec3(parts.scale))};
    return ref_mat4_product(factors, 3);
}

static swv_mirror signs_of(vec3_r scale)
{
    return (scale.x < 0) + 2 * (scale.y < 0) + 4 * (scale.z < 0);
}

/* Scales are negative and zero too. Without a zero, the parts themselves come back. */
TEST(sheared_parts_go_to_a_matrix_and_back)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const trs_r trs = random_trs(&random);
        const sheared_r parts = {trs.translation, trs.rotation, random_vec3(&random), trs.scale};
        const mat4_r m = SWV_P(swv_sheared_trs_to_mat4)(&parts);
        ASSERT_WITHIN(mat4_error(m, literal(parts)), EPSILONS(6));
        sheared_r back;
        REQUIRE(SWV_P(swv_mat4_to_sheared_trs)(&back, &m, signs_of(parts.scale)) == SWV_OK,
                "refused");
        ASSERT_WITHIN(mat4_error(m, literal(back)), EPSILONS(12));
        if (parts.scale.x * parts.scale.y * parts.scale.z == 0)
            continue;
        ASSERT_WITHIN(quat_error(back.rotation, widen_quat(parts.rotation)), EPSILONS(12));
        ASSERT_WITHIN(vec3_error(back.shear, widen_vec3(parts.shear)), EPSILONS(16));
        ASSERT_WITHIN(vec3_error(back.scale, widen_vec3(parts.scale)), EPSILONS(32));
    }
}

TEST(any_matrix_splits_at_any_scale)
{
    rng random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const ref_mat4 whole = widen_mat4(random_affine(&random));
        const long double x = random_extreme(&random), y = random_extreme(&random);
        const mat4_r m = narrow_mat4(ref_mat4_mul(whole, ref_mat4_scaling((ref_vec3){x, y, 1})));
        sheared_r parts;
        REQUIRE(SWV_P(swv_mat4_to_sheared_trs)(&parts, &m, SWV_MIRROR_NONE) == SWV_OK, "refused");
        const ref_mat4 unscaled =
            ref_mat4_mul(literal(parts), ref_mat4_scaling((ref_vec3){1 / x, 1 / y, 1}));
        ASSERT_WITHIN(ref_mat4_error(unscaled, whole), EPSILONS(16));
        REQUIRE(parts.scale.y > 0 && parts.scale.z > 0 && parts.rotation.w >= 0, "the signs");
    }
}

TEST(columns_in_one_plane_have_no_shear)
{
    const mat4_r flat = {{1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0}}, line = {{1, 2, 3, 0, 2, 4, 6, 0}},
                 bad = {{REAL_NAN}};
    sheared_r out = {0};
    ASSERT_REFUSED(SWV_ERR_SINGULAR, out, SWV_P(swv_mat4_to_sheared_trs)(&out, &flat, 0));
    ASSERT_REFUSED(SWV_ERR_SINGULAR, out, SWV_P(swv_mat4_to_sheared_trs)(&out, &line, 0));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, out, SWV_P(swv_mat4_to_sheared_trs)(&out, &bad, 0));
}
