/* The importer example's model, played in float, against the scene's own poses in double. */
#include "model.h"
#include "support/test.h"

#include <glob.h>
#include <math.h>

typedef struct comparison {
    const char *path;
    swv_scene *scene;
    swv_pose *pose;
    model imported;
    double size; /* in metres */
} comparison;

/* The example has no blend shapes or dual quaternions, and few influences. */
static bool model_holds_mesh(const swv_scene_mesh *mesh)
{
    const swv_mesh_weights *w = mesh->weights;
    if (mesh->unavailable || mesh->morph_count > 0 || (w && w->dual_shares))
        return false;
    for (size_t point = 0; w && point < mesh->point_count; point++)
        if (w->starts[point + 1] - w->starts[point] > INFLUENCES)
            return false;
    return true;
}

static bool trs_holds_nodes(const swv_scene *scene, const swv_animation *animation)
{
    swv_baked_keys *keys;
    ck_assert_int_eq(swv_scene_bake_keys(&keys, scene, animation, NULL, NULL), SWV_OK);
    bool holds = true;
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        const swv_baked_node *baked = swv_baked_keys_node(keys, node);
        holds = holds && baked->residual == 0 && !baked->geometry_moves;
    }
    swv_baked_keys_free(keys);
    return holds;
}

static void compare_mesh(comparison *c, const model_mesh *mesh, const swv_mat4_f *world)
{
    model *arena = &c->imported;
    const swv_scene_mesh *source = swv_scene_node_mesh(c->scene, mesh->node)->mesh;
    swv_posed_mesh posed = {.scratch_size = swv_scene_pose_mesh_scratch_size(c->scene, mesh->node)};
    posed.scratch = model_allocate(arena, posed.scratch_size, 1);
    posed.positions = model_allocate(arena, source->point_count, sizeof *posed.positions);
    ck_assert_int_eq(swv_scene_pose_mesh(&posed, c->scene, c->pose, mesh->node, NULL), SWV_OK);

    swv_vec3_f *played = model_allocate(arena, mesh->vertex_count, sizeof *played);
    swv_mat4_f *palette = model_allocate(arena, mesh->joint_count, sizeof *palette);
    ck_assert_int_eq(mesh_pose(played, palette, mesh, world), SWV_OK);

    /* An engine reverses faces itself under a matrix that mirrors. */
    const size_t heaviest = mesh->vertex_count > 0 ? mesh->vertices[0].joints[0] : 0;
    const swv_mat4_f *placing = mesh->joint_count > 0 ? &palette[heaviest] : &world[mesh->node];
    const bool reversed = posed.flips_winding != swv_bake_flips_winding_f(placing);
    for (size_t i = 0; i < mesh->index_count; i++) {
        const uint32_t corner = source->triangle_corners[reversed ? i / 3 * 3 + 2 - i % 3 : i];
        const swv_vec3_d want = posed.positions[source->corner_points[corner]];
        const swv_vec3_f got = played[mesh->indices[i]];
        const double error = hypot(hypot(got.x - want.x, got.y - want.y), got.z - want.z);
        REQUIRE(error <= 1e-4 * (1 + c->size), "%s: node %zu is off by %g m", c->path, mesh->node,
                error);
    }
}

/* Returns the number of meshes compared, at a frame about halfway through the first animation if
 * there is one.
 */
static size_t compare_file(const char *path)
{
    comparison c = {.path = path};
    ck_assert_int_eq(swv_scene_load_file(&c.scene, path, NULL, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_size(&c.size, c.scene, NULL), SWV_OK);
    c.size *= swv_scene_frame(c.scene).unit_meters;

    const swv_animation *first = swv_scene_animation_at(c.scene, 0);
    const swv_span span = swv_animation_span(first, NULL);
    const double rate = swv_scene_frame_rate(c.scene);
    const float time = (float)(floor(0.487 * (span.end - span.start) * rate) / rate + 1e-6);
    swv_pose_options options = {.animation = first, .time = (double)time - span.delay};
    ck_assert_int_eq(swv_frame_preset(&options.frame, "unity"), SWV_OK);
    ck_assert_int_eq(swv_pose_create(&c.pose, c.scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate_with(c.pose, &options, NULL), SWV_OK);

    model *m = &c.imported;
    ck_assert_int_eq(model_import(m, c.scene, options.frame, NULL), SWV_OK);
    swv_mat4_f *world = model_allocate(m, m->node_count, sizeof *world);
    ck_assert_int_eq(model_pose(world, m, first ? m->clips : NULL, time), SWV_OK);

    size_t compared = 0;
    const size_t mesh_count = trs_holds_nodes(c.scene, first) ? m->mesh_count : 0;
    for (size_t i = 0; i < mesh_count; i++) {
        if (model_holds_mesh(swv_scene_node_mesh(c.scene, m->meshes[i].node)->mesh)) {
            compare_mesh(&c, &m->meshes[i], world);
            compared++;
        }
    }
    model_free(m);
    swv_pose_free(c.pose);
    swv_scene_free(c.scene);
    return compared;
}

TEST(imported_arm_plays_as_its_scene)
{
    ck_assert_uint_eq(compare_file(SWIVEL_SOURCE_DIR "/examples/arm.fbx"), 1);
}

TEST(imported_robot_plays_as_its_scene)
{
    ck_assert_uint_gt(compare_file(SWIVEL_SOURCE_DIR "/examples/robot/robot.fbx"), 0);
}

TEST(imported_corpus_plays_as_its_scenes)
{
    char pattern[4096];
    if (!conformance_path(pattern, sizeof pattern, "fbx/*.fbx"))
        return;
    glob_t files;
    ck_assert_int_eq(glob(pattern, 0, NULL, &files), 0);
    size_t compared = 0;
    for (size_t i = 0; i < files.gl_pathc; i++)
        compared += compare_file(files.gl_pathv[i]);
    ck_assert_uint_ge(compared, files.gl_pathc);
    globfree(&files);
}
