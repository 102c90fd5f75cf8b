/* swivel world, on the files of tests/cases that a reader must play right. */
#include <string.h>

#include "cli/run.h"

#define CASE(name) SWIVEL_SOURCE_DIR "/tests/cases/animation/" name

/* The world matrix of the node at this path, as a new reference. */
static json_t *world_of(const char *file, const char *time, const char *path)
{
    const run_result result = run_swivel(ARGS("world", file, "--time", time, "--json"), NULL);
    ck_assert_msg(result.status == 0, "%s", result.err);
    const json_t *nodes = json_object_get(parse_output(result.out), "nodes");
    size_t i = 0;
    while (i < json_array_size(nodes) &&
           strcmp(text_at(json_array_get(nodes, i), "path"), path) != 0)
        i++;
    ck_assert_uint_lt(i, json_array_size(nodes));
    return json_incref(json_object_get(json_array_get(nodes, i), "world"));
}

static const struct {
    const char *file, *time, *path;
    double x;
    const char *warning;
} cases[] = {
    {CASE("muted_layer.fbx"), "1", "/Box", 10, NULL},
    {CASE("pointer.gltf"), "1", "/A", 5, NULL},
    {CASE("nan_curve.fbx"), "0.5", "/Good", 2, "Lcl Rotation of \"Bad\" is ignored"},
    {CASE("nan_curve.fbx"), "0.5", "/Bad", 0, "Lcl Rotation of \"Bad\" is ignored"},
};

TEST_LOOP(world_plays_what_the_author_saw, 0, COUNT_OF(cases))
{
    json_t *world = world_of(cases[_i].file, cases[_i].time, cases[_i].path);
    ck_assert_uint_eq(json_array_size(world), 16);
    for (size_t i = 0; i < 16; i++)
        ck_assert_double_eq(json_number_value(json_array_get(world, i)),
                            i == 12 ? cases[_i].x : i % 5 == 0);
    json_decref(world);
    const char *messages = run_swivel(ARGS("world", cases[_i].file, "--time", "0"), NULL).err;
    if (cases[_i].warning)
        expect_contains(messages, cases[_i].warning);
    else
        ck_assert_str_eq(messages, "");
}

TEST(a_gltf_1_file_has_the_pose_of_its_twin)
{
    char old[1024], twin[1024];
    if (!conformance_path(old, sizeof old, "gltf/BoxAnimatedV1/BoxAnimated.gltf") ||
        !conformance_path(twin, sizeof twin, "gltf/BoxAnimated/BoxAnimated.glb"))
        return;
    json_t *found = world_of(old, "2", "/inner_box"), *wanted = world_of(twin, "2", "/#0/#1/#2");
    ck_assert_double_lt(relative_error(found, wanted), 1e-6);
    json_decref(found);
    json_decref(wanted);
}
