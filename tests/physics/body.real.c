#include "shape_reference.h"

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
