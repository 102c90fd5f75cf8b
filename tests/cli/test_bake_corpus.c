/* The meshes of the FBX corpus, against their recorded extents and their own tools' OBJ exports. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/corpus.h"
#include "cli/obj.h"
#include "cli/run.h"

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double mesh_error(const json_t *actual, const json_t *expected)
{
    static const char *const keys[] = {"min", "max", "centroid"};
    if (strcmp(text_at(actual, "path"), text_at(expected, "path")) != 0 ||
        number_at(actual, "vertices") != number_at(expected, "vertices") ||
        number_at(actual, "triangles") != number_at(expected, "triangles"))
        return INFINITY;
    double error = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        error = fmax(error, relative_error(json_object_get(actual, keys[i]),
                                           json_object_get(expected, keys[i])));
    return error;
}

static void check_extents(const json_t *expected, const char *path)
{
    const json_t *meshes = json_object_get(run_json(ARGS("bake", path, "--json"), NULL), "meshes");
    const json_t *wanted = json_object_get(expected, "meshes");
    REQUIRE(json_array_size(meshes) == json_array_size(wanted), "%s: wrong mesh count", path);
    if (corpus_has_tag(expected, "tool-disagrees"))
        return;
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        const json_t *mesh = json_array_get(wanted, i);
        double best = INFINITY; /* paths may repeat */
        for (size_t j = 0; j < json_array_size(meshes); j++)
            best = fmin(best, mesh_error(json_array_get(meshes, j), mesh));
        REQUIRE(best <= 1e-6, "%s: %s is off by %g", path, text_at(mesh, "path"), best);
    }
}

TEST_LOOP(the_corpus_gives_its_recorded_meshes, 0, CORPUS_PARTS)
{
    corpus_for_each(_i, check_extents);
}

/* What a corner has in common with another. Exports hold four to six decimals. */
enum { POSITION = 1, WINDING = 2, UV = 4, NORMAL = 8, EVERYTHING = 15 };
static const double position_tolerance = 1e-5, uv_tolerance = 1e-4, normal_tolerance = 1e-3;

static obj_vector unit(obj_vector a)
{
    const double length = sqrt(a.v[0] * a.v[0] + a.v[1] * a.v[1] + a.v[2] * a.v[2]);
    return length > 0 ? (obj_vector){{a.v[0] / length, a.v[1] / length, a.v[2] / length}} : a;
}

static int agreement(const obj_file *ours, const obj_corner *a, const obj_file *theirs,
                     const obj_corner *b, double tolerance)
{
    if (fabs(a->position.v[0] - b->position.v[0]) > tolerance ||
        obj_distance(a->position, b->position) > tolerance)
        return 0;
    const bool same_edge = obj_distance(ours->corners[a->next].position,
                                        theirs->corners[b->next].position) <= tolerance;
    const bool same_uv = !b->has_uv || obj_distance(a->uv, b->uv) <= uv_tolerance;
    const bool same_normal =
        !b->has_normal || obj_distance(a->normal, unit(b->normal)) <= normal_tolerance;
    return POSITION | (same_edge ? WINDING : 0) | (same_uv ? UV : 0) | (same_normal ? NORMAL : 0);
}

/* What every corner of theirs has in common with its best match among ours, in any order. */
static int compare(const obj_file *ours, const obj_file *theirs)
{
    double size = 1;
    for (size_t i = 0; i < theirs->corner_count; i++)
        size = fmax(size, obj_distance(theirs->corners[i].position, (obj_vector){{0}}));
    int common = EVERYTHING;
    size_t match = 0; /* the next one is usually close by */
    for (size_t i = 0; i < theirs->corner_count; i++) {
        int best = 0;
        for (size_t tried = 0; tried < ours->corner_count && (best & common) != common; tried++) {
            match = (match + 1) % ours->corner_count;
            const int found = agreement(ours, &ours->corners[match], theirs, &theirs->corners[i],
                                        size * position_tolerance);
            best = found > best ? found : best;
        }
        common &= best;
    }
    return common;
}

/* tests/README.md gives the reasons. */
static int known_differences(const char *export_name)
{
    static const char *const other_normals[] = {
        "blender_331_static_blend_shape.obj", "max2009_blob.obj",
        "maya_dual_quaternion.obj",           "motionbuilder_sausage_rrss.obj",
        "synthetic_geometric_squish.obj",     "synthetic_geometric_transform.obj",
    };
    for (size_t i = 0; i < COUNT_OF(other_normals); i++)
        if (strcmp(other_normals[i], export_name) == 0)
            return NORMAL;
    return 0;
}

static void check_export(const json_t *expected, const char *path)
{
    const char *export_name = text_at(expected, "tool_obj");
    if (*export_name == '\0' || corpus_has_tag(expected, "tool-disagrees"))
        return;
    char export_path[CORPUS_PATH_SIZE];
    corpus_path(export_path, export_name);
    char *text = read_whole_file(export_path);
    const obj_file theirs = obj_parse(text);
    const run_result result = run_swivel(ARGS("bake", path, "-o", "-"), NULL);
    REQUIRE(result.status == 0, "%s", result.err);
    const obj_file ours = obj_parse(result.out);

    const int differences = EVERYTHING & ~compare(&ours, &theirs);
    REQUIRE(differences == known_differences(export_name),
            "%s differs from %s in %d (1 position, 2 winding, 4 UV, 8 normal)", path, export_name,
            differences);
    free(ours.corners);
    free(theirs.corners);
    free(text);
}

TEST_LOOP(baked_corners_match_the_tools_own_exports, 0, CORPUS_PARTS)
{
    corpus_for_each(_i, check_export);
}
