/* The way back through a TRS of uneven scale. */
#include "support/matrix_reference.h"
#include "support/precision.h"
#include "support/refusal.h"

/* Far from the origin, with scales from 1/2 to 2 of either sign. */
static trs_r random_far(rng *random)
{
    trs_r trs = {.rotation = random_quat(random)};
    trs.translation = narrow_vec3(rng_vec3(random, 1000));
    trs.scale.x = (real)rng_magnitude(random, -1, 1);
    trs.scale.y = (real)rng_magnitude(random, -1, 1);
    trs.scale.z = (real)rng_magnitude(random, -1, 1);
    return trs;
}

TEST_LOOP(an_inverse_takes_the_objects_origin_to_zero, 0, FORM_COUNT)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const trs_r slanted = {{1000, 0, 0}, narrow_quat(ref_turn_z(45)), {(real)1.1, 1, 1}};
        const trs_r trs = i == 0 ? slanted : random_far(&random);
        trs_r inverse;
        REQUIRE(_i == SINGLE
                    ? SWV_P(swv_trs_inverse)(&inverse, &trs, NULL) == SWV_OK
                    : SWV_P(swv_trs_inverse_n)(PACKED(&inverse), PACKED(&trs), 1, NULL) == 0,
                "refused");
        ASSERT_WITHIN(
            ref_vec3_length(ref_mat4_point(widen_trs(inverse), widen_vec3(trs.translation))) / 1000,
            EPSILONS(8));
    }
}

TEST_LOOP(a_point_comes_back_with_all_its_digits, 0, FORM_COUNT)
{
    rng random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        trs_r trs = random_far(&random);
        const vec3_r point = SWV_P(swv_vec3_add)(trs.translation, random_vec3(&random));
        vec3_r back;
        REQUIRE((_i == SINGLE ? SWV_P(swv_trs_untransform_point)(&back, &trs, point)
                              : SWV_P(swv_trs_untransform_points_n)(PACKED(&back), PACKED(&point),
                                                                    1, &trs)) == SWV_OK,
                "refused");
        const ref_vec3 offset =
            ref_vec3_add(widen_vec3(point), ref_vec3_scale(widen_vec3(trs.translation), -1));
        trs.translation = (vec3_r){0, 0, 0};
        ASSERT_WITHIN(
            vec3_error(back, ref_mat4_point(ref_mat4_adjugate_inverse(widen_trs(trs)), offset)),
            EPSILONS(8));
    }
}

TEST(no_point_comes_back_through_a_zero_scale)
{
    const trs_r flat = {.rotation.w = 1, .scale = {1, 0, 1}},
                bad = {.rotation.w = REAL_NAN, .scale = {1, 1, 1}};
    vec3_r point = {1, 2, 3};
    ASSERT_REFUSED(SWV_ERR_SINGULAR, point, SWV_P(swv_trs_untransform_point)(&point, &flat, point));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, point,
                   SWV_P(swv_trs_untransform_points_n)(PACKED(&point), PACKED(&point), 1, &bad));
}

static const trs_r STRETCHED = {{1, 2, 3}, {1, 2, 3, 4}, {2, -3, 5}};

TEST_UNARY_BATCH_WITH(trs_untransform_points_n, vec3_r, vec3_r, fill_vec3, &STRETCHED)
