#include "transform/node_support.h"

static const vec3_r X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

/* World matrices here have entries of up to 8, and parents a condition number of up to 4. */
#define WORLD_BOUND EPSILONS(64)

static node_r random_node(rng *random)
{
    const trs_r trs = random_trs(random);
    node_r node = {trs.translation, random_radians(random), trs.rotation, trs.scale, false};
    node.use_quat = rng_below(random, 2);
    return node;
}

static mat4_r scaling(long double x, long double y, long double z)
{
    return narrow_mat4(ref_mat4_scaling((ref_vec3){x, y, z}));
}

TEST(node_keeps_a_quaternion_as_it_is_and_gives_a_unit_one)
{
    const trs_r given = {{1, 2, 3}, {0, 0, -4, 0}, {5, -6, 7}};
    const node_r node = SWV_P(swv_node_from_trs)(&given);
    ck_assert(node.use_quat && node.quat.z == -4);
    const trs_r back = SWV_P(swv_node_to_trs)(&node);
    ck_assert(back.translation.y == 2 && back.rotation.z == -1 && back.scale.y == -6);
}

TEST(node_moves_are_exact_under_any_parent)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = random_parent(&random, false);
        node_r node = random_node(&random);
        const vec3_r v = random_vec3(&random);
        const ref_mat4 shift = ref_mat4_translation(ref_vec3_scale(widen_vec3(v), -2));
        const ref_mat4 start = node_world(&node, &parent);
        ASSERT_WITHIN(mat4_error(SWV_P(swv_node_world)(&node, &parent), start), WORLD_BOUND);

        REQUIRE_OK(SWV_P(swv_node_translate)(&node, &parent, v, -2, SWV_SPACE_WORLD));
        const ref_mat4 moved = node_world(&node, &parent);
        ASSERT_WITHIN(ref_mat4_error(moved, ref_mat4_mul(shift, start)), WORLD_BOUND);
        REQUIRE_OK(SWV_P(swv_node_translate)(&node, &parent, v, -2, SWV_SPACE_LOCAL));
        ASSERT_WITHIN(ref_mat4_error(node_world(&node, &parent), ref_mat4_mul(moved, shift)),
                      WORLD_BOUND);
        REQUIRE_OK(SWV_P(swv_node_set_world_position)(&node, &parent, v));
        ASSERT_WITHIN(vec3_error(v, origin_of(node_world(&node, &parent))), WORLD_BOUND);
    }
}

TEST_LOOP(node_world_turns_are_rigid_or_say_how_far_off, 0, 2)
{
    rng random = {2};
    const bool uniform = _i;
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = random_parent(&random, uniform);
        node_r node = random_node(&random), circling = node;
        const vec3_r axis = random_vec3(&random), point = random_vec3(&random);
        const real angle = random_radians(&random).x;
        const ref_mat4 start = node_world(&node, &parent);
        const ref_mat4 wanted = turned_about(start, widen_vec3(point), axis, angle);

        real residual = -1;
        REQUIRE_OK(SWV_P(swv_node_rotate)(&node, &parent, axis, angle, SWV_SPACE_WORLD, &residual));
        const ref_mat4 turned = node_world(&node, &parent);
        ASSERT_WITHIN(fabsl(residual - linear_residual(turned, wanted)), EPSILONS(16));
        ASSERT_WITHIN(ref_vec3_distance(origin_of(turned), origin_of(start)), 0);
        if (uniform)
            ASSERT_WITHIN(linear_residual(turned, wanted), EPSILONS(16));

        REQUIRE_OK(SWV_P(swv_node_rotate_around)(&circling, &parent, point, axis, angle, NULL));
        ASSERT_WITHIN(
            ref_vec3_distance(origin_of(node_world(&circling, &parent)), origin_of(wanted)),
            WORLD_BOUND);
        ASSERT_WITHIN(quat_error(circling.quat, widen_quat(node.quat)), 0);
    }
}

TEST(node_turns_add_up_under_a_stretched_parent)
{
    const mat4_r parent = scaling(2, 1, -3);
    node_r node = SWV_P(swv_node_identity)();
    for (int degree = 0; degree < 360; degree++)
        REQUIRE_OK(SWV_P(swv_node_rotate)(&node, &parent, (vec3_r){1, 2, 3}, REAL_PI / 180,
                                          SWV_SPACE_WORLD, NULL));
    ASSERT_WITHIN(ref_mat4_error(node_world(&node, NULL), ref_mat4_identity()), EPSILONS(360));
    ASSERT_WITHIN(unit_error(node.quat), EPSILONS(2));
}

