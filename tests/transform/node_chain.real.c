/* Node operations on a plain TRS and on a pivot chain. */
#include "transform/node_support.h"

typedef SWV_P(swv_pivot_chain) chain_r;

/* Angles of up to two turns, in degrees, round to 8 epsilon of a radian each. */
#define CHAIN_BOUND EPSILONS(128)

static chain_r full_chain(rng *random)
{
    chain_r chain;
    vec3_r *const offsets[] = {&chain.translation, &chain.rotation_offset, &chain.rotation_pivot,
                               &chain.scaling_offset, &chain.scaling_pivot};
    vec3_r *const turns[] = {&chain.pre_rotation_deg, &chain.rotation_deg,
                             &chain.post_rotation_deg};
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        *offsets[i] = random_vec3(random);
    for (size_t i = 0; i < COUNT_OF(turns); i++)
        *turns[i] = random_degrees(random);
    chain.scaling = random_triple(random, rng_scale);
    chain.order = (swv_euler_order)rng_below(random, ORDER_COUNT);
    return chain;
}

static ref_mat4 chain_world(const chain_r *chain, const mat4_r *parent)
{
    return under(parent, widen_mat4(SWV_P(swv_pivot_chain_to_mat4)(chain)));
}

static ref_vec3 world_pivot(const chain_r *chain, const mat4_r *parent)
{
    const ref_vec3 offset =
        ref_vec3_add(widen_vec3(chain->rotation_offset), widen_vec3(chain->rotation_pivot));
    return ref_mat4_point(widen_mat4(*parent),
                          ref_vec3_add(widen_vec3(chain->translation), offset));
}

TEST_LOOP(trs_and_chain_translate_in_either_space, SWV_SPACE_LOCAL, SWV_SPACE_WORLD + 1)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = random_parent(&random, false);
        chain_r chain = full_chain(&random);
        trs_r trs = SWV_P(swv_pivot_chain_to_trs)(&chain);
        const vec3_r axis = random_vec3(&random);
        const ref_mat4 start = chain_world(&chain, &parent);
        const ref_mat4 shift = ref_mat4_translation(ref_vec3_scale(widen_vec3(axis), 2));
        const ref_mat4 wanted =
            _i == SWV_SPACE_WORLD ? ref_mat4_mul(shift, start) : ref_mat4_mul(start, shift);
        REQUIRE_OK(SWV_P(swv_pivot_chain_translate)(&chain, &parent, axis, 2, _i));
        REQUIRE_OK(SWV_P(swv_trs_translate)(&trs, &parent, axis, 2, _i));
        ASSERT_WITHIN(ref_mat4_error(chain_world(&chain, &parent), wanted), CHAIN_BOUND);
        ASSERT_WITHIN(ref_mat4_error(under(&parent, widen_trs(trs)), wanted), CHAIN_BOUND);
    }
}

TEST(chain_turns_about_its_pivot_in_the_world)
{
    rng random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = random_parent(&random, true);
        chain_r chain = full_chain(&random);
        const vec3_r axis = random_vec3(&random);
        const real angle = random_radians(&random).x;
        const ref_mat4 wanted =
            turned_about(chain_world(&chain, &parent), world_pivot(&chain, &parent), axis, angle);
        real residual = -1;
        REQUIRE_OK(SWV_P(swv_pivot_chain_rotate)(&chain, &parent, axis, angle, SWV_SPACE_WORLD,
                                                 &residual));
        ASSERT_WITHIN(ref_mat4_error(chain_world(&chain, &parent), wanted), CHAIN_BOUND);
        ASSERT_WITHIN(fabsl(residual), EPSILONS(16));
    }
}

TEST(trs_and_chain_turn_about_their_own_axes)
{
    rng random = {3};
    for (int i = 0; i < SAMPLES; i++) {
        chain_r chain = full_chain(&random), kept = chain;
        trs_r trs = SWV_P(swv_pivot_chain_to_trs)(&chain);
        const vec3_r axis = random_vec3(&random);
        const ref_quat wanted =
            ref_quat_mul(widen_quat(trs.rotation), ref_quat_from_axis_angle(widen_vec3(axis), 2));
        REQUIRE_OK(SWV_P(swv_trs_rotate)(&trs, NULL, axis, 2, SWV_SPACE_LOCAL, NULL));
        REQUIRE_OK(SWV_P(swv_pivot_chain_rotate)(&chain, NULL, axis, 2, SWV_SPACE_LOCAL, NULL));
        ASSERT_WITHIN(quat_error(trs.rotation, wanted), ROTATION_BOUND);
        ASSERT_WITHIN(quat_error(SWV_P(swv_pivot_chain_to_trs)(&chain).rotation, wanted),
                      EPSILONS(32));
        kept.rotation_deg = chain.rotation_deg;
        ck_assert_mem_eq(&chain, &kept, offsetof(chain_r, order) + sizeof chain.order);
    }
}

TEST(chain_angles_count_whole_turns_through_gimbal_lock)
{
    chain_r chain = SWV_P(swv_pivot_chain_identity)();
    chain.pre_rotation_deg = (vec3_r){10, 20, 30};
    for (int step = 1; step <= 48; step++) {
        REQUIRE_OK(SWV_P(swv_pivot_chain_rotate)(&chain, NULL, (vec3_r){0, 1, 0}, REAL_PI / 9,
                                                 SWV_SPACE_LOCAL, NULL));
        ASSERT_WITHIN(vec3_error(chain.rotation_deg, (ref_vec3){0, 20.0L * step, 0}), 0.01L);
    }
}

TEST(chain_refuses_a_bad_order_or_number)
{
    const vec3_r axis = {1, 0, 0};
    chain_r chain = SWV_P(swv_pivot_chain_identity)();
    chain.order = SWV_EULER_ORDER_COUNT;
    ck_assert_int_eq(SWV_P(swv_pivot_chain_translate)(&chain, NULL, axis, 1, SWV_SPACE_WORLD),
                     SWV_ERR_ARGUMENT);
    ck_assert_int_eq(SWV_P(swv_pivot_chain_rotate)(&chain, NULL, axis, 1, SWV_SPACE_WORLD, NULL),
                     SWV_ERR_ARGUMENT);
    chain.order = SWV_EXTRINSIC_XYZ;
    chain.post_rotation_deg.x = NAN;
    ck_assert_int_eq(SWV_P(swv_pivot_chain_translate)(&chain, NULL, axis, 1, SWV_SPACE_LOCAL),
                     SWV_ERR_NOT_FINITE);
    ck_assert_int_eq(SWV_P(swv_pivot_chain_rotate)(&chain, NULL, axis, 1, SWV_SPACE_LOCAL, NULL),
                     SWV_ERR_NOT_FINITE);
    ck_assert(chain.translation.x == 0 && chain.rotation_deg.x == 0);
}
