/* swivel edit and --from, on cases that can be worked out by hand. Results are in metres. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/folder.h"
#include "cli/run.h"

#define OUT "out.gltf"
#define EDIT(file, ...) edit(ARGS("edit", file, "-o", OUT, __VA_ARGS__))

static const char rig[] = RIG, arm[] = ARM, stack[] = SWIVEL_SOURCE_DIR "/examples/stack.gltf";

/* Returns its notes. */
static const char *edit(const char *const *arguments)
{
    const run_result result = run_swivel(arguments, NULL);
    REQUIRE(result.status == 0, "%s", result.err);
    return result.err;
}

static const json_t *named(const json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(text_at(json_array_get(list, i), "name"), name) == 0)
            return json_array_get(list, i);
    return NULL;
}

static void expect_numbers(const json_t *list, size_t first, double x, double y, double z)
{
    const double wanted[] = {x, y, z};
    for (size_t i = 0; i < 3; i++) {
        const json_t *found = json_array_get(list, first + i);
        REQUIRE(found && fabs(json_number_value(found) - wanted[i]) < 1e-5,
                "number %zu is %g, not %g", i, json_number_value(found), wanted[i]);
    }
}

static const json_t *world_matrix(const char *const *arguments, const char *name)
{
    return json_object_get(named(json_object_get(run_json(arguments, NULL), "nodes"), name),
                           "world");
}

static void expect_place(const char *name, double x, double y, double z)
{
    expect_numbers(world_matrix(ARGS("world", OUT, "--json"), name), 12, x, y, z);
}

static const json_t *played(const char *name, const char *clip, const char *time)
{
    return world_matrix(ARGS("world", OUT, "--json", "--animation", clip, "--time", time), name);
}

static const json_t *written(const char *key)
{
    char *text = read_whole_file(OUT);
    const json_t *list = json_object_get(parse_output(text), key);
    free(text);
    return list;
}

/* Writes a copy of a file, with each `from` replaced. */
static void put_variant(const char *path, const char *source, const char *from, const char *to)
{
    char *text = read_whole_file(source), *at = text;
    FILE *file = fopen(path, "wb");
    REQUIRE(file, "cannot make the file");
    for (char *found; (found = strstr(at, from)); at = found + strlen(from))
        fprintf(file, "%.*s%s", (int)(found - at), at, to);
    REQUIRE(fputs(at, file) >= 0 && fclose(file) == 0, "cannot write the file");
    free(text);
}

TEST(edit_moves_in_local_space_at_first_and_children_follow)
{
    enter_folder();
    EDIT(rig, "--node", "Elbow", "--translate", "10,0,0");
    expect_place("Hand", 0.259808, 0.95, 0);
    EDIT(rig, "--node", "Elbow", "--space", "world", "--translate", "10,0,0");
    expect_place("Hand", 0.359808, 0.85, 0);
    EDIT(rig, "--node", "Elbow", "--rotate", "0,0,1,-90", "--scale", "2");
    expect_place("Hand", 0.659808, 0.65, 0);
    leave_folder(ARGS(OUT));
}

TEST(edit_carries_a_node_s_keys_along)
{
    enter_folder();
    EDIT(arm, "--node", "Elbow", "--rotate", "0,0,1,90");
    expect_numbers(played("Elbow", "Bend", "1"), 0, -1, 0, 0);
    leave_folder(ARGS(OUT));
}

TEST(a_frozen_node_is_the_identity_and_its_colliders_stay)
{
    enter_folder();
    EDIT(stack, "--node", "Crate", "--freeze");
    const json_t *crate = named(written("nodes"), "Crate");
    ck_assert(!json_object_get(crate, "translation") && !json_object_get(crate, "scale"));
    const run_result result = run_swivel(ARGS("diff", stack, OUT), NULL);
    ck_assert(result.status == 1 && !strstr(result.out, "collider"));
    leave_folder(ARGS(OUT));
}

TEST(a_pivot_goes_to_a_point_or_to_the_mesh_s_box)
{
    enter_folder();
    EDIT(arm, "--node", "Sleeve", "--pivot", "center");
    expect_place("Sleeve", 0.1, 0, 0);
    EDIT(arm, "--node", "Sleeve", "--pivot", "bottom");
    expect_place("Sleeve", 0.1, -0.01, 0);
    EDIT(rig, "--node", "Elbow", "--pivot", "5,0,0");
    expect_place("Elbow", 0.259808, 0.7, 0);
    expect_place("Hand", 0.259808, 0.85, 0);
    leave_folder(ARGS(OUT));
}