TEST(node_turns_take_any_size_of_axis_quaternion_and_parent)
{
    rng random = {3};
    for (int i = 0; i < SAMPLES; i++) {
        const long double size = REAL_PICK(1e-18L, 1e-120L);
        const mat4_r parent = scaling(-size, size, size);
        const ref_quat start = rng_quat(&random);
        const vec3_r axis =
            narrow_vec3(ref_vec3_scale((ref_vec3){0, 0, 1}, random_extreme(&random)));
        node_r node = {.quat = scaled_quat(start, size), .scale = {1, 1, 1}, .use_quat = true};
        REQUIRE_OK(SWV_P(swv_node_rotate)(&node, &parent, axis, 1, SWV_SPACE_WORLD, NULL));
        const ref_quat turn = ref_quat_from_axis_angle(widen_vec3(Z), -1);
        ASSERT_WITHIN(quat_error(node.quat, ref_quat_mul(turn, start)), ROTATION_BOUND);
    }
}

TEST_LOOP(node_world_rotation_is_what_was_set, 0, 2)
{
    rng random = {4};
    const bool uniform = _i;
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = random_parent(&random, uniform);
        node_r node = SWV_P(swv_node_identity)();
        const ref_quat wanted = rng_quat(&random);
        real residual = -1, shear = -1;
        REQUIRE_OK(
            SWV_P(swv_node_set_world_rotation)(&node, &parent, scaled_quat(wanted, 3), &residual));
        ASSERT_WITHIN(quat_error(SWV_P(swv_node_world_rotation)(&node, &parent), wanted),
                      EPSILONS(16));

        const mat4_r world = narrow_mat4(node_world(&node, &parent));
        const trs_r parts = SWV_P(swv_mat4_to_trs)(&world, SWV_MIRROR_NONE, &shear);
        ASSERT_WITHIN(quat_error(parts.rotation, wanted), EPSILONS(32));
        ASSERT_WITHIN(fabsl((long double)residual - (uniform ? 0 : shear)), EPSILONS(16));
    }
}

TEST(node_steps_along_the_axes_that_it_has_now)
{
    node_r node = SWV_P(swv_node_identity)();
    node.rotation.y = REAL_PI / 2;
    node.scale.z = 2;
    SWV_P(swv_node_locally_translate)(&node, Z);
    ASSERT_WITHIN(vec3_error(node.position, (ref_vec3){2, 0, 0}), EPSILONS(4));

    vec3_r own;
    SWV_P(swv_node_set_position_local)(&node, (vec3_r){1, 2, 3});
    ASSERT_WITHIN(vec3_error(node.position, (ref_vec3){6, 2, -1}), EPSILONS(16));
    REQUIRE_OK(SWV_P(swv_node_position_local)(&own, &node));
    ASSERT_WITHIN(vec3_error(own, (ref_vec3){1, 2, 3}), EPSILONS(16));
}

TEST(node_add_rotation_is_accurate_near_gimbal_lock)
{
    for (int digits = 1; digits < 18; digits++) {
        node_r node = SWV_P(swv_node_identity)();
        node.rotation = (vec3_r){REAL_PI / 2 - (real)powl(10, -digits), 1, 2};
        const ref_quat wanted =
            ref_quat_mul(node_rotation(&node), ref_quat_from_axis_angle(widen_vec3(Z), 1));
        SWV_P(swv_node_add_rotation)(&node, Z);
        ck_assert(!node.use_quat);
        ASSERT_WITHIN(ref_rotation_error(node_rotation(&node), wanted), ROTATION_BOUND);
    }
}

TEST(node_far_from_the_origin_keeps_its_digits)
{
    const real far = REAL_PICK(7000000, 7e15);
    mat4_r parent = scaling(3, 3, 3);
    parent.m[12] = far;
    node_r node = SWV_P(swv_node_identity)();
    REQUIRE_OK(SWV_P(swv_node_set_world_position)(&node, &parent, (vec3_r){far + 1, 0, 0}));
    ASSERT_WITHIN(vec3_error(node.position, (ref_vec3){1.0L / 3, 0, 0}), EPSILONS(1));
}

