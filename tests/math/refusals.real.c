/* Bad input gets the status that names its cause, and the output stays as it was. */
#include "support/precision.h"
#include "support/refusal.h"

static const mat4_r IDENTITY = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};

TEST(a_result_past_the_largest_number_is_refused)
{
    const mat4_r tiny = {{[0] = REAL_MIN / 8, [5] = 1, [10] = 1, [15] = 1}};
    mat4_r out = IDENTITY;
    ASSERT_REFUSED(SWV_ERR_SINGULAR, out, SWV_P(swv_mat4_inverse)(&out, &tiny));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, out,
                   SWV_P(swv_mat4_orthographic)(&out, 0, REAL_MIN / 8, 0, 1, 1, 2, SWV_VIEW_MINUS_Z,
                                                SWV_DEPTH_ZERO_TO_ONE));
}

TEST(a_screen_position_and_its_viewport_must_be_finite)
{
    const SWV_P(swv_viewport) good = {0, 0, 640, 480}, bad = {0, 0, REAL_NAN, 480};
    const vec3_r pixel = {1, 2, 0}, nowhere = {REAL_NAN, 2, 0};
    vec3_r out = {1, 2, 3};
    ASSERT_REFUSED(
        SWV_ERR_NOT_FINITE, out,
        SWV_P(swv_mat4_unproject)(&out, &IDENTITY, nowhere, good, SWV_DEPTH_ZERO_TO_ONE));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, out,
                   SWV_P(swv_mat4_unproject)(&out, &IDENTITY, pixel, bad, SWV_DEPTH_ZERO_TO_ONE));
}

TEST(reparenting_needs_a_finite_transform)
{
    const trs_r nan_scale = {{0, 0, 0}, {0, 0, 0, 1}, {1, REAL_NAN, 1}};
    trs_r trs = SWV_P(swv_trs_identity)();
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, trs,
                   SWV_P(swv_trs_reparent)(&trs, &nan_scale, NULL, NULL, NULL));
    ASSERT_REFUSED(SWV_ERR_ARGUMENT, trs, SWV_P(swv_trs_reparent)(&trs, NULL, NULL, NULL, NULL));
    mat4_r matrix = IDENTITY;
    ASSERT_REFUSED(SWV_ERR_ARGUMENT, matrix, SWV_P(swv_mat4_reparent)(&matrix, NULL, NULL, NULL));
}
