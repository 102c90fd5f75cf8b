/* Nothing changes on the way from a value to itself. */
#include "support/precision.h"
#include "support/same_bytes.h"

#define ASSERT_SAME(result, original)                                                              \
    REQUIRE(same_bytes(&(result), &(original), sizeof(original)), #original " has changed")

/* `a` is how the single call takes the value. */
#define ASSERT_KEPT(name, value, a, t)                                                             \
    do {                                                                                           \
        __typeof__(value) single = SWV_P(swv_##name)(a, a, t), batched[3];                         \
        SWV_P(swv_##name##_n)(PACKED(batched), &(value), 0, &(value), 0, &(t), 0, 3);              \
        ASSERT_SAME(single, value);                                                                \
        ASSERT_SAME(batched[2], value);                                                            \
    } while (0)

/* With no zero, whose sign is free. */
static trs_r draw(rng *random)
{
    const quat_r q = SWV_P(swv_quat_from_rotation_vector)(narrow_vec3(rng_vec3(random, 3)));
    return (trs_r){narrow_vec3(rng_vec3(random, 1000)), q, random_vec3(random)};
}

TEST(a_blend_of_equal_values_is_that_value)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        trs_r trs = draw(&random);
        rigid_r rigid = {trs.translation, trs.rotation};
        SWV_P(swv_dual_quat) dq = SWV_P(swv_dual_quat_from_parts)(trs.rotation, trs.translation);
        const real t = (real)rng_uniform(&random, i % 2 ? 0 : -2, i % 2 ? 1 : 3);
        ASSERT_KEPT(vec3_lerp, trs.scale, trs.scale, t);
        ASSERT_KEPT(quat_slerp, trs.rotation, trs.rotation, t);
        ASSERT_KEPT(quat_nlerp, trs.rotation, trs.rotation, t);
        ASSERT_KEPT(quat_rotate_towards, trs.rotation, trs.rotation, t);
        ASSERT_KEPT(trs_interpolate, trs, &trs, t);
        ASSERT_KEPT(rigid_interpolate, rigid, &rigid, t);
        ASSERT_KEPT(rigid_screw, rigid, &rigid, t);
        ASSERT_KEPT(dual_quat_nlerp, dq, dq, t);
    }
}

TEST(equal_keys_and_layers_hold_still)
{
    rng random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const trs_r trs = draw(&random), keys[] = {trs, trs, trs};
        const real times[] = {0, 1, 3}, t = (real)rng_uniform(&random, 0, 1);
        trs_r played = trs;
        SWV_P(swv_sampler_evaluate)
        (&played.scale.x,
         &(SWV_P(swv_sampler)){times, &keys->scale.x, sizeof trs, 3, SWV_TRACK_SCALE,
                               SWV_INTERPOLATION_LINEAR},
         t);
        SWV_P(swv_sampler_evaluate)
        (&played.rotation.x,
         &(SWV_P(swv_sampler)){times, &keys->rotation.x, sizeof trs, 3, SWV_TRACK_ROTATION,
                               SWV_INTERPOLATION_LINEAR},
         t);
        ASSERT_SAME(played, trs);
        played.rotation = SWV_P(swv_quat_spline)(
            times, (quat_r[]){trs.rotation, trs.rotation, trs.rotation}, 3, 3 * t);
        played.translation =
            SWV_P(swv_layer_blend)(trs.translation, trs.translation, t, SWV_LAYER_PASSTHROUGH);
        played.scale = SWV_P(swv_layer_blend_scale)(trs.scale, trs.scale, t, SWV_LAYER_PASSTHROUGH);
        ASSERT_SAME(played, trs);
        played.translation = SWV_P(swv_layer_blend_euler_deg)(
            trs.translation, trs.translation, t, SWV_LAYER_PASSTHROUGH, SWV_EXTRINSIC_XYZ);
        ASSERT_SAME(played, trs);
    }
}
