/* Every glTF 2.0 file of the corpus, rewritten, against its source posed in the same frame. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <swivel/swivel.h>

#include "cli/corpus.h"
#include "cli/posed.h"
#include "io/rewrite_fixture.h"

typedef struct comparison {
    const char *path;
    swv_convert_options options;
    posed source, output;
    size_t *nodes; /* the output's for each of the source's */
} comparison;

static void check_point(const comparison *test, swv_vec3_d a, swv_vec3_d b, const char *what)
{
    const double error = swv_vec3_length_d(swv_vec3_sub_d(a, b));
    REQUIRE(error <= 1e-5 * (swv_vec3_length_d(a) + 1 / test->options.frame.unit_meters),
            "%s: %s is off by %g", test->path, what, error);
}

/* Corner by corner, as the triangles face in the world. */
static void check_mesh(const comparison *test, size_t node)
{
    const swv_scene_mesh *a = swv_scene_node_mesh(test->source.scene, node)->mesh;
    const swv_scene_mesh *b = swv_scene_node_mesh(test->output.scene, test->nodes[node])->mesh;
    const swv_posed_mesh p = pose_mesh(test->source, node);
    const swv_posed_mesh q = pose_mesh(test->output, test->nodes[node]);
    REQUIRE(a->point_count == b->point_count && a->triangle_count == b->triangle_count, "%s",
            test->path);
    for (size_t i = 0; i < a->point_count; i++)
        check_point(test, p.positions[i], q.positions[i], "a point");
    for (size_t i = 0; i < 3 * a->triangle_count; i++) {
        const size_t k = p.flips_winding == q.flips_winding ? i : i - i % 3 + (3 - i % 3) % 3;
        const uint32_t from = a->triangle_corners[i], to = b->triangle_corners[k];
        check_point(test, p.positions[a->corner_points[from]], q.positions[b->corner_points[to]],
                    "a corner");
        REQUIRE(swv_vec3_length_d(swv_vec3_sub_d(p.normals[from], q.normals[to])) < 1e-4,
                "%s: a normal differs", test->path);
    }
    free(p.positions);
    free(p.normals);
    free(q.positions);
    free(q.normals);
}

/* One that moved to a new child comes later, so the sum is compared. */
static void check_colliders(const comparison *test)
{
    const size_t count = swv_scene_collider_count(test->source.scene);
    ck_assert_uint_eq(swv_scene_collider_count(test->output.scene), count);
    swv_vec3_d a = {0}, b = {0};
    for (size_t i = 0; i < count; i++) {
        a = swv_vec3_add_d(a, reaches(test->source, i));
        b = swv_vec3_add_d(b, reaches(test->output, i));
    }
    check_point(test, a, b, "the reach of the colliders");
}

static void check_node(const comparison *test, size_t node, bool keeps_axes)
{
    const swv_scene *scene = test->source.scene;
    const swv_mat4_d *a = &swv_pose_world(test->source.pose)[node];
    const swv_mat4_d *b = &swv_pose_world(test->output.pose)[test->nodes[node]];
    check_point(test, swv_mat4_translation_d(a), swv_mat4_translation_d(b), "a node");
    if (keeps_axes && !swv_scene_node_camera(scene, node) && !swv_scene_node_light(scene, node))
        for (size_t i = 0; i < 12; i++)
            REQUIRE(fabs(a->m[i] - b->m[i]) <= 1e-5 * (1 + fabs(a->m[i])), "%s: node %zu turned",
                    test->path, node);
    if (swv_scene_node_mesh(scene, node))
        check_mesh(test, node);
}

static void check_at(const comparison *test, size_t animation, double time, bool keeps_axes)
{
    const swv_pose_options source = {.frame = test->options.frame,
                                     .animation =
                                         swv_scene_animation_at(test->source.scene, animation),
                                     .time = time};
    const swv_pose_options output = {
        .animation = swv_scene_animation_at(test->output.scene, animation), .time = time};
    ck_assert_int_eq(swv_pose_evaluate_with(test->source.pose, &source, NULL), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate_with(test->output.pose, &output, NULL), SWV_OK);
    for (size_t node = 0; node < swv_scene_node_count(test->source.scene); node++)
        check_node(test, node, keeps_axes);
    check_colliders(test);
}

static void match_nodes(comparison *test)
{
    const swv_scene *output = test->output.scene;
    const size_t count = swv_scene_node_count(test->source.scene);
    test->nodes = calloc(count + 1, sizeof *test->nodes);
    for (size_t i = 0, k = 0; i < count; i++, k++) {
        while (k < swv_scene_node_count(output) &&
               strcmp(swv_scene_node_name(output, k), swv_scene_node_name(test->source.scene, i)) !=
                   0)
            k++;
        REQUIRE(k < swv_scene_node_count(output), "%s: node %zu is missing", test->path, i);
        test->nodes[i] = k;
    }
}

static void check_conversion(comparison *test)
{
    rewritten out = rewrite_scene(test->source.scene, test->options);
    REQUIRE(out.status == SWV_OK, "%s: %s", test->path, out.error.message);
    ck_assert_int_eq(swv_scene_load_memory(&test->output.scene, out.bytes, out.size, NULL, NULL),
                     SWV_OK);
    ck_assert_int_eq(swv_pose_create(&test->output.pose, test->output.scene), SWV_OK);
    match_nodes(test);
    const bool keeps_axes = !test->options.apply_root && !strstr(out.notes, "sheared") &&
                            !strstr(out.notes, "keeps its own axes");
    const size_t count = swv_scene_animation_count(test->source.scene);
    check_at(test, count, 0, keeps_axes);
    for (size_t i = 0; i < 3 * count; i++)
        check_at(test, i / 3, 0.13 + 0.57 * (double)(i % 3), keeps_axes);
    free(test->nodes);
    swv_pose_free(test->output.pose);
    swv_scene_free(test->output.scene);
    free(out.bytes);
}

static void check_file(const json_t *expected, const char *path)
{
    static const char *const frames[] = {"gltf", "unity", "blender", "unreal-actor"};
    const swv_load_options keep = {.flags = SWV_LOAD_KEEP_SOURCE};
    comparison test = {.path = path};
    (void)expected;
    ck_assert_int_eq(swv_scene_load_file(&test.source.scene, path, &keep, NULL), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&test.source.pose, test.source.scene), SWV_OK);
    for (size_t i = 0; swv_scene_format_version(test.source.scene) == 2 && i < 2 * COUNT_OF(frames);
         i++) {
        ck_assert_int_eq(swv_frame_preset(&test.options.frame, frames[i / 2]), SWV_OK);
        test.options.apply_root = i % 2 == 1;
        check_conversion(&test);
    }
    swv_pose_free(test.source.pose);
    swv_scene_free(test.source.scene);
}

TEST_LOOP(rewritten_corpus_keeps_poses_meshes_and_colliders, 0, CORPUS_PARTS)
{
    corpus_for_each_gltf(_i, check_file);
}
