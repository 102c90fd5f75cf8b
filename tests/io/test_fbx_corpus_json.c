/* Every file of the conformance corpus against its recorded values. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"
#include "support/json_vectors.h"

enum { PATH_SIZE = 4096 };

static bool matrix_matches(const swv_mat4_d *actual, const json_t *expected, double tolerance)
{
    double largest = 1;
    double error = 0;
    for (size_t i = 0; i < 16; i++) {
        const double value = json_number_value(json_array_get(expected, i));
        largest = fmax(largest, fabs(value));
        error = fmax(error, fabs(actual->m[i] - value));
    }
    return error <= tolerance * largest;
}

static bool node_matches(const swv_scene *scene, const swv_pose *pose, size_t node,
                         const json_t *expected)
{
    char path[PATH_SIZE];
    swv_scene_node_path(path, sizeof path, scene, node);
    const json_t *world = json_object_get(expected, "world");
    const json_t *geometry = json_object_get(expected, "geometry_world");
    return strcmp(path, json_string_value(json_object_get(expected, "path"))) == 0 &&
           matrix_matches(&swv_pose_world(pose)[node], world, 1e-8) &&
           matrix_matches(&swv_pose_geometry_world(pose)[node], geometry ? geometry : world, 1e-8);
}

/* Paths may repeat, so each node uses up one entry that it matches. */
static void check_nodes(const char *name, const swv_scene *scene, json_t *entries)
{
    swv_pose *pose = NULL;
    REQUIRE(swv_pose_create(&pose, scene) == SWV_OK && swv_pose_evaluate(pose, NULL) == SWV_OK,
            "%s: no pose", name);
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        size_t i = 0;
        while (i < json_array_size(entries) &&
               !node_matches(scene, pose, node, json_array_get(entries, i)))
            i++;
        REQUIRE(json_array_remove(entries, i) == 0, "%s: node %s differs", name,
                swv_scene_node_name(scene, node));
    }
    REQUIRE(json_array_size(entries) == 0, "%s: nodes are missing", name);
    swv_pose_free(pose);
}

static bool some_node_matches(const swv_scene *scene, const swv_pose *pose, const json_t *expected)
{
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        char path[PATH_SIZE];
        swv_scene_node_path(path, sizeof path, scene, node);
        if (strcmp(path, json_string_value(json_object_get(expected, "path"))) == 0 &&
            matrix_matches(&swv_pose_world(pose)[node], json_object_get(expected, "world"), 1e-6))
            return true;
    }
    return false;
}

static void check_animation(const char *name, const swv_scene *scene, const json_t *moments)
{
    swv_pose *pose = NULL;
    REQUIRE(swv_pose_create(&pose, scene) == SWV_OK, "%s: no pose", name);
    for (size_t i = 0; i < json_array_size(moments); i++) {
        const json_t *moment = json_array_get(moments, i);
        const json_t *nodes = json_object_get(moment, "nodes");
        const swv_pose_options options = {.animation = swv_scene_animation_at(scene, 0),
                                          .time =
                                              json_number_value(json_object_get(moment, "time"))};
        REQUIRE(swv_pose_evaluate_with(pose, &options, NULL) == SWV_OK, "%s: no pose", name);
        for (size_t k = 0; k < json_array_size(nodes); k++)
            REQUIRE(some_node_matches(scene, pose, json_array_get(nodes, k)),
                    "%s: entry %zu differs at %g s", name, k, options.time);
    }
    swv_pose_free(pose);
}

static bool frame_matches(swv_frame frame, const json_t *file)
{
    static const char *const names[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    json_t *axes = json_pack("{ssssss}", "right", names[frame.right], "up", names[frame.up],
                             "front", names[frame.front]);
    const bool same = json_equal(axes, json_object_get(file, "axes"));
    json_decref(axes);
    const double unit = json_number_value(json_object_get(file, "unit_meters"));
    return same && fabs(frame.unit_meters - unit) <= 1e-9 * unit;
}

static void check_file(const json_t *file)
{
    const char *name = json_string_value(json_object_get(file, "file"));
    char relative[PATH_SIZE];
    char path[PATH_SIZE];
    snprintf(relative, sizeof relative, "fbx/%s", name);
    conformance_path(path, sizeof path, relative);

    swv_scene *scene = NULL;
    swv_error error = {0};
    REQUIRE(swv_scene_load_file(&scene, path, NULL, &error) == SWV_OK, "%s: %s", name,
            error.message);
    REQUIRE(swv_scene_format_version(scene) == json_integer_value(json_object_get(file, "version")),
            "%s: wrong version", name);
    REQUIRE(frame_matches(swv_scene_frame(scene), file), "%s: wrong axes or unit", name);
    check_nodes(name, scene, json_object_get(file, "nodes"));
    check_animation(name, scene, json_object_get(file, "frames"));
    swv_scene_free(scene);
}

TEST(corpus_world_matrices_match)
{
    json_t *root = vectors_load("fbx/expected.json");
    if (!root)
        return;
    const json_t *files = vectors_list(root, "files");
    for (size_t i = 0; i < json_array_size(files); i++)
        check_file(json_array_get(files, i));
    json_decref(root);
}
