#include "shape_reference.h"
#include "support/matrix_reference.h"

TEST(filters_must_agree_both_ways)
{
    const SWV_P(swv_body) body = SWV_P(swv_body_default)();
    ck_assert(body.mass == 1 && !body.is_static && body.filter.groups == 1 &&
              body.filter.masks == 1);
    const swv_collision_filter top = {0x80000000U, 0x80000000U}, one_way = {2, 1};
    ck_assert(swv_filters_collide(top, top));
    ck_assert(swv_filters_collide(one_way, (swv_collision_filter){1, 2}));
    ck_assert(!swv_filters_collide(one_way, body.filter));
    ck_assert(!swv_filters_collide(body.filter, one_way));
}

TEST(gravity_acts_along_up_in_the_frames_unit)
{
    const swv_frame frame = {SWV_AXIS_POS_X, SWV_AXIS_NEG_Z, SWV_AXIS_POS_Y, 0.01};
    vec3_r gravity;
    ck_assert_int_eq(SWV_P(swv_gravity_vector)(&gravity, (real)SWV_DEFAULT_GRAVITY, frame), SWV_OK);
    ASSERT_WITHIN(vec3_error(gravity, (ref_vec3){0, 0, 980}), EPSILONS(980));
    ck_assert_int_eq(SWV_P(swv_gravity_vector)(&gravity, REAL_NAN, frame), SWV_ERR_NOT_FINITE);
}

static rigid_r pose_of(mat4_r world)
{
    rigid_r pose;
    REQUIRE(SWV_P(swv_body_pose)(&pose, &world) == SWV_OK, "no pose");
    return pose;
}

TEST_LOOP(a_compounds_child_is_where_the_lone_shape_is, 0, PRIMITIVES)
{
    rng random = {8};
    for (int i = 0; i < 100; i++) {
        const shape_r shape = random_shape(&random, _i);
        const mat4_r node = random_sheared(&random);
        const mat4_r offset = narrow_mat4(widen_trs(random_solid_trs(&random)));
        placement_r child;
        REQUIRE(SWV_P(swv_shape_place_in_body)(&child, &shape, &offset, &node) == SWV_OK,
                "not placed");
        const solid found = {child.shape,
                             ref_mat4_mul(widen_rigid(pose_of(node)), widen_rigid(child.pose))};
        const mat4_r world = narrow_mat4(ref_mat4_mul(widen_mat4(node), widen_mat4(offset)));
        ASSERT_WITHIN(solid_distance(found, solid_of(placed(shape, world)), 50), EPSILONS(128));
    }
}

TEST(a_node_moves_rigidly_with_its_body)
{
    rng random = {9};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = narrow_mat4(widen_trs(random_solid_trs(&random)));
        const mat4_r rest = random_sheared(&random);
        const ref_mat4 motion = widen_rigid((rigid_r){{1, 2, 3}, random_quat(&random)});
        const mat4_r moved = narrow_mat4(ref_mat4_mul(motion, widen_mat4(rest)));
        const rigid_r pose = pose_of(moved);
        mat4_r local;
        REQUIRE(SWV_P(swv_body_to_local_mat4)(&local, &pose, &rest, &parent) == SWV_OK, "no local");
        ASSERT_WITHIN(mat4_error(moved, ref_mat4_mul(widen_mat4(parent), widen_mat4(local))),
                      EPSILONS(32));
    }
}

TEST(a_body_at_rest_gives_its_node_back)
{
    rng random = {10};
    for (int i = 0; i < SAMPLES; i++) {
        const mat4_r parent = narrow_mat4(widen_trs(random_solid_trs(&random)));
        const trs_r before = random_solid_trs(&random);
        const mat4_r rest = narrow_mat4(ref_mat4_mul(widen_mat4(parent), widen_trs(before)));
        const rigid_r pose = pose_of(rest);
        trs_r local = {.scale = before.scale};
        real residual;
        REQUIRE(SWV_P(swv_body_to_local_trs)(&local, &pose, &rest, &parent, &residual) == SWV_OK,
                "no local");
        ASSERT_WITHIN(vec3_error(local.scale, widen_vec3(before.scale)), EPSILONS(64));
        ASSERT_WITHIN(ref_mat4_error(widen_trs(local), widen_trs(before)), EPSILONS(64));
        ASSERT_WITHIN(residual, EPSILONS(64));
    }
}

static rigid_r random_pose(rng *random)
{
    return (rigid_r){random_vec3(random), random_quat(random)};
}

TEST_LOOP(bodies_at_their_centres_are_read_back_to_their_nodes, 0, 2)
{
    enum { COUNT = 37, FLAT = 5 };
    rng random = {10};
    mat4_r rest_world[COUNT], world[COUNT];
    rigid_r center[COUNT], rest[COUNT], now[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        rest_world[i] = _i && i == FLAT ? (mat4_r){{0}} : random_sheared(&random);
        center[i] = random_pose(&random);
        now[i] = random_pose(&random);
    }
    ck_assert_uint_eq(
        SWV_P(swv_body_pose_n)(PACKED(rest), PACKED(rest_world), PACKED(center), COUNT), _i);
    SWV_P(swv_body_to_world_n)(PACKED(world), PACKED(now), PACKED(rest), PACKED(rest_world), COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        if (_i && i == FLAT) {
            ck_assert(rest[i].rotation.w == 0 && rest[i].position.x == 0);
            continue;
        }
        ASSERT_WITHIN(
            ref_mat4_error(widen_rigid(rest[i]), ref_mat4_mul(widen_rigid(pose_of(rest_world[i])),
                                                              widen_rigid(center[i]))),
            EPSILONS(32));
        const ref_mat4 motion =
            ref_mat4_mul(widen_rigid(now[i]), ref_mat4_adjugate_inverse(widen_rigid(rest[i])));
        ASSERT_WITHIN(
            ref_mat4_error(widen_mat4(world[i]), ref_mat4_mul(motion, widen_mat4(rest_world[i]))),
            EPSILONS(32));
    }
}

static void fill_world(void *item, rng *random)
{
    *(mat4_r *)item = rng_below(random, 8) ? random_sheared(random) : (mat4_r){{0}};
}

static void fill_pose(void *item, rng *random)
{
    *(rigid_r *)item = random_pose(random);
}

TEST_BATCH(body_pose_n, rigid_r, ({sizeof(mat4_r), fill_world}),
           (BATCH_IN(call, 0), NULL, 0, call->count))

static void run_centered_poses(const batch_call *call)
{
    SWV_P(swv_body_pose_n)(BATCH_OUT(call, 0), BATCH_IN(call, 0), BATCH_IN(call, 1), call->count);
}

TEST(body_poses_with_centers_keep_the_rules_of_a_batch)
{
    check_batch_contract(
        &(batch_spec){.run = run_centered_poses,
                      .scalar_size = sizeof(real),
                      .out_size = {sizeof(rigid_r)},
                      .in = {{sizeof(mat4_r), fill_world}, {sizeof(rigid_r), fill_pose}}});
}

TEST_BATCH(body_to_world_n, mat4_r,
           ({sizeof(rigid_r), fill_pose}, {sizeof(rigid_r), fill_pose},
            {sizeof(mat4_r), fill_world}),
           (BATCH_IN(call, 0), BATCH_IN(call, 1), BATCH_IN(call, 2), call->count))
