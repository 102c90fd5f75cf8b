/* Every mesh of the conformance corpus, posed, against its recorded counts, bounds and centroid. */
#include <jansson.h>
#include <string.h>

#include "mesh_fixture.h"
#include "support/json_vectors.h"

enum { PATH_SIZE = 4096, MIN = 0, MAX, CENTROID, FIGURES };

typedef struct summary {
    char path[PATH_SIZE];
    const swv_scene_mesh *mesh;
    double figures[FIGURES][3];
} summary;

static void summarise(summary *out, const swv_scene *scene, size_t node)
{
    *out = (summary){.mesh = swv_scene_node_mesh(scene, node)->mesh};
    swv_scene_node_path(out->path, sizeof out->path, scene, node);
    const swv_posed_mesh posed = pose_node_mesh(scene, node, NULL);
    for (size_t p = 0; p < out->mesh->point_count; p++) {
        const double parts[] = {posed.positions[p].x, posed.positions[p].y, posed.positions[p].z};
        for (size_t i = 0; i < 3; i++) {
            out->figures[MIN][i] = p == 0 ? parts[i] : fmin(out->figures[MIN][i], parts[i]);
            out->figures[MAX][i] = p == 0 ? parts[i] : fmax(out->figures[MAX][i], parts[i]);
            out->figures[CENTROID][i] += parts[i] / (double)out->mesh->point_count;
        }
    }
    free_posed_mesh(posed);
}

static bool matches(const summary *actual, const json_t *entry)
{
    static const char *const keys[FIGURES] = {"min", "max", "centroid"};
    double largest = 1, error = 0;
    for (size_t k = 0; k < FIGURES; k++)
        for (size_t i = 0; i < 3; i++) {
            const double value =
                json_number_value(json_array_get(json_object_get(entry, keys[k]), i));
            largest = fmax(largest, fabs(value));
            error = fmax(error, fabs(actual->figures[k][i] - value));
        }
    return error <= 1e-8 * largest &&
           strcmp(actual->path, json_string_value(json_object_get(entry, "path"))) == 0 &&
           actual->mesh->point_count ==
               (size_t)json_integer_value(json_object_get(entry, "vertices")) &&
           actual->mesh->triangle_count ==
               (size_t)json_integer_value(json_object_get(entry, "triangles"));
}

/* Paths may repeat, so each mesh uses up one entry that it matches. */
static void check_meshes(const char *name, const swv_scene *scene, json_t *entries)
{
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        if (!swv_scene_node_mesh(scene, node))
            continue;
        summary actual;
        summarise(&actual, scene, node);
        size_t i = 0;
        while (i < json_array_size(entries) && !matches(&actual, json_array_get(entries, i)))
            i++;
        REQUIRE(json_array_remove(entries, i) == 0, "%s: mesh %s differs", name, actual.path);
    }
    REQUIRE(json_array_size(entries) == 0, "%s: meshes are missing", name);
}

TEST(corpus_meshes_match)
{
    json_t *root = vectors_load("fbx/expected.json");
    if (!root)
        return;
    const json_t *files = vectors_list(root, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        char relative[PATH_SIZE], path[PATH_SIZE];
        snprintf(relative, sizeof relative, "fbx/%s",
                 json_string_value(json_object_get(file, "file")));
        conformance_path(path, sizeof path, relative);
        swv_scene *scene = NULL;
        swv_error error = {0};
        REQUIRE(swv_scene_load_file(&scene, path, NULL, &error) == SWV_OK, "%s: %s", relative,
                error.message);
        check_meshes(relative, scene, json_object_get(file, "meshes"));
        swv_scene_free(scene);
    }
    json_decref(root);
}
