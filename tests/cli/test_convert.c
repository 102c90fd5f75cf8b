/* swivel convert, and bake's .glb. Tests that write files work in an empty folder of their own. */
#include <stdlib.h>
#include <string.h>

#include <swivel/convert.h>
#include <swivel/io.h>

#include "cli/folder.h"
#include "cli/full_disk.h"
#include "cli/planted.h"
#include "cli/run.h"

static const char arm[] = ARM, rig[] = RIG;

static const char painted[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
    " \"nodes\": [{\"translation\": [1, 2, 3], \"extras\": {\"tag\": \"kept\"}}],"
    " \"materials\": [{\"name\": \"Paint\", \"alphaMode\": \"BLEND\"}]}";

static const char sheared[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\":"
    " [{\"name\": \"Lean\", \"matrix\": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]}";

static const char *succeed(const char *const *arguments, const char *input)
{
    const run_result result = run_swivel(arguments, input);
    REQUIRE(result.status == 0, "status %d: %s%s", result.status, result.out, result.err);
    return result.err;
}

static void expect_start(const char *path, const char *start)
{
    char *content = read_whole_file(path);
    REQUIRE(strncmp(content, start, strlen(start)) == 0, "%s starts with %.8s", path, content);
    free(content);
}

TEST(convert_gives_the_same_scene_in_the_format_of_the_extension)
{
    enter_folder();
    succeed(ARGS("convert", arm, "-o", "a.glb"), NULL);
    succeed(ARGS("convert", arm, "-o", "a.GLTF"), NULL);
    expect_start("a.glb", "glTF");
    expect_start("a.GLTF", "{");
    succeed(ARGS("diff", arm, "a.glb"), NULL);
    succeed(ARGS("diff", arm, "a.GLTF"), NULL);
    leave_folder(ARGS("a.glb", "a.GLTF"));
}

TEST(convert_gives_its_notes_as_json)
{
    const json_t *root =
        run_json(ARGS("convert", "-", "-o", "/dev/null", "--unit", "cm", "--json"), sheared);
    const json_t *note = json_array_get(json_object_get(root, "notes"), 0);
    ck_assert(json_is_true(json_object_get(root, "exact")));
    ck_assert_double_eq(json_number_value(json_object_get(root, "unit_meters")), 0.01);
    ck_assert_str_eq(text_at(json_object_get(root, "axes"), "up"), "+y");
    ck_assert_str_eq(text_at(note, "kind"), "changed");
    ck_assert_str_eq(text_at(note, "path"), "/Lean");
    root = run_json(ARGS("convert", arm, "-o", "/dev/null", "--json"), NULL);
    ck_assert_uint_eq(json_array_size(json_object_get(root, "notes")), 0);
    expect_error(run_swivel(ARGS("convert", arm, "-o", "-", "--json"), NULL), "both use standard");
}

TEST(convert_carries_over_the_rest_of_a_gltf_file)
{
    enter_folder();
    ck_assert_str_eq(succeed(ARGS("convert", "-", "--to", "blender", "-o", "a.gltf"), painted), "");
    json_t *file = json_load_file("a.gltf", 0, NULL);
    const json_t *node = json_array_get(json_object_get(file, "nodes"), 0);
    json_t *moved = json_pack("[f, f, f]", 1.0, -3.0, 2.0);
    ck_assert_double_eq(relative_error(json_object_get(node, "translation"), moved), 0);
    ck_assert_str_eq(text_at(json_object_get(node, "extras"), "tag"), "kept");
    ck_assert_str_eq(text_at(json_array_get(json_object_get(file, "materials"), 0), "alphaMode"),
                     "BLEND");
    json_decref(moved);
    json_decref(file);
    leave_folder(ARGS("a.gltf"));
}

#define ROOTED(root) GLTF_NODES("{" root "'children':[1]},{'translation':[1,2,3]}")

static const struct {
    const char *file, *option, *value;
} repairs[] = {
    {ROOTED("'scale':[100,100,100],"), "--unit", "100"},
    {ROOTED("'scale':[0.01,0.01,0.01],"), "--unit", "cm"},
    {ROOTED("'rotation':[-0.70710678,0,0,0.70710678],"), "--axes", "+x,+z,-y"},
    {ROOTED("'rotation':[0.70710678,0,0,0.70710678],"), "--axes", "+x,-z,+y"},
    {ROOTED("'scale':[-1,1,1],"), "--axes", "-x,+y,+z"},
};

TEST_LOOP(convert_repairs_a_model_as_the_manual_says, 0, COUNT_OF(repairs))
{
    enter_folder();
    succeed(
        ARGS("convert", "-", repairs[_i].option, repairs[_i].value, "--apply-root", "-o", "a.glb"),
        planted(repairs[_i].file));
    succeed(ARGS("diff", "-", "a.glb"), planted(ROOTED("")));
    leave_folder(ARGS("a.glb"));
}

TEST(convert_names_the_helper_of_a_sheared_matrix)
{
    enter_folder();
    expect_contains(
        succeed(ARGS("convert", "-", "-o", "a.glb"), sheared),
        "note: node \"Lean\": TRS cannot hold its shear, so it gets a parent, \"Lean_Shear\"");
    succeed(ARGS("diff", "-", "a.glb"), sheared);
    leave_folder(ARGS("a.glb"));
}

TEST(convert_refuses_bad_usage)
{
    expect_error(run_swivel(ARGS("convert", arm), NULL), "give -o OUT.glb");
    expect_error(run_swivel(ARGS("convert", arm, "-o", ""), NULL), "empty");
    expect_error(run_swivel(ARGS("convert", arm, "-o", "a.fbx"), NULL), ".glb or .gltf");
    expect_error(run_swivel(ARGS("convert", arm, "-o", "-", "--tolerance", "0"), NULL),
                 "--tolerance");
    expect_error(run_swivel(ARGS("convert", arm, "-o", "-", "--fps", "0"), NULL), "--fps");
    for (const char *const *range = ARGS("all", "2:1", "1:", ":1", "0:inf"); *range; range++)
        expect_error(run_swivel(ARGS("convert", arm, "-o", "-", "--range", *range), NULL),
                     "--range");
}

TEST(convert_reports_a_full_disk_in_one_line)
{
    expect_error(run_swivel(ARGS("convert", arm, "-o", "/dev/full"), NULL), "/dev/full: ");
    expect_error(run_swivel_into("/dev/full", ARGS("convert", arm, "-o", "-")), "standard output");
}

TEST(convert_replaces_its_input_whole_or_not_at_all)
{
    enter_folder();
    succeed(ARGS("convert", arm, "-o", "a.gltf"), NULL);
    char *before = read_whole_file("a.gltf");
    const run_result result =
        run_swivel_on_full_disk(ARGS("convert", "a.gltf", "--to", "unreal", "-o", "a.gltf"), 200);
    expect_error(result, "a.gltf: cannot write the file");
    expect_file("a.gltf", before);
    free(before);

    succeed(ARGS("convert", "a.gltf", "-o", "a.gltf"), NULL);
    succeed(ARGS("diff", arm, "a.gltf"), NULL);
    leave_folder(ARGS("a.gltf"));
}

static bool cancel(void *user, uint64_t done, uint64_t total)
{
    (void)user, (void)done, (void)total;
    return false;
}

/* A kept source with no animation has no stage to count but the writing. */
TEST(convert_cancelled_at_the_last_moment_leaves_its_input)
{
    enter_folder();
    put_file("a.gltf", painted);
    swv_scene *scene = NULL;
    const swv_load_options keep = {.flags = SWV_LOAD_KEEP_SOURCE};
    const swv_convert_options options = {.progress = {.report = cancel}};
    ck_assert_int_eq(swv_scene_load_file(&scene, "a.gltf", &keep, NULL), SWV_OK);
    ck_assert_int_eq(swv_scene_write_gltf(&(swv_output){.path = "a.gltf"}, scene, &options, NULL),
                     SWV_ERR_CANCELLED);
    expect_file("a.gltf", painted);
    swv_scene_free(scene);
    leave_folder(ARGS("a.gltf"));
}

static json_t *first_mesh(const char *const *arguments)
{
    return json_incref(json_array_get(json_object_get(run_json(arguments, NULL), "meshes"), 0));
}

TEST(bake_writes_the_posed_meshes_as_glb)
{
    enter_folder();
    json_t *posed =
        first_mesh(ARGS("bake", arm, "--time", "0.5", "--to", "gltf", "-o", "a.glb", "--json"));
    json_t *read = first_mesh(ARGS("bake", "a.glb", "--json"));
    expect_start("a.glb", "glTF");
    ck_assert(json_equal(json_object_get(read, "triangles"), json_object_get(posed, "triangles")));
    for (const char *const *key = ARGS("min", "max"); *key; key++)
        ck_assert_double_le(
            relative_error(json_object_get(read, *key), json_object_get(posed, *key)), 1e-6);
    json_decref(posed);
    json_decref(read);
    leave_folder(ARGS("a.glb"));
}

TEST(a_number_that_overflows_in_the_new_unit_is_an_error)
{
    const char *file = SWIVEL_SOURCE_DIR "/tests/fuzz/regressions/rtc_center_overflows.gltf";
    const run_result result = run_swivel(ARGS("convert", file, "--unit", "mm", "-o", "-"), NULL);
    ck_assert_int_eq(result.status, 2);
    expect_contains(result.err, "too large");
}
