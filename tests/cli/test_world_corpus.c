/* Every file of the FBX and glTF corpora, through the command. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/corpus.h"
#include "cli/run.h"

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

static void check_nodes(const json_t *actual, const json_t *expected)
{
    const char *name = text_at(expected, "file");
    const json_t *nodes = json_object_get(actual, "nodes");
    const json_t *wanted = json_object_get(expected, "nodes");
    REQUIRE(json_array_size(nodes) == json_array_size(wanted), "%s: wrong node count", name);
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        const json_t *node = json_array_get(wanted, i);
        const double error = best_error(nodes, node);
        REQUIRE(error <= 1e-8, "%s: %s is off by %g", name, text_at(node, "path"), error);
    }
}

static void check_file(const json_t *expected, const char *path)
{
    const char *name = text_at(expected, "file");
    const json_t *actual = run_json(ARGS("world", path, "--json"), NULL);
    REQUIRE(json_equal(json_object_get(actual, "axes"), json_object_get(expected, "axes")),
            "%s: wrong axes", name);
    const double unit_ratio = json_number_value(json_object_get(actual, "unit_meters")) /
                              json_number_value(json_object_get(expected, "unit_meters"));
    REQUIRE(fabs(unit_ratio - 1) <= 1e-8, "%s: the unit is off by %g", name, unit_ratio - 1);

    check_nodes(actual, expected);

    const run_result tree = run_swivel(ARGS("world", path), NULL);
    REQUIRE(tree.status == 0 && !strstr(tree.out, " nan "), "%s: no readable tree", name);
}

TEST_LOOP(the_corpus_gives_its_recorded_matrices, 0, CORPUS_PARTS)
{
    corpus_for_each(_i, check_file);
}

static void check_gltf_file(const json_t *expected, const char *path)
{
    check_nodes(run_json(ARGS("world", path, "--json"), NULL), expected);
}

TEST_LOOP(the_gltf_corpus_gives_its_recorded_matrices, 0, CORPUS_PARTS)
{
    corpus_for_each_gltf(_i, check_gltf_file);
}

static void check_frames(const json_t *expected, const char *path)
{
    const json_t *frames = json_object_get(expected, "frames");
    for (size_t f = 0; f < json_array_size(frames); f++) {
        const json_t *frame = json_array_get(frames, f), *wanted = json_object_get(frame, "nodes");
        char time[32];
        snprintf(time, sizeof time, "%.17g", json_number_value(json_object_get(frame, "time")));
        const json_t *actual = run_json(ARGS("world", path, "--time", time, "--json"), NULL);
        for (size_t i = 0; i < json_array_size(wanted); i++) {
            const json_t *node = json_array_get(wanted, i);
            const double error = best_error(json_object_get(actual, "nodes"), node);
            REQUIRE(error <= 1e-5, "%s at %s: %s is off by %g", path, time, text_at(node, "path"),
                    error);
        }
    }
}

TEST_LOOP(the_corpus_gives_its_recorded_frames, 0, CORPUS_PARTS)
{
    corpus_for_each(_i, check_frames);
}
