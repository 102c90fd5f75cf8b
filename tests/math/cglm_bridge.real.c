/* The bridge, with cglm's own arithmetic as a cross-check of the conventions that it relies on. */
#include "support/precision.h"

#include <swivel/cglm.h>

#include <cglm/affine.h>
#include <cglm/quat.h>

#define FLOAT_EPSILONS(count) ((count) * (long double)FLT_EPSILON)

TEST(cglm_rotates_as_the_reference_does)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const quat_r a = random_quat(&random), b = random_quat(&random);
        const vec3_r v = random_vec3(&random);
        versor their_a, their_b, product;
        vec3 their_v, rotated;
        SWV_P(swv_quat_to_cglm)(their_a, a);
        SWV_P(swv_quat_to_cglm)(their_b, b);
        SWV_P(swv_vec3_to_cglm)(their_v, v);
        glm_quat_mul(their_a, their_b, product);
        glm_quat_rotatev(their_a, their_v, rotated);
        ASSERT_WITHIN(quat_distance(SWV_P(swv_quat_from_cglm)(product),
                                    ref_quat_mul(widen_quat(a), widen_quat(b))),
                      FLOAT_EPSILONS(4));
        ASSERT_WITHIN(vec3_error(SWV_P(swv_vec3_from_cglm)(rotated),
                                 widen_vec3(SWV_P(swv_quat_rotate)(a, v))),
                      FLOAT_EPSILONS(16));
    }
}

TEST(cglm_matrices_have_the_same_columns)
{
    mat4 theirs;
    glm_translate_make(theirs, (vec3){1, 2, 3});
    theirs[1][0] = 5;
    const mat4_r ours = SWV_P(swv_mat4_from_cglm)(theirs);
    ASSERT_WITHIN(
        vec3_error(SWV_P(swv_mat4_transform_point)(&ours, (vec3_r){0, 1, 0}), (ref_vec3){6, 3, 3}),
        0);

    mat4 back;
    SWV_P(swv_mat4_to_cglm)(back, &ours);
    ck_assert_mem_eq(back, theirs, sizeof back);

    mat3 their_linear, linear_back;
    glm_mat4_pick3(theirs, their_linear);
    const mat3_r linear = SWV_P(swv_mat3_from_cglm)(their_linear);
    ASSERT_WITHIN(
        vec3_error(SWV_P(swv_mat3_transform)(&linear, (vec3_r){0, 1, 0}), (ref_vec3){5, 1, 0}), 0);
    SWV_P(swv_mat3_to_cglm)(linear_back, &linear);
    ck_assert_mem_eq(linear_back, their_linear, sizeof linear_back);
}
