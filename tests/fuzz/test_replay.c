/* The fuzzers' seeds and regressions, in every variant, with no libFuzzer. */
#include <glob.h>
#include <string.h>

#include <swivel/swivel.h>

#include "fuzz/binary_form.h"
#include "fuzz/exercise.h"
#include "fuzz/promise.h"
#include "support/test.h"

#define FOLDER SWIVEL_SOURCE_DIR "/tests/fuzz/"

static void for_each_file(const char *pattern, void (*visit)(const char *path, span file))
{
    static uint8_t bytes[LARGEST_INPUT + 1];
    glob_t found;
    ck_assert_int_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        buffer file = {.data = bytes, .capacity = LARGEST_INPUT};
        put_content_of(&file, found.gl_pathv[i]);
        bytes[file.size] = '\0';
        visit(found.gl_pathv[i], (span){bytes, file.size});
    }
    globfree(&found);
}

static void replay(const char *path, span file)
{
    promise_input_name = path;
    for (unsigned variant = 0; variant < EXERCISE_VARIANT_COUNT; variant++)
        (void)exercise(file.data, file.size, variant);
}

TEST(regressions_keep_every_promise)
{
    for_each_file(FOLDER "regressions/*", replay);
}

static swv_scene *load(const char *path, span file)
{
    swv_scene *scene = NULL;
    swv_error error = {0};
    REQUIRE(swv_scene_load_memory(&scene, file.data, file.size, NULL, &error) == SWV_OK, "%s: %s",
            path, error.message);
    return scene;
}

static void expect_same_scene(const char *path, span text, span binary)
{
    swv_scene *a = load(path, text), *b = load(path, binary);
    swv_comparison *comparison = NULL;
    ck_assert_int_ne(swv_scene_format(a), swv_scene_format(b));
    ck_assert_int_eq(swv_scene_compare(&comparison, a, b, NULL, NULL), SWV_OK);
    REQUIRE(comparison->node_count > 0 && comparison->difference_count == 0,
            "%s: the binary form has %zu differences", path, comparison->difference_count);
    swv_comparison_free(comparison);
    swv_scene_free(a);
    swv_scene_free(b);
}

/* A seed that is refused would leave a fuzzer to find the format by itself. */
static void replay_seed(const char *path, span text)
{
    static uint8_t bytes[LARGEST_INPUT];
    const bool is_fbx = strcmp(strrchr(path, '.'), ".fbx") == 0;
    replay(path, text);
    for (int big_endian = 0; big_endian <= is_fbx; big_endian++) {
        buffer binary = {.data = bytes, .capacity = sizeof bytes, .big_endian = big_endian};
        (is_fbx ? put_binary_fbx : put_glb)(&binary, (const char *)text.data);
        expect_same_scene(path, text, (span){bytes, binary.size});
    }
}

TEST(seeds_load_alike_as_text_and_binary)
{
    for_each_file(FOLDER "seeds/*", replay_seed);
}
