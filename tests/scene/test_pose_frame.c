#include <swivel/swivel.h>

#include "support/bound.h"
#include "support/frames.h"

#include <float.h>

static ref_mat4 widen(const swv_mat4_d *m)
{
    ref_mat4 wide;
    for (size_t i = 0; i < 16; i++)
        wide.m[i] = m->m[i];
    return wide;
}

static ref_mat4 local_matrix(const swv_pose *pose, size_t node)
{
    const swv_mat4_d m = swv_trs_to_mat4_d(&swv_pose_local(pose)[node]);
    return widen(&m);
}

typedef struct {
    swv_scene *scene;
    swv_pose *own, *other;
} rig;

static rig open_rig(void)
{
    rig r = {0};
    ck_assert_int_eq(
        swv_scene_load_file(&r.scene, SWIVEL_SOURCE_DIR "/examples/rig.fbx", NULL, NULL), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&r.own, r.scene), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&r.other, r.scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate(r.own, NULL), SWV_OK);
    return r;
}

static void close_rig(rig r)
{
    swv_pose_free(r.own);
    swv_pose_free(r.other);
    swv_scene_free(r.scene);
}

TEST(a_pose_is_conjugated_into_every_frame)
{
    const rig r = open_rig();
    for (int i = 0; i < FRAME_COUNT; i++) {
        const swv_pose_options options = {sizeof options, frame_at(i, 0.3048)};
        const frame_case c = frame_case_between(swv_scene_frame(r.scene), options.frame);
        ck_assert_int_eq(swv_pose_evaluate_with(r.other, &options, NULL), SWV_OK);
        ck_assert_int_eq(swv_pose_frame(r.other).up, options.frame.up);
        for (size_t node = 0; node < swv_scene_node_count(r.scene); node++) {
            ASSERT_WITHIN(ref_mat4_error(widen(&swv_pose_world(r.other)[node]),
                                         conjugated(&c, widen(&swv_pose_world(r.own)[node]))),
                          2 * DBL_EPSILON);
            ASSERT_WITHIN(
                ref_mat4_error(widen(&swv_pose_geometry_world(r.other)[node]),
                               conjugated(&c, widen(&swv_pose_geometry_world(r.own)[node]))),
                2 * DBL_EPSILON);
            ASSERT_WITHIN(ref_mat4_error(local_matrix(r.other, node),
                                         conjugated(&c, local_matrix(r.own, node))),
                          4 * DBL_EPSILON);
        }
    }
    close_rig(r);
}

TEST(bad_options_leave_no_pose)
{
    const rig r = open_rig();
    swv_pose_options options = {.frame = {SWV_AXIS_POS_X, SWV_AXIS_NEG_X, SWV_AXIS_POS_Z, 0}};
    swv_error error = {0};
    ck_assert_int_eq(swv_pose_evaluate_with(r.own, &options, &error), SWV_ERR_DEGENERATE);
    ck_assert_str_eq(error.message, "cannot change to that frame: it repeats an axis");
    ck_assert_ptr_null(swv_pose_world(r.own));
    options = (swv_pose_options){.struct_size = 4};
    ck_assert_int_eq(swv_pose_evaluate_with(r.own, &options, NULL), SWV_ERR_ARGUMENT);
    close_rig(r);
}
