/* swivel convert and diff, on the files of tests/cases. */
#include <math.h>
#include <string.h>

#include "cli/folder.h"
#include "cli/run.h"

#define CLIP(name) SWIVEL_SOURCE_DIR "/tests/cases/animation/" name
#define PAIR(name, extension)                                                                      \
    SWIVEL_SOURCE_DIR "/tests/cases/diff/" name "_a" extension,                                    \
        SWIVEL_SOURCE_DIR "/tests/cases/diff/" name "_b" extension

static json_t *report, *written;

static const json_t *item(const json_t *object, const char *key, size_t index)
{
    return json_array_get(json_object_get(object, key), index);
}

static size_t length(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

static size_t index_at(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

/* To out.gltf, in a new folder. With no option, diff must find it equal. */
static void convert(const char *file, const char *option, const char *value)
{
    enter_folder();
    report = json_incref(
        run_json(ARGS("convert", file, "--json", "-o", "out.gltf", option, value), NULL));
    written = json_load_file("out.gltf", 0, NULL);
    const run_result diff = run_swivel(ARGS("diff", file, "out.gltf"), NULL);
    REQUIRE(option || diff.status == 0, "%s%s", diff.out, diff.err);
}

static void finish(void)
{
    json_decref(report);
    json_decref(written);
    leave_folder(ARGS("out.gltf"));
}

static const json_t *times_of(const json_t *animation, const json_t *channel)
{
    const json_t *sampler = item(animation, "samplers", index_at(channel, "sampler"));
    return item(written, "accessors", index_at(sampler, "input"));
}

static void expect_span(size_t index, double end)
{
    const json_t *animation = item(written, "animations", index);
    double first = HUGE_VAL, last = -HUGE_VAL;
    for (size_t i = 0; i < length(animation, "channels"); i++) {
        const json_t *times = times_of(animation, item(animation, "channels", i));
        first = fmin(first, json_number_value(item(times, "min", 0)));
        last = fmax(last, json_number_value(item(times, "max", 0)));
    }
    ck_assert_double_eq(first, 0);
    ck_assert_double_eq_tol(last, end, 1e-6);
}

static size_t most_keys(const char *node)
{
    const json_t *animation = item(written, "animations", 0);
    size_t most = 0;
    for (size_t i = 0; i < length(animation, "channels"); i++) {
        const json_t *channel = item(animation, "channels", i);
        const json_t *target =
            item(written, "nodes", index_at(json_object_get(channel, "target"), "node"));
        const size_t count = index_at(times_of(animation, channel), "count");
        if ((!node || strcmp(text_at(target, "name"), node) == 0) && count > most)
            most = count;
    }
    return most;
}

static double coordinate(const char *node, const char *time, size_t axis)
{
    const json_t *world =
        run_json(ARGS("world", "out.gltf", "--node", node, "--time", time, "--json"), NULL);
    return json_number_value(item(item(world, "nodes", 0), "world", 12 + axis));
}

static double delay(void)
{
    return json_number_value(json_object_get(item(report, "animations", 0), "delay"));
}

TEST(a_bone_gets_no_more_keys_than_frames)
{
    convert(CLIP("dense_chain.fbx"), NULL, NULL);
    ck_assert_uint_eq(most_keys(NULL), 11);
    ck_assert_uint_eq(length(written, "accessors"), 1 + 8 + 1); /* times, rotations, a skin */
    finish();
}

TEST(far_things_erase_no_motion)
{
    convert(CLIP("far_lift.fbx"), NULL, NULL);
    ck_assert_double_eq_tol(coordinate("Lift", "1", 1), 239, 1e-4);
    finish();
    convert(CLIP("far_button.fbx"), NULL, NULL);
    ck_assert_double_eq_tol(coordinate("Button", "0.5", 1), 0.03, 1e-7);
    ck_assert(json_is_true(json_object_get(report, "exact")));
    finish();
}

TEST(a_keyed_channel_keeps_one_key)
{
    convert(CLIP("held_bone.fbx"), NULL, NULL);
    ck_assert_uint_eq(most_keys("Ear"), 1);
    finish();
}

TEST(clips_start_at_zero)
{
    convert(CLIP("late_take.fbx"), NULL, NULL);
    expect_span(0, 1.6);
    ck_assert_double_eq_tol(delay(), -16.0 / 3, 1e-6);
    finish();
    convert(CLIP("negative_times.gltf"), NULL, NULL);
    expect_span(0, 3);
    ck_assert_double_eq(delay(), 1);
    finish();
}

static const struct {
    const char *file, *range, *note;
    double ends[2];
} ranges[] = {
    {CLIP("keys_past_range.fbx"), "take", "cuts its keys, which run from 0 to 3 s", {1}},
    {CLIP("keys_past_range.fbx"), "keys", NULL, {3}},
    {CLIP("keys_past_range.fbx"), "0.5:2.5", NULL, {2}},
    {CLIP("keys_past_range.fbx"), "5:6", "its keys run only from 0 to 3 s", {1}},
    {CLIP("range_past_keys.fbx"), "take", "and 1 more: its range is 0 to 60 s", {60, 60}},
    {CLIP("range_past_keys.fbx"), "keys", NULL, {1, 3}},
    {CLIP("negative_times.gltf"), "-0.5:1", NULL, {1.5}},
    {CLIP("pointer.gltf"), "0.25:1", NULL, {0.75}},
};

TEST_LOOP(a_range_chooses_the_span, 0, COUNT_OF(ranges))
{
    convert(ranges[_i].file, "--range", ranges[_i].range);
    for (size_t i = 0; i < 2 && ranges[_i].ends[i] > 0; i++)
        expect_span(i, ranges[_i].ends[i]);
    ck_assert_uint_eq(length(report, "notes"), ranges[_i].note != NULL);
    if (ranges[_i].note)
        expect_contains(text_at(item(report, "notes", 0), "message"), ranges[_i].note);
    finish();
}

TEST(a_range_of_a_gltf_file_keeps_its_motion)
{
    convert(CLIP("pointer.gltf"), "--range", "0.25:1");
    ck_assert_double_eq_tol(coordinate("A", "0", 0), 1.25, 1e-6);
    ck_assert_double_eq_tol(coordinate("A", "0.75", 0), 5, 1e-6);
    finish();
}

TEST(resampling_says_what_it_loses)
{
    convert(CLIP("dense_chain.fbx"), "--fps", "9");
    ck_assert_uint_eq(most_keys(NULL), 4);
    ck_assert(json_is_false(json_object_get(report, "exact")));
    ck_assert_uint_eq(length(report, "notes"), 1);
    ck_assert_uint_eq(index_at(item(report, "notes", 0), "count"), 8);
    finish();
}

TEST(a_skeleton_with_no_mesh_gets_a_skin)
{
    convert(CLIP("skeleton_only.fbx"), NULL, NULL);
    const json_t *skin = item(written, "skins", 0);
    ck_assert_uint_eq(length(skin, "joints"), 2);
    for (size_t j = 0; j < 2; j++)
        ck_assert_str_eq(
            text_at(item(written, "nodes", (size_t)json_integer_value(item(skin, "joints", j))),
                    "name"),
            j == 0 ? "Hips" : "Spine");
    finish();
}

TEST_LOOP(a_joint_that_undoes_an_uneven_scale_keeps_its_shape, 0, 2)
{
    convert(_i ? CLIP("thin_parent.fbx") : CLIP("stretchy_joint.fbx"), NULL, NULL);
    const json_t *mesh =
        item(run_json(ARGS("bake", "out.gltf", "--time", "0.5", "--json"), NULL), "meshes", 0);
    ck_assert_double_eq_tol(json_number_value(item(mesh, "min", 0)), 1 - sqrt(0.5), 1e-4);
    ck_assert_double_eq_tol(json_number_value(item(mesh, "max", 0)), 1 + sqrt(0.5), 1e-4);
    ck_assert(json_is_true(json_object_get(report, "exact")));
    finish();
}

TEST(a_lost_curve_is_not_exact)
{
    convert(CLIP("nan_curve.fbx"), NULL, NULL);
    ck_assert(json_is_false(json_object_get(report, "exact")));
    finish();
}

static const struct {
    const char *a, *b, *kind, *path;
} pairs[] = {{PAIR("viewport", ".fbx"), "position", "/Knee"},
             {PAIR("survey", ".fbx"), "vertices", "/Wall"},
             {PAIR("morph", ".gltf"), "blend_shape", "/A"},
             {PAIR("weights", ".fbx"), "skin_weights", "/Sleeve"},
             {PAIR("floor", ".gltf"), "collider", "/Floor"}};

TEST_LOOP(diff_tells_each_pair_apart, 0, 2 * COUNT_OF(pairs))
{
    const char *files[] = {pairs[_i / 2].a, pairs[_i / 2].b};
    const run_result result =
        run_swivel(ARGS("diff", files[_i % 2], files[1 - _i % 2], "--json"), NULL);
    ck_assert_int_eq(result.status, 1);
    const json_t *root = parse_output(result.out);
    ck_assert_uint_eq(length(root, "differences"), 1);
    ck_assert_str_eq(text_at(item(root, "differences", 0), "kind"), pairs[_i / 2].kind);
    ck_assert_str_eq(text_at(item(root, "differences", 0), "path"), pairs[_i / 2].path);
}

TEST(viewport_cameras_are_not_converted)
{
    convert(pairs[0].a, NULL, NULL);
    ck_assert_uint_eq(length(written, "cameras"), 0);
    ck_assert_uint_eq(length(report, "notes"), 0);
    finish();
}
