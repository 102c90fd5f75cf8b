/* The commands, on the files of tests/cases/files. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "cli/document.h"
#include "cli/folder.h"

#define CONVERT(file, ...) written_by(ARGS("convert", CASE(file), "-o", "out.gltf", __VA_ARGS__))
#define BAKED(...) json_at(run_json(ARGS("bake", "--json", __VA_ARGS__), NULL), "meshes")

static const char *const OUT[] = {"out.gltf", NULL};
static const char seeds[] = "../../fuzz/seeds/";

static const char *seed(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "%s%s", seeds, name);
    return case_path(path);
}

static void expect_equal(const char *a, const char *b)
{
    const run_result result = run_swivel(ARGS("diff", a, b), NULL);
    REQUIRE(result.status == 0, "%s%s", result.out, result.err);
}

static json_t *world_node(const char *file, const char *time, const char *name)
{
    return json_named(
        json_at(run_json(ARGS("world", file, "--json", time ? "--time" : NULL, time), NULL),
                "nodes"),
        name);
}

static void expect_column(const json_t *node, size_t column, const double *wanted)
{
    for (size_t row = 0; row < 3; row++)
        ck_assert_double_eq_tol(
            json_number_value(json_array_get(json_at(node, "world"), 4 * column + row)),
            wanted[row], 1e-4);
}

TEST_LOOP(far_vertices_keep_their_shape, 0, 2)
{
    static const double size[] = {0.2, 3, 0.2};
    enter_folder();
    written_by(ARGS(_i ? "bake" : "convert", CASE("far_vertices.fbx"), "-o", "out.gltf"));
    expect_equal(CASE("far_vertices.fbx"), "out.gltf");
    const json_t *mesh = json_array_get(BAKED("out.gltf"), 0);
    for (size_t k = 0; k < 3; k++)
        ck_assert_double_eq_tol(json_number_value(json_array_get(json_at(mesh, "max"), k)) -
                                    json_number_value(json_array_get(json_at(mesh, "min"), k)),
                                size[k], 1e-6);
    ck_assert_double_eq_tol(json_number_value(json_at(mesh, "min/0")), 604317.5, 1e-6);
    leave_folder(OUT);
}

TEST(a_camera_points_at_its_target)
{
    enter_folder();
    const json_t *nodes = json_at(CONVERT("target_camera.fbx", NULL), "nodes");
    const char *name = text_at(json_array_get(nodes, json_at(nodes, "0/camera") ? 0 : 1), "name");
    const json_t *camera = world_node("out.gltf", NULL, name);
    expect_column(camera, 2, (const double[]){0, 0, 1});
    camera = world_node(CASE("target_camera.fbx"), NULL, name);
    expect_column(camera, 0, (const double[]){1, 0, 0});
    ck_assert_str_ne(text_at(camera, "target"), "");
    expect_contains(run_text(ARGS("world", CASE("target_camera.fbx")), NULL), " looks at ");
    leave_folder(OUT);
}

TEST(cameras_and_lights_follow_their_target_and_leave_their_children)
{
    enter_folder();
    written_by(ARGS("convert", seed("looks.fbx"), "-o", "out.gltf"));
    expect_equal(seed("looks.fbx"), "out.gltf");
    expect_column(world_node("out.gltf", "0.1", "Eye"), 2,
                  (const double[]){-1 / sqrt(5), 0, 2 / sqrt(5)});
    expect_column(world_node("out.gltf", "0.1", "Eye"), 1, (const double[]){0, 1, 0});
    expect_column(world_node("out.gltf", "0.2", "Spot"), 2,
                  (const double[]){-5 / sqrt(43), 3 / sqrt(43), 3 / sqrt(43)});
    expect_column(world_node("out.gltf", "0.2", "Hood"), 3, (const double[]){0.5, 0, 5});
    leave_folder(OUT);
}

TEST(lenses_and_lights_are_kept)
{
    enter_folder();
    const json_t *out = CONVERT("lens.fbx", NULL);
    expect_json(out, "cameras/0/perspective/yfov", "0.34906585");
    expect_json(out, "extensions/KHR_lights_punctual/lights/0/type", "'directional'");
    expect_json(out, "extensions/KHR_lights_punctual/lights/1/spot/outerConeAngle", "0.26179939");
    leave_folder(OUT);
}

TEST(hidden_nodes_stay_hidden_and_keep_their_properties)
{
    enter_folder();
    const json_t *out = CONVERT("hidden.fbx", NULL);
    expect_json(out, "nodes/0/extensions/KHR_node_visibility/visible", "false");
    expect_json(out, "nodes/0/extras", "{'SocketType':'weapon'}");
    expect_json(BAKED("out.gltf"), "0/visible", "false");
    ck_assert_ptr_null(strstr(run_text(ARGS("bake", "out.gltf", "-o", "-"), NULL), "\nv "));
    out = written_by(ARGS("convert", seed("looks.fbx"), "-o", "out.gltf"));
    expect_json(out, "nodes/0/extras", "{'Price':2.5,'Lit':true,'Tint':[1,2,3]}");
    leave_folder(OUT);
}

TEST(visibility_keys_play)
{
    enter_folder();
    CONVERT("blink.fbx", NULL);
    for (int i = 0; i < 2; i++) {
        const char *file = i ? "out.gltf" : CASE("blink.fbx");
        expect_json(world_node(file, "0.9", "Blink"), "visible", "true");
        expect_json(world_node(file, "1", "Blink"), "visible", "false");
        expect_json(world_node(file, "0", "Proxy"), "visible", "false");
    }
    written_by(ARGS("edit", CASE("blink.fbx"), "--node", "Proxy", "--remove", "--clip", "Take",
                    "--trim", "0.5:1", "-o", "out.gltf"));
    expect_json(world_node("out.gltf", "0.4", "Blink"), "visible", "true");
    expect_json(world_node("out.gltf", "0.5", "Blink"), "visible", "false");
    leave_folder(OUT);
}

TEST(a_link_from_nothing_to_a_property_gives_no_warning)
{
    expect_json(run_json(ARGS("world", CASE("dangling_link.fbx"), "--json"), NULL), "warnings",
                "[]");
}

TEST(names_that_are_not_utf8_stay_apart)
{
    enter_folder();
    const json_t *out = CONVERT("latin1_names.fbx", NULL);
    expect_json(out, "nodes/0/name", "'T%FCr'");
    expect_json(out, "nodes/1/name", "'T%F6r'");
    out = CONVERT("latin1_names.fbx", "--encoding", "latin1");
    expect_json(out, "nodes/0/name", "'T\\u00fcr'");
    expect_json(out, "nodes/1/name", "'T\\u00f6r'");
    expect_error(run_swivel(ARGS("world", CASE("latin1_names.fbx"), "--encoding", "runes"), NULL),
                 "is no encoding");
    leave_folder(OUT);
}

TEST(several_meshes_and_skins_all_count)
{
    const json_t *meshes = BAKED(CASE("two_meshes.fbx"));
    expect_json(meshes, "0/min", "[0,0,0]");
    expect_json(meshes, "0/max", "[6,6,6]");
    expect_json(BAKED(CASE("two_skins.fbx"), "--time", "1"), "0/max", "[11,10,0]");
}

TEST(a_shape_turns_its_normals)
{
    expect_contains(run_text(ARGS("bake", CASE("shape_normals.fbx"), "-o", "-"), NULL),
                    "vn 0 -1 0\n");
}

TEST_LOOP(four_weights_can_be_asked_for, 0, 2)
{
    enter_folder();
    CONVERT("six_weights.fbx", NULL);
    const char *file = _i ? "out.gltf" : CASE("six_weights.fbx");
    expect_contains(run_swivel(ARGS("check", file), NULL).out, "engines take four");
    ck_assert_int_eq(rename("out.gltf", "six.gltf"), 0);
    const json_t *attributes = json_at(
        written_by(ARGS("convert", _i ? "six.gltf" : file, "--max-weights", "4", "-o", "out.gltf")),
        "meshes/0/primitives/0/attributes");
    ck_assert_ptr_null(json_at(attributes, "WEIGHTS_1"));
    for (size_t i = 0; i < 16; i++)
        ck_assert_float_eq(accessor_floats(json_at(attributes, "WEIGHTS_0"))[i], 0.25F);
    leave_folder(ARGS("out.gltf", "six.gltf"));
}

TEST(only_the_default_scene_is_used)
{
    const char *file = CASE("two_scenes.gltf");
    ck_assert_uint_eq(json_array_size(BAKED(file)), 1);
    expect_json(BAKED(file), "0/path", "'/Level'");
    ck_assert_uint_eq(json_array_size(BAKED(file, "--scene", "all")), 3);
    ck_assert_str_ne(text_at(json_at(BAKED(file, "--scene", "1"), "0"), "path"), "/Level");
    expect_error(run_swivel(ARGS("bake", file, "--scene", "Moon"), NULL), "has no scene \"Moon\"");
    expect_contains(run_text(ARGS("draw", file, "-o", "-"), NULL), " 1 mesh");
    ck_assert_ptr_null(strstr(run_swivel(ARGS("check", seed("standing.gltf")), NULL).out, "Prop"));
    expect_contains(run_swivel(ARGS("check", seed("standing.gltf"), "--scene", "Spare"), NULL).out,
                    "Prop");
}

TEST_LOOP(instances_stay_in_place, 0, 4)
{
    const char *const *const runs[] = {
        ARGS("convert", CASE("instanced.gltf"), "-o", "out.gltf", "--apply-root"),
        ARGS("convert", CASE("instanced.gltf"), "-o", "out.gltf", "--apply-root", "--to", "unreal"),
        ARGS("edit", CASE("instanced.gltf"), "-o", "out.gltf", "--node", "Trees", "--freeze",
             "--pivot", "center"),
        ARGS("bake", CASE("instanced.gltf"), "-o", "out.gltf")};
    enter_folder();
    written_by(runs[_i]);
    const json_t *meshes = BAKED("out.gltf", "--from", _i == 1 ? "unreal" : "gltf", "--to", "gltf");
    expect_json(meshes, "0/min", "[0,0,0]");
    expect_json(meshes, "0/max", "[0.06,0.01,0.07]");
    expect_json(meshes, "0/triangles", "3");
    leave_folder(OUT);
}

static const char *const once_refused[] = {
    "instanced_required.gltf", "visibility_required.gltf",        "meshopt.glb", "restart.gltf",
    "nan_tangent.gltf",        "../../fuzz/seeds/compressed.gltf"};

TEST_LOOP(every_command_reads_it, 0, COUNT_OF(once_refused))
{
    if ((strstr(once_refused[_i], "meshopt") || strstr(once_refused[_i], "compressed")) &&
        skips_on_windows("that build has no decoders"))
        return;
    const char *file = CASE(once_refused[_i]);
    const char *const *const runs[] = {
        ARGS("world", file),
        ARGS("bake", file),
        ARGS("colliders", file),
        ARGS("draw", file, "-o", "-"),
        ARGS("check", file),
        ARGS("edit", file, "--node", "*", "--freeze", "-o", "out.gltf"),
        ARGS("convert", file, "--to", "unity", "-o", "out.gltf")};
    enter_folder();
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const run_result result = run_swivel(runs[i], NULL);
        REQUIRE(result.status == 0, "%s: %s%s", runs[i][0], result.out, result.err);
    }
    run_text(ARGS("convert", "out.gltf", "--from", "unity", "-o", "out.gltf"), NULL);
    expect_equal(file, "out.gltf");
    leave_folder(OUT);
}

TEST(compressed_meshes_have_the_points_that_were_encoded)
{
    if (skips_on_windows("that build has no decoders"))
        return;
    const json_t *meshes = BAKED(seed("compressed.gltf"));
    expect_json(meshes, "0/max", "[7,1.5,0.5]");
    expect_json(meshes, "1/max", "[2,1.5,0.5]");
    expect_json(meshes, "1/centroid", "[0.5,0.375,0.125]");
    expect_json(BAKED(CASE("restart.gltf")), "0/triangles", "2");
}

TEST(a_long_quaternion_is_found_and_mended)
{
    enter_folder();
    expect_contains(run_swivel(ARGS("check", CASE("long_quaternion.gltf")), NULL).out,
                    "long_quaternion");
    expect_json(CONVERT("long_quaternion.gltf", NULL), "nodes/0/rotation",
                "[0.70710678,0,0,0.70710678]");
    leave_folder(OUT);
}

TEST(extras_keep_their_digits)
{
    char *source = read_whole_file(CASE("big_extras.gltf"));
    const char *out =
        run_text(ARGS("convert", CASE("big_extras.gltf"), "--to", "unity", "-o", "-"), NULL) + 20;
    size_t count = 0;
    for (char *number = strtok(source, " ,:[]{}\n"); number; number = strtok(NULL, " ,:[]{}\n"))
        if (strspn(number, "0123456789.") > 15 && ++count)
            expect_contains(out, number);
    ck_assert_uint_gt(count, 0);
    free(source);
}

TEST(a_tile_stands_at_its_centre)
{
    enter_folder();
    expect_column(world_node(CASE("rtc.gltf"), NULL, "Tile"), 3,
                  (const double[]){1000, 2000, 3000});
    expect_json(CONVERT("rtc.gltf", "--to", "blender"), "extensions/CESIUM_RTC/center",
                "[1000,-3000,2000]");
    leave_folder(OUT);
}

TEST(a_volume_keeps_its_thickness_in_the_world)
{
    static const char thickness[] = "materials/0/extensions/KHR_materials_volume/thicknessFactor";
    enter_folder();
    expect_json(CONVERT("volume.gltf", "--apply-root"), thickness, "0.2");
    expect_json(CONVERT("volume.gltf", "--apply-root", "--unit", "mm"), thickness, "200");
    expect_json(written_by(ARGS("bake", CASE("volume.gltf"), "-o", "out.gltf")), thickness, "0.2");
    expect_json(
        written_by(ARGS("convert", seed("standing.gltf"), "--unit", "cm", "-o", "out.gltf")),
        "materials/0/extensions/KHR_materials_volume/attenuationDistance", "200");
    leave_folder(OUT);
}

TEST(the_keys_of_a_thickness_follow_its_mesh)
{
    enter_folder();
    const json_t *out =
        written_by(ARGS("edit", seed("standing.gltf"), "--node", "Root", "--remove", "--node",
                        "Low", "--remove", "--node", "Prop", "--freeze", "-o", "out.gltf"));
    expect_json(out, "materials/0/extensions/KHR_materials_volume/thicknessFactor", "1.5");
    ck_assert_float_eq(accessor_floats(json_at(out, "animations/0/samplers/0/output"))[1], 3);
    leave_folder(OUT);
}

static const char *const with_unknown_extensions[] = {"lod.gltf", "ies.gltf", "vrm_spring.gltf",
                                                      "splat.gltf"};

/* An extension's data stays where it was if the spaces of the nodes that it may name do. */
TEST_LOOP(what_is_not_understood_keeps_its_space, 0, 2 * COUNT_OF(with_unknown_extensions))
{
    const char *file = CASE(with_unknown_extensions[_i / 2]), *frame = _i % 2 ? "blender" : "gltf";
    const json_t *before =
        json_incref(json_at(run_json(ARGS("world", file, "--json"), NULL), "nodes"));
    enter_folder();
    written_by(ARGS("convert", file, "--apply-root", "--to", frame, "-o", "out.gltf"));
    const json_t *after = json_at(run_json(ARGS("world", "out.gltf", "--json"), NULL), "nodes");
    const size_t node = _i / 2 == 0 ? 1 : json_array_size(before) - 1;
    for (size_t column = 0; column < 4; column++) {
        double v[3];
        for (size_t row = 0; row < 3; row++)
            v[row] = json_number_value(
                json_array_get(json_at(json_array_get(before, node), "world"), 4 * column + row));
        expect_column(json_array_get(after, node), column,
                      _i % 2 ? (const double[]){v[0], -v[2], v[1]} : v);
    }
    if (_i / 2 == 0)
        ck_assert_double_lt(relative_error(json_at(after, "2/world"), json_at(before, "2/world")),
                            1e-12);
    json_decref((json_t *)before);
    leave_folder(OUT);
}