TEST(node_failures_name_their_cause_and_change_nothing)
{
    const mat4_r flat = scaling(1, 0, 1), broken = scaling(1, NAN, 1);
    const vec3_r zero = {0, 0, 0}, endless = {INFINITY, 0, 0};
    const node_r start = {{1, 2, 3}, {1, 1, 1}, {0, 0, 0, 1}, {1, 0, 1}, false};
    const swv_space local = SWV_SPACE_LOCAL, world = SWV_SPACE_WORLD;
    node_r n = start;
    real r = -1;
    const swv_status outcomes[][2] = {
        {SWV_P(swv_node_translate)(&n, NULL, X, 1, 2), SWV_ERR_ARGUMENT},
        {SWV_P(swv_node_translate)(&n, &flat, X, 1, world), SWV_ERR_SINGULAR},
        {SWV_P(swv_node_translate)(&n, &broken, X, 1, world), SWV_ERR_NOT_FINITE},
        {SWV_P(swv_node_translate)(&n, NULL, Y, INFINITY, local), SWV_ERR_NOT_FINITE},
        {SWV_P(swv_node_translate)(&n, NULL, start.position, REAL_MAX, world), SWV_ERR_NOT_FINITE},
        {SWV_P(swv_node_rotate)(&n, NULL, X, 1, -1, &r), SWV_ERR_ARGUMENT},
        {SWV_P(swv_node_rotate)(&n, NULL, zero, 1, local, &r), SWV_ERR_DEGENERATE},
        {SWV_P(swv_node_rotate)(&n, NULL, X, NAN, local, &r), SWV_ERR_NOT_FINITE},
        {SWV_P(swv_node_rotate)(&n, NULL, endless, 1, world, &r), SWV_ERR_NOT_FINITE},
        {SWV_P(swv_node_rotate)(&n, &flat, X, 1, world, &r), SWV_ERR_SINGULAR},
        {SWV_P(swv_node_rotate_around)(&n, NULL, endless, X, 1, &r), SWV_ERR_NOT_FINITE},
        {SWV_P(swv_node_rotate_around)(&n, NULL, X, zero, 1, &r), SWV_ERR_DEGENERATE},
        {SWV_P(swv_node_rotate_around)(&n, &flat, X, Y, 1, &r), SWV_ERR_SINGULAR},
        {SWV_P(swv_node_set_world_position)(&n, &flat, X), SWV_ERR_SINGULAR},
        {SWV_P(swv_node_set_world_position)(&n, NULL, endless), SWV_ERR_NOT_FINITE},
        {SWV_P(swv_node_set_world_rotation)(&n, &flat, start.quat, &r), SWV_ERR_SINGULAR},
        {SWV_P(swv_node_set_world_rotation)(&n, NULL, (quat_r){0, 0, 0, 0}, &r),
         SWV_ERR_DEGENERATE},
        {SWV_P(swv_node_set_world_rotation)(&n, NULL, (quat_r){0, 0, 0, NAN}, &r),
         SWV_ERR_NOT_FINITE},
        {SWV_P(swv_node_position_local)(&n.position, &start), SWV_ERR_SINGULAR},
    };
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        ck_assert_msg(outcomes[i][0] == outcomes[i][1], "call %zu: %s", i,
                      swv_status_text(outcomes[i][0]));
    ck_assert(!n.use_quat && r == -1);
    ASSERT_WITHIN(ref_mat4_error(node_world(&n, NULL), node_world(&start, NULL)), 0);

    REQUIRE_OK(SWV_P(swv_node_translate)(&n, NULL, zero, 1, world));
    REQUIRE_OK(SWV_P(swv_node_translate)(&n, &flat, X, 1, local));
    REQUIRE_OK(SWV_P(swv_node_rotate)(&n, &flat, X, 1, local, &r));
    ck_assert(r == 0);
}

TEST(a_root_with_a_quaternion_adds_a_rotation_in_its_own_axes)
{
    /* A quarter turn about x, then one about the new y, is a third of a turn about (1, 1, 1). */
    node_r node = {.quat = {1, 0, 0, 1}, .scale = {1, 1, 1}, .use_quat = true};
    SWV_P(swv_node_add_rotation)(&node, (vec3_r){0, REAL_PI / 2, 0});
    const ref_quat third = {0.5L, 0.5L, 0.5L, 0.5L};
    ASSERT_WITHIN(quat_error(node.quat, third), EPSILONS(2));
    ASSERT_WITHIN(quat_distance(SWV_P(swv_node_world_rotation)(&node, NULL), third), EPSILONS(2));
    ck_assert(node.use_quat);
}

TEST(a_position_that_is_not_finite_is_refused)
{
    node_r node = {.position = {1, 2, 3}, .scale = {1, 1, 1}};
    mat4_r parent = SWV_P(swv_mat4_identity)();
    parent.m[13] = (real)INFINITY;
    ck_assert_int_eq(
        SWV_P(swv_node_translate)(&node, &parent, (vec3_r){1, 0, 0}, 1, SWV_SPACE_WORLD),
        SWV_ERR_NOT_FINITE);
    ASSERT_WITHIN(vec3_error(node.position, (ref_vec3){1, 2, 3}), 0);
    node.position.x = REAL_NAN;
    ck_assert_int_eq(SWV_P(swv_node_position_local)(&(vec3_r){0}, &node), SWV_ERR_NOT_FINITE);
}