TEST(a_node_that_shears_under_a_new_parent_has_a_helper_until_it_leaves)
{
    enter_folder();
    expect_contains(EDIT(rig, "--node", "Shoulder", "--parent", "Stretched"), "\"Shoulder_Shear\"");
    expect_place("Hand", 0.259808, 0.85, 0);
    ck_assert_int_eq(rename(OUT, "first.gltf"), 0);
    EDIT("first.gltf", "--node", "Shoulder", "--parent", "/");
    expect_place("Hand", 0.259808, 0.85, 0);
    ck_assert_ptr_null(named(written("nodes"), "Shoulder_Shear"));
    leave_folder(ARGS(OUT, "first.gltf"));
}

#define SHARED_MESH                                                                                \
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,1,2]}],"               \
    "\"nodes\":[{\"name\":\"A\",\"mesh\":0,\"scale\":[-2,2,2],\"children\":[3]},"                  \
    "{\"name\":\"B\",\"mesh\":0},{\"name\":\"C\",\"mesh\":1}," KEPT_NODE "],"                      \
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]},"                            \
    "{\"primitives\":[{\"attributes\":{\"POSITION\":1}}]}],"                                       \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","       \
    "\"min\":[0,0,0],\"max\":[1,1,0]},{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126," \
    "\"count\":3,\"type\":\"VEC3\",\"min\":[0,0,0],\"max\":[1,1,0]}],"                             \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":72}],\"buffers\":[{\"byteLength\":72,\"uri\":"  \
    "\"data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"                              \
    "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}],\"x\\u0041\":" KEPT_VALUE "}"
#define KEPT_VALUE                                                                                 \
    "{ \"big\": 1234567890123456.7890123, \"e\":1.50E+2, \"s\": \"\\u00e9\\/\", \"n\":[ null , "   \
    "-0.0 ]}"
#define KEPT_NODE "{\"name\":\"D\",\"translation\":[1,0,0],\"extras\":" KEPT_VALUE "}"

TEST(a_shared_mesh_is_copied_for_the_frozen_node_alone)
{
    enter_folder();
    put_file("in.gltf", SHARED_MESH);
    EDIT("in.gltf", "--node", "A", "--freeze");
    ck_assert_uint_eq(json_array_size(written("meshes")), 3);
    expect_place("D", -2, 0, 0);
    const json_t *meshes = json_object_get(run_json(ARGS("bake", OUT, "--json"), NULL), "meshes");
    expect_numbers(json_object_get(json_array_get(meshes, 0), "min"), 0, -2, 0, 0);
    expect_numbers(json_object_get(json_array_get(meshes, 1), "max"), 0, 1, 1, 0);
    leave_folder(ARGS(OUT, "in.gltf"));
}

TEST(unknown_members_survive_an_edit_byte_for_byte)
{
    enter_folder();
    put_file("in.gltf", SHARED_MESH);
    EDIT("in.gltf", "--node", "D", "--parent", "B", "--node", "A", "--remove", "--unit", "cm");
    char *text = read_whole_file(OUT);
    const char *first = strstr(text, KEPT_VALUE);
    ck_assert(first && strstr(first + 1, KEPT_VALUE) && strstr(text, "\"x\\u0041\""));
    free(text);
    leave_folder(ARGS(OUT, "in.gltf"));
}

TEST(a_removed_node_takes_its_children_and_its_own_data)
{
    enter_folder();
    put_file("in.gltf", SHARED_MESH);
    expect_contains(EDIT("in.gltf", "--node", "A", "--remove", "--node", "C", "--remove"), "\"D\"");
    ck_assert_uint_eq(json_array_size(written("nodes")), 1);
    ck_assert_uint_eq(json_array_size(written("meshes")), 1);
    ck_assert(json_number_value(
                  json_object_get(json_array_get(written("buffers"), 0), "byteLength")) == 36);
    leave_folder(ARGS(OUT, "in.gltf"));
}

TEST(clips_are_trimmed_renamed_and_dropped)
{
    enter_folder();
    EDIT(arm, "--clip", "Twist", "--drop", "--clip", "Bend", "--trim", "0.5:1", "--rename", "End");
    ck_assert_uint_eq(json_array_size(written("animations")), 1);
    expect_numbers(played("Elbow", "End", "0"), 0, sqrt(0.5), sqrt(0.5), 0);
    expect_numbers(played("Elbow", "End", "0.5"), 0, 0, 1, 0);
    leave_folder(ARGS(OUT));
}

/* The character is the FBX file, or that file in another frame. */
TEST_LOOP(a_clip_is_added_across_frames_and_namespaces, 0, 3)
{
    enter_folder();
    put_variant("clip.fbx", arm, "Model::", "Model::mixamorig:");
    edit(_i == 2 ? ARGS("convert", "clip.fbx", "-o", "clip.glb", "--unit", "0.01")
                 : ARGS("convert", "clip.fbx", "-o", "clip.glb"));
    edit(ARGS("convert", arm, "-o", "arm.glb"));
    const char *clip = _i == 0 ? "clip.fbx" : "clip.glb";
    const char *notes =
        EDIT(_i == 1 ? arm : "arm.glb", "--clip", "*", "--drop", "--add-clip", clip);
    REQUIRE(_i == 2 || !*notes, "%s", notes);
    expect_numbers(played("Elbow", "Bend", "1"), 0, 0, 1, 0);
    expect_numbers(played("Elbow", "Twist", "1"), 4, 0, 0, 1);
    expect_numbers(played("Elbow", "Twist", "1"), 12, 0.1, 0, 0);
    leave_folder(ARGS(OUT, "clip.fbx", "clip.glb", "arm.glb"));
}

TEST(bones_that_do_not_match_or_rest_differently_are_named)
{
    enter_folder();
    put_variant("other.fbx", arm, "Model::Shoulder", "Model::Collar");
    put_variant("long.fbx", arm, "\"A\",10,0,0", "\"A\",15,0,0");
    const char *notes = EDIT(arm, "--add-clip", "other.fbx");
    expect_contains(notes, "the character lacks these of the clip: \"Collar\"");
    expect_contains(notes, "which stay at rest: \"Shoulder\"");
    expect_contains(EDIT(arm, "--add-clip", "long.fbx"), "rest differently");
    leave_folder(ARGS(OUT, "other.fbx", "long.fbx"));
}

TEST(a_clip_in_place_keeps_its_rise_and_loses_its_travel)
{
    enter_folder();
    put_variant("a.fbx", arm, "32,2, \"Lcl Rotation\"", "32,1, \"Lcl Translation\"");
    put_variant("walk.fbx", "a.fbx", "33,32, \"d|Z\"", "33,32, \"d|Z\"\nC: \"OP\",43,32, \"d|Y\"");
    EDIT("walk.fbx", "--clip", "Bend", "--in-place");
    expect_numbers(played("Elbow", "Bend", "1"), 12, 0.1, 0.9, 0);
    leave_folder(ARGS(OUT, "a.fbx", "walk.fbx"));
}

/* Bend now lasts a quarter of a second, and its keys walk on for the rest of one. */
TEST(steps_on_clips_work_within_the_range_that_is_written)
{
    enter_folder();
    put_variant("a.fbx", arm, "32,2, \"Lcl Rotation\"", "32,1, \"Lcl Translation\"");
    put_variant("cut.fbx", "a.fbx", "\"\",46186158000", "\"\",11546539500");
    EDIT("cut.fbx", "--clip", "Bend", "--trim", "0.5:0.9", "--range", "keys");
    expect_numbers(played("Shoulder", "Bend", "0.4"), 12, 0, 0, 0.81);
    EDIT("cut.fbx", "--clip", "Bend", "--in-place", "--range", "keys");
    expect_numbers(played("Shoulder", "Bend", "1"), 12, 0, 0, 0);
    expect_contains(EDIT(arm, "--clip", "*", "--drop", "--add-clip", "cut.fbx"), "cuts its keys");
    leave_folder(ARGS(OUT, "a.fbx", "cut.fbx"));
}

TEST(an_edit_keeps_the_range_of_the_keys)
{
    enter_folder();
    put_variant("long.fbx", arm, "\"\",46186158000", "\"\",2771169480000");
    EDIT("long.fbx", "--node", "Elbow", "--pivot", "1,2,3", "--range", "keys");
    expect_contains(run_text(ARGS("world", OUT, "--animation", "Bend"), NULL), "(0 to 1 s)");
    leave_folder(ARGS(OUT, "long.fbx"));
}

TEST(a_clip_file_s_real_frame_can_be_stated)
{
    enter_folder();
    edit(ARGS("convert", arm, "-o", "clip.glb", "--to", "blender"));
    EDIT(arm, "--clip", "*", "--drop", "--clip-from", "blender", "--add-clip", "clip.glb");
    expect_numbers(played("Elbow", "Bend", "1"), 0, 0, 1, 0);
    leave_folder(ARGS(OUT, "clip.glb"));
}

TEST_LOOP(in_between_shapes_play_alike_as_morphs_of_their_own, 0, 2)
{
    char source[512];
    if (!conformance_path(source, sizeof source, "fbx/maya_blend_inbetween_7500_binary.fbx"))
        return;
    enter_folder();
    edit(ARGS("convert", source, "-o", "copy.glb"));
    EDIT(_i ? source : "copy.glb", "--clip", "*", "--drop", "--add-clip", _i ? "copy.glb" : source);
    ck_assert_int_eq(run_swivel(ARGS("diff", source, OUT), NULL).status, 0);
    leave_folder(ARGS(OUT, "copy.glb"));
}

TEST(moving_a_skinned_mesh_names_the_bone_to_move)
{
    enter_folder();
    expect_contains(EDIT(arm, "--node", "Sleeve", "--translate", "1,0,0"), "select \"Shoulder\"");
    ck_assert_str_eq(EDIT(arm, "--node", "S*", "--translate", "1,0,0"), "");
    leave_folder(ARGS(OUT));
}

static const struct {
    const char *file, *steps[7], *cause;
} refused[] = {
    {arm, {0}, "needs a step"},
    {arm, {"--freeze"}, "nothing selected"},
    {arm, {"--node", "Elbow"}, "there is none"},
    {arm, {"--node", "Knee", "--freeze"}, "Knee"},
    {arm, {"--clip", "Run", "--drop"}, "Run"},
    {arm, {"--node", "Elbow", "--translate", "1,2"}, "is not X,Y,Z"},
    {arm, {"--node", "Elbow", "--rotate", "0,0,0,90"}, "axis of the turn is zero"},
    {arm, {"--node", "Elbow", "--scale", "0"}, "scale of zero"},
    {arm, {"--node", "Shoulder", "--parent", "Elbow"}, "below it"},
    {arm, {"--node", "Elbow", "--remove"}, "\"Sleeve\""},
    {arm, {"--node", "Elbow", "--pivot", "center"}, "no mesh"},
    {arm, {"--clip", "Bend", "--rename", "Twist"}, "Twist"},
    {arm, {"--clip", "*", "--rename", "Both"}, "one"},
    {arm, {"--clip", "Bend", "--trim", "5:6"}, "Bend"},
    {arm, {"--add-clip", rig}, "no animation"},
    {stack, {"--add-clip", arm}, "name"},
    {arm, {"--node", "Elbow", "--freeze", "--add-clip", "absent.fbx"}, "absent.fbx"},
};

TEST_LOOP(a_step_that_cannot_be_done_says_why_and_writes_nothing, 0, COUNT_OF(refused))
{
    const char *words[12] = {"edit", refused[_i].file, "-o", OUT};
    memcpy((void *)(words + 4), (const void *)refused[_i].steps, sizeof refused->steps);
    enter_folder();
    expect_error(run_swivel(words, NULL), refused[_i].cause);
    leave_folder((const char *const[]){NULL});
}

TEST(a_scale_that_stands_for_zero_cannot_be_undone)
{
    enter_folder();
    put_variant("flat.fbx", arm, "\"Model::Shoulder\", \"LimbNode\" {",
                "\"Model::Shoulder\", \"LimbNode\" { Properties70: { P: \"Lcl "
                "Scaling\",\"\",\"\",\"\",1e-12,1,1 }");
    expect_error(run_swivel(ARGS("edit", "flat.fbx", "-o", OUT, "--node", "Elbow", "--space",
                                 "world", "--translate", "1,0,0"),
                            NULL),
                 "scale of zero");
    leave_folder(ARGS("flat.fbx"));
}

TEST(from_states_the_frame_that_a_file_is_really_in)
{
    enter_folder();
    edit(ARGS("convert", rig, "-o", OUT, "--from", "m"));
    expect_place("Base", 0, 10, 0);
    edit(ARGS("convert", rig, "-o", OUT, "--from", "blender"));
    expect_place("Door", 60, -40, 0);
    edit(ARGS("convert", rig, "-o", OUT, "--from", "+x,+z,-y,mm"));
    expect_place("Door", 0.06, -0.04, 0);
    ck_assert_int_eq(run_swivel(ARGS("diff", rig, OUT), NULL).status, 1);
    ck_assert_int_eq(run_swivel(ARGS("diff", rig, OUT, "--from", "+x,+z,-y,mm"), NULL).status, 0);
    expect_error(run_swivel(ARGS("world", rig, "--from", "+x,+x,+z"), NULL), "--from");
    leave_folder(ARGS(OUT));
}
