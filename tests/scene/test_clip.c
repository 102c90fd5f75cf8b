/* A scene's animation as a clip, against the scene's own poses at the file's frames. */
#include <swivel/swivel.h>

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

static double size_of_rig(const swv_mat4_d *world, size_t count)
{
    const swv_bounds_d box =
        swv_bounds_of_points_d((const swv_vec3_d *)&world->m[12], sizeof *world, count);
    return fmax(swv_vec3_length_d(swv_vec3_sub_d(box.max, box.min)), swv_vec3_length_d(box.max));
}

static swv_clip_f *make_clip(const swv_baked_keys *keys, size_t count)
{
    size_t size = 0;
    ck_assert_int_eq(swv_baked_keys_clip_f(NULL, &size, keys, NULL, count, NULL), SWV_OK);
    swv_clip_f *clip = malloc(size);
    ck_assert_int_eq(swv_baked_keys_clip_f(clip, &size, keys, NULL, count, NULL), SWV_OK);
    return clip;
}

static void assert_plays(const swv_scene *scene, const swv_animation *animation, const char *name)
{
    const size_t count = swv_scene_node_count(scene);
    const swv_span span = swv_animation_span(animation, NULL);
    swv_baked_keys *keys;
    swv_pose *expected;
    ck_assert_int_eq(swv_scene_bake_keys(&keys, scene, animation, NULL, NULL), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&expected, scene), SWV_OK);
    swv_clip_f *clip = make_clip(keys, count);
    swv_baked_keys_free(keys);
    ck_assert_float_eq(swv_clip_duration_f(clip), (float)(span.end + span.delay));

    swv_trs_block_f *pose = malloc(SWV_BLOCKS(count) * sizeof *pose);
    swv_mat4_f *world = malloc(count * sizeof *world);
    int32_t *parent = malloc(count * sizeof *parent);
    for (size_t node = 0; node < count; node++)
        parent[node] = swv_scene_node_parent(scene, node);
    const double rate = swv_scene_frame_rate(scene);
    double within = 0; /* a lone node has no size as it passes the origin */
    for (int frame = 0; frame < 100 && frame <= (span.end - span.start) * rate; frame++) {
        const swv_pose_options options = {.animation = animation,
                                          .time = span.start + frame / rate};
        ck_assert_int_eq(swv_pose_evaluate_with(expected, &options, NULL), SWV_OK);
        swv_clip_sample_f(pose, clip, options.time + span.delay, SWV_WRAP_CLAMP);
        ck_assert_int_eq(swv_joints_world_f(world, pose, parent, count, NULL), SWV_OK);
        const swv_mat4_d *right = swv_pose_world(expected);
        within = fmax(within, 2e-4 * size_of_rig(right, count));
        for (size_t node = 0; node < count; node++)
            REQUIRE(swv_vec3_is_near_d(swv_vec3_cast_d(swv_mat4_translation_f(&world[node])),
                                       swv_mat4_translation_d(&right[node]), within),
                    "%s: node %zu is off at frame %d", name, node, frame);
    }
    free(parent);
    free(world);
    free(pose);
    free(clip);
    swv_pose_free(expected);
}

static swv_scene *load(const char *path)
{
    swv_scene *scene;
    ck_assert_int_eq(swv_scene_load_file(&scene, path, NULL, NULL), SWV_OK);
    return scene;
}

static void assert_files_play(const char *pattern)
{
    glob_t found;
    ck_assert_int_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        swv_scene *source = load(found.gl_pathv[i]), *scene;
        ck_assert_int_eq(swv_scene_convert(&scene, source, NULL, NULL), SWV_OK);
        for (size_t k = 0; k < swv_scene_animation_count(scene); k++)
            assert_plays(scene, swv_scene_animation_at(scene, k), found.gl_pathv[i]);
        swv_scene_free(scene);
        swv_scene_free(source);
    }
    globfree(&found);
}

TEST(clips_play_the_small_cases)
{
    assert_files_play(SWIVEL_SOURCE_DIR "/tests/cases/animation/*");
}

/* Some of Maya's curves jump just after a frame. */
TEST(clips_play_real_files)
{
    static const char *const names[] = {"production/jog.fbx", "production/walk.fbx",
                                        "fbx/maya_anim_linear_7700_ascii.fbx",
                                        "fbx/maya_anim_interpolation_7700_ascii.fbx",
                                        "fbx/maya_stepped_tangent_sign_7700_ascii.fbx"};
    char path[4096];
    for (size_t i = 0; i < COUNT_OF(names) && conformance_path(path, sizeof path, names[i]); i++) {
        swv_scene *scene = load(path);
        for (size_t k = 0; k < swv_scene_animation_count(scene); k++)
            assert_plays(scene, swv_scene_animation_at(scene, k), path);
        swv_scene_free(scene);
    }
}

static swv_baked_keys *bake(const char *path, size_t *node_count)
{
    swv_scene *scene = load(path);
    swv_baked_keys *keys;
    ck_assert_int_eq(
        swv_scene_bake_keys(&keys, scene, swv_scene_animation_at(scene, 0), NULL, NULL), SWV_OK);
    *node_count = swv_scene_node_count(scene);
    swv_scene_free(scene);
    return keys;
}

TEST(a_clip_takes_chosen_nodes_and_says_what_room_it_needs)
{
    size_t count, size = 1;
    swv_baked_keys *keys = bake(SWIVEL_SOURCE_DIR "/examples/arm.fbx", &count);
    const uint32_t nodes[] = {1, 0, 99};
    double room[2048];
    swv_clip_d *clip = (swv_clip_d *)room;
    ck_assert_int_eq(swv_baked_keys_clip_d(clip, &size, keys, nodes, 2, NULL), SWV_ERR_CAPACITY);
    ck_assert(size > 1 && size <= sizeof room);
    ck_assert_int_eq(swv_baked_keys_clip_d(clip, &size, keys, nodes, 2, NULL), SWV_OK);
    swv_trs_block_d pose;
    swv_clip_sample_d(&pose, clip, 0.4, SWV_WRAP_LOOP);
    for (size_t joint = 0; joint < 2; joint++) {
        const swv_trs_d got = swv_blocks_get_d(&pose, joint),
                        expected =
                            swv_baked_node_evaluate(swv_baked_keys_node(keys, nodes[joint]), 0.4);
        ck_assert(swv_trs_is_near_d(&got, &expected, 1e-5));
    }
    swv_error error = {0};
    ck_assert_int_eq(swv_baked_keys_clip_d(clip, &size, keys, nodes, 3, &error), SWV_ERR_INDEX);
    ck_assert_ptr_nonnull(strstr(error.message, "node 99"));
    ck_assert_int_eq(swv_baked_keys_clip_d(clip, NULL, keys, nodes, 2, NULL), SWV_ERR_ARGUMENT);
    swv_baked_keys_free(keys);
}

TEST(a_node_that_shears_is_no_joint)
{
    size_t count, size = 0;
    swv_baked_keys *keys =
        bake(SWIVEL_SOURCE_DIR "/tests/cases/animation/stretchy_joint.fbx", &count);
    swv_error error = {0};
    ck_assert_int_eq(swv_baked_keys_clip_f(NULL, &size, keys, NULL, count, &error),
                     SWV_ERR_UNSUPPORTED);
    ck_assert_ptr_nonnull(strstr(error.message, "swv_scene_convert"));
    swv_baked_keys_free(keys);
}