TEST(an_image_outside_is_found_from_the_output_or_embedded)
{
    enter_folder();
    ck_assert_int_eq(
        access(
            text_at(json_at(CONVERT("project/models/sibling_tex.gltf", NULL), "images/0"), "uri"),
            R_OK),
        0);
    ck_assert_ptr_nonnull(
        json_at(CONVERT("project/models/sibling_tex.gltf", "--asset-root", CASE("project")),
                "images/0/bufferView"));
    leave_folder(OUT);
}

TEST(a_buffer_outside_needs_the_asset_root)
{
    const char *file = CASE("project/models/sibling_bin.gltf");
    run_text(ARGS("world", file), NULL);
    expect_error(run_swivel(ARGS("bake", file), NULL), "--asset-root");
    expect_json(BAKED(file, "--asset-root", CASE("project")), "0/vertices", "3");
    expect_error(run_swivel(ARGS("bake", file, "--asset-root", file), NULL), "is not a folder");
}

TEST(side_files_are_found_in_another_case_and_through_a_link)
{
    enter_folder();
    ck_assert_int_eq(symlink(CASE("project/models/case.gltf"), "link.gltf"), 0);
    ck_assert_ptr_nonnull(
        json_at(CONVERT("project/models/case.gltf", NULL), "images/0/bufferView"));
    ck_assert_ptr_nonnull(
        json_at(written_by(ARGS("convert", "link.gltf", "-o", "out.gltf")), "images/0/bufferView"));
    leave_folder(ARGS("out.gltf", "link.gltf"));
}

