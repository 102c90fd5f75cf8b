/* Every file of the FBX corpus, through the command. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/run.h"

enum { PATH_SIZE = 4096 };

/* Paths may repeat, so the error is that of the best node with the expected path. */
static double best_error(const json_t *nodes, const json_t *expected)
{
    const json_t *world = json_object_get(expected, "world");
    const json_t *geometry = json_object_get(expected, "geometry_world");
    double best = INFINITY;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        if (strcmp(text_at(node, "path"), text_at(expected, "path")) == 0)
            best = fmin(best, fmax(relative_error(json_object_get(node, "world"), world),
                                   relative_error(json_object_get(node, "geometry_world"),
                                                  geometry ? geometry : world)));
    }
    return best;
}

static void check_file(const json_t *expected)
{
    const char *name = text_at(expected, "file");
    char relative[PATH_SIZE], path[PATH_SIZE];
    snprintf(relative, sizeof relative, "fbx/%s", name);
    REQUIRE(conformance_path(path, sizeof path, relative), "%s is missing", name);

    const json_t *actual = run_json(ARGS("world", path, "--json"), NULL);
    REQUIRE(json_equal(json_object_get(actual, "axes"), json_object_get(expected, "axes")),
            "%s: wrong axes", name);
    const double unit_ratio = json_number_value(json_object_get(actual, "unit_meters")) /
                              json_number_value(json_object_get(expected, "unit_meters"));
    REQUIRE(fabs(unit_ratio - 1) <= 1e-8, "%s: the unit is off by %g", name, unit_ratio - 1);

    const json_t *nodes = json_object_get(actual, "nodes");
    const json_t *wanted = json_object_get(expected, "nodes");
    REQUIRE(json_array_size(nodes) == json_array_size(wanted), "%s: wrong node count", name);
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        const json_t *node = json_array_get(wanted, i);
        const double error = best_error(nodes, node);
        REQUIRE(error <= 1e-8, "%s: %s is off by %g", name, text_at(node, "path"), error);
    }

    const run_result tree = run_swivel(ARGS("world", path), NULL);
    REQUIRE(tree.status == 0 && !strstr(tree.out, " nan "), "%s: no readable tree", name);
}

/* In parts, so that each stays within the time limit under the sanitizers. */
enum { PARTS = 8 };

TEST_LOOP(the_corpus_gives_its_recorded_matrices, 0, PARTS)
{
    char path[PATH_SIZE];
    if (!conformance_path(path, sizeof path, "fbx/expected.json"))
        return;
    json_t *corpus = json_load_file(path, JSON_DECODE_INT_AS_REAL, NULL);
    const json_t *files = json_object_get(corpus, "files");
    ck_assert_uint_ge(json_array_size(files), PARTS);
    for (size_t i = (size_t)_i; i < json_array_size(files); i += PARTS)
        check_file(json_array_get(files, i));
    json_decref(corpus);
}
