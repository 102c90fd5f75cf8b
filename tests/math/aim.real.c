#include "support/frames.h"
#include "support/precision.h"

enum { CONVENTIONS = SWV_AIM_ROS_OPTICAL + 1 };
#define CASE_BOUND REAL_PICK(1e-6L, 1e-8L)

static ref_vec3 image_of(ref_mat4 m, swv_axis axis)
{
    const long double *column = &m.m[(size_t)(axis / 2) * 4];
    return ref_vec3_scale((ref_vec3){column[0], column[1], column[2]}, axis % 2 ? -1 : 1);
}

static quat_r turn_between(swv_aim from, swv_aim to, const swv_frame_change *change)
{
    quat_r turn;
    REQUIRE(SWV_P(swv_aim_turn)(&turn, from, to, change) == SWV_OK, "the aims are refused");
    return turn;
}

TEST_LOOP(cameras_keep_their_view_and_children_their_place, 0, CONVENTIONS *CONVENTIONS)
{
    const swv_aim from = swv_aim_of(_i / CONVENTIONS), to = swv_aim_of(_i % CONVENTIONS);
    rng random = {1};
    for (int pair = 0; pair < FRAME_COUNT; pair++) {
        const frame_case c = frame_pair(pair, 1, 1);
        const quat_r turn = turn_between(from, to, &c.change);
        const trs_r old = random_trs(&random), child = random_trs(&random);
        const trs_r reframed = SWV_P(swv_reframe_trs)(&old, &c.change);
        const ref_mat4 camera = widen_trs(SWV_P(swv_aim_trs)(&reframed, turn));
        const ref_mat4 seen = ref_mat4_mul(c.there, widen_trs(old));
        ASSERT_WITHIN(unit_error(turn), EPSILONS(1));
        ASSERT_WITHIN(ref_vec3_distance(image_of(camera, to.look), image_of(seen, from.look)),
                      EPSILONS(16));
        ASSERT_WITHIN(ref_vec3_distance(image_of(camera, to.up), image_of(seen, from.up)),
                      EPSILONS(16));
        ASSERT_WITHIN(
            ref_mat4_error(ref_mat4_mul(camera, widen_trs(SWV_P(swv_aim_child_trs)(&child, turn))),
                           ref_mat4_mul(widen_trs(reframed), widen_trs(child))),
            EPSILONS(16));
    }
}

TEST(case_c4_cameras_and_lights_turn_and_their_children_do_not)
{
    const swv_aim gltf = swv_aim_of(SWV_AIM_GLTF);
    const quat_r camera_turn = turn_between(swv_aim_of(SWV_AIM_FBX_CAMERA), gltf, NULL);
    const quat_r light_turn = turn_between(swv_aim_of(SWV_AIM_FBX_LIGHT), gltf, NULL);
    const trs_r node = {{0, 0, 0},
                        narrow_quat(ref_quat_from_axis_angle((ref_vec3){0, 0, 1}, ref_radians(30))),
                        {1, 1, 1}};
    const long double a = 0.183012702L, b = 0.683012702L;
    ASSERT_WITHIN(
        quat_error(SWV_P(swv_aim_trs)(&node, camera_turn).rotation, (ref_quat){a, -b, a, b}),
        CASE_BOUND);
    ASSERT_WITHIN(
        quat_error(SWV_P(swv_aim_trs)(&node, light_turn).rotation, (ref_quat){-b, -a, a, b}),
        CASE_BOUND);

    const trs_r child =
        SWV_P(swv_aim_child_trs)(&(trs_r){{2, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, camera_turn);
    ASSERT_WITHIN(vec3_error(child.translation, (ref_vec3){0, 0, -2}), 0);
    ASSERT_WITHIN(quat_error(child.rotation, (ref_quat){0, 1, 0, 1}), CASE_BOUND);
}

TEST(senseless_aims_are_refused)
{
    const swv_aim gltf = swv_aim_of(SWV_AIM_GLTF), flat = {SWV_AXIS_POS_Y, SWV_AXIS_NEG_Y};
    quat_r turn = {7, 7, 7, 7};
    ck_assert_int_eq(SWV_P(swv_aim_turn)(&turn, gltf, flat, NULL), SWV_ERR_DEGENERATE);
    ck_assert_int_eq(SWV_P(swv_aim_turn)(&turn, swv_aim_of(CONVENTIONS), gltf, NULL),
                     SWV_ERR_ARGUMENT);
    ck_assert(turn.x == 7 && turn.w == 7);
}
