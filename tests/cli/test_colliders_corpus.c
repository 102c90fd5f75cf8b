/* Every collider and gravity of the glTF corpus, against the recorded values. */
#include <math.h>

#include "cli/corpus.h"
#include "cli/run.h"

static bool is_close(const json_t *actual, const json_t *expected)
{
    if (json_is_array(expected))
        return relative_error(actual, expected) <= 1e-8;
    if (!json_is_real(expected) && !json_is_integer(expected))
        return json_equal(actual, expected);
    const double wanted = json_number_value(expected);
    const double tolerance = wanted == floor(wanted) ? 1e-8 : 1e-8 * fmax(1, fabs(wanted));
    return json_is_number(actual) && fabs(json_number_value(actual) - wanted) <= tolerance;
}

static void check_file(const json_t *expected, const char *path)
{
    const json_t *result = run_json(ARGS("colliders", path, "--json", "--scene", "all"), NULL);
    const json_t *gravity = json_object_get(expected, "gravity");
    REQUIRE(!gravity || is_close(json_object_get(result, "gravity"), gravity), "%s: wrong gravity",
            path);
    const json_t *colliders = json_object_get(result, "colliders");
    const json_t *wanted = json_object_get(expected, "colliders");
    REQUIRE(json_array_size(colliders) == json_array_size(wanted), "%s: wrong count", path);
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        const char *key;
        json_t *value;
        json_object_foreach(json_array_get(wanted, i), key, value)
        {
            REQUIRE(is_close(json_object_get(json_array_get(colliders, i), key), value),
                    "%s: collider %zu has the wrong %s", path, i, key);
        }
    }
}

TEST_LOOP(the_gltf_corpus_gives_its_recorded_colliders, 0, CORPUS_PARTS)
{
    corpus_for_each_gltf(_i, check_file);
}