TEST(bake_writes_gltf_in_metres)
{
    const char *arm = ARM;
    enter_folder();
    written_by(ARGS("bake", arm, "-o", "out.gltf"));
    expect_json(BAKED("out.gltf"), "0/max/0", "0.2");
    written_by(ARGS("bake", arm, "--unit", "cm", "-o", "out.gltf"));
    expect_json(BAKED("out.gltf"), "0/max/0", "20");
    leave_folder(OUT);
}

TEST(an_input_is_not_replaced_with_less)
{
    enter_folder();
    CONVERT("six_weights.fbx", NULL);
    ck_assert_int_eq(symlink("out.gltf", "link"), 0);
    char *text = read_whole_file("out.gltf");
    const char *const *const runs[] = {
        ARGS("bake", "out.gltf", "-o", "./out.gltf"), ARGS("draw", "out.gltf", "-o", "link"),
        ARGS("convert", "link", "--max-weights", "4", "-o", "out.gltf"),
        ARGS("edit", CASE("six_weights.fbx"), "--add-clip", "link", "-o", "out.gltf")};
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        expect_error(run_swivel(runs[i], NULL), "would be replaced with less");
    expect_file("out.gltf", text);
    free(text);
    leave_folder(ARGS("out.gltf", "link"));
}

TEST(a_replaced_file_keeps_its_acl_and_attributes)
{
    if (skips_on_windows("these are the attributes of Linux"))
        return;
    /* The owner and user 1234 may read and write. The group may not, though the mask would let it.
     */
    static const char name[] = "system.posix_acl_access";
    static const char acl[] = "\2\0\0\0"
                              "\1\0\6\0\377\377\377\377"
                              "\2\0\6\0\322\4\0\0"
                              "\4\0\0\0\377\377\377\377"
                              "\20\0\6\0\377\377\377\377"
                              "\40\0\0\0\377\377\377\377";
    char value[sizeof acl];
    enter_folder();
    put_file("out.gltf", "old");
    if (setxattr("out.gltf", name, acl, sizeof acl - 1, 0) != 0 ||
        setxattr("out.gltf", "user.tag", "hero", 4, 0) != 0) {
        test_skip("the file system has no ACLs or no attributes");
    } else {
        CONVERT("lens.fbx", NULL);
        ck_assert_int_eq(getxattr("out.gltf", "user.tag", value, sizeof value), 4);
        ck_assert_int_eq(getxattr("out.gltf", name, value, sizeof value), sizeof acl - 1);
        ck_assert_mem_eq(value, acl, sizeof acl - 1);
    }
    leave_folder(OUT);
}

TEST(several_files_go_to_a_folder_past_a_bad_one)
{
    enter_folder();
    put_file("bad.fbx", "no model");
    run_result result = run_swivel(ARGS("convert", CASE("lens.fbx"), "bad.fbx", CASE("hidden.fbx"),
                                        CASE("lens.fbx"), "-o", "out"),
                                   NULL);
    ck_assert_int_eq(result.status, 2);
    expect_contains(result.err, "out/lens.glb, would be that of");
    expect_contains(result.err, "2 of 4 converted, 0 of them not exactly; 2 failed\n");
    result = run_swivel(ARGS("convert", "bad.fbx", CASE("lens.fbx"), "-o", "out", "--json"), NULL);
    const json_t *report = parse_output(result.out);
    expect_json(report, "files/1/output", "'out/lens.glb'");
    expect_json(report, "files/1/exact", "true");
    expect_contains(text_at(json_at(report, "files/0"), "error"), "bad.fbx");
    expect_error(run_swivel(ARGS("convert", "a.fbx", "b.fbx", "-o", "c.glb"), NULL),
                 "need a folder");
    ck_assert(remove("out/lens.glb") == 0 && remove("out/hidden.glb") == 0 && remove("out") == 0);
    leave_folder(ARGS("bad.fbx"));
}
