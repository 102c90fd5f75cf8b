#include <stdlib.h>
#include <string.h>

#include "cli/obj.h"
#include "cli/run.h"

static const char arm[] = ARM;

/* One mesh, of a triangle, a line and a point, under two nodes. The second mirrors it. */
#define TWINS(first_name, second_name)                                                             \
    "FBXHeaderExtension: { FBXVersion: 7400 }\n"                                                   \
    "Objects: { Model: 1, \"Model::" first_name "\", \"Mesh\" { }\n"                               \
    "Model: 2, \"Model::" second_name "\", \"Mesh\" { Properties70: {\n"                           \
    "P: \"Lcl Scaling\", \"\", \"\", \"\", -2,1,1 } }\n"                                           \
    "Geometry: 3, \"Geometry::G\", \"Mesh\" { Vertices: *9 { a: 0,0,0, 3,0,0, 0,3,0 }\n"           \
    "PolygonVertexIndex: *6 { a: 0,1,-3, 0,-2, -3 }\n"                                             \
    "LayerElementNormal: 0 { MappingInformationType: \"AllSame\"\n"                                \
    "ReferenceInformationType: \"Direct\"\n Normals: *3 { a: 0,0,1 } } } }\n"                      \
    "Connections: { C: \"OO\",1,0\nC: \"OO\",2,0\nC: \"OO\",3,1\nC: \"OO\",3,2 }\n"

static void expect_vector(const json_t *object, const char *key, double x, double y, double z)
{
    json_t *expected = json_pack("[fff]", x, y, z);
    const double error = relative_error(json_object_get(object, key), expected);
    json_decref(expected);
    REQUIRE(error <= 1e-12, "%s is off by %g", key, error);
}

static const json_t *first_mesh(const json_t *result)
{
    return json_array_get(json_object_get(result, "meshes"), 0);
}

TEST(bake_gives_the_stored_pose)
{
    const json_t *mesh = first_mesh(run_json(ARGS("bake", arm, "--json"), NULL));
    ck_assert_str_eq(text_at(mesh, "path"), "/Sleeve");
    ck_assert_int_eq(json_integer_value(json_object_get(mesh, "vertices")), 6);
    ck_assert_int_eq(json_integer_value(json_object_get(mesh, "triangles")), 4);
    expect_vector(mesh, "min", 0, -1, 0);
    expect_vector(mesh, "max", 20, 1, 0);
    expect_vector(mesh, "centroid", 10, 0, 0);
}

TEST(a_mesh_wider_than_the_largest_number_has_a_centroid)
{
    const char *file =
        SWIVEL_SOURCE_DIR "/tests/fuzz/regressions/mesh_wider_than_the_largest_number.fbx";
    expect_vector(first_mesh(run_json(ARGS("bake", file, "--json"), NULL)), "centroid", 5e307, 1,
                  0);
}

TEST(bake_follows_time_animation_and_frame)
{
    const json_t *result = run_json(ARGS("bake", arm, "--time", "1", "--json"), NULL);
    ck_assert_str_eq(text_at(result, "animation"), "Bend");
    expect_vector(first_mesh(result), "max", 11, 10, 0);
    expect_vector(first_mesh(result), "centroid", 40.0 / 6, 20.0 / 6, 0);

    result =
        run_json(ARGS("bake", arm, "--time=1", "--animation=Twist", "--to=unity", "--json"), NULL);
    expect_vector(first_mesh(result), "min", -0.2, -0.01, -0.01);
    expect_vector(first_mesh(result), "max", 0, 0.01, 0.01);
}

TEST(world_follows_time)
{
    const char *text = run_text(ARGS("world", arm, "--time", "0.5", "--node", "Elbow"), NULL);
    expect_contains(text, "Animation \"Bend\" (0 to 1 s) at 0.5 s.\n");
    expect_contains(text, "0  0  45 ");
    expect_contains(run_text(ARGS("world", arm, "--animation", "Twist"), NULL), "at 0 s.\n");
}

TEST(a_file_without_animation_or_meshes_is_no_error)
{
    const char *rig = RIG;
    const json_t *result = run_json(ARGS("bake", rig, "--time", "-2", "--json"), NULL);
    const json_t *meshes = json_object_get(result, "meshes");
    ck_assert(json_is_array(meshes) && json_array_size(meshes) == 0);
    expect_contains(json_string_value(json_array_get(json_object_get(result, "warnings"), 0)),
                    "no animation");
    expect_contains(run_text(ARGS("bake", rig), NULL), "No meshes.\n");
}

TEST(bake_and_time_name_their_errors)
{
    expect_error(run_swivel(ARGS("world", arm, "--animation", "Run"), NULL),
                 "no animation is named \"Run\"; the file has \"Bend\", \"Twist\"");
    expect_error(run_swivel(ARGS("world", arm, "--time", "1,5"), NULL), "number of seconds");
    expect_error(run_swivel(ARGS("world", arm, "--time", "nan"), NULL), "number of seconds");
    expect_error(run_swivel(ARGS("world", ""), NULL), "swivel: the file name is empty");
    expect_error(run_swivel(ARGS("bake", arm, "-o", ""), NULL), "the file name is empty");
    expect_error(run_swivel(ARGS("bake", arm, "-o", "a.stl"), NULL), "ends in .obj");
    expect_error(run_swivel(ARGS("bake", arm, "-o", "-", "--json"), NULL), "standard output");
    expect_error(run_swivel(ARGS("bake", arm, "--max-items", "0"), NULL), "whole number");
}

TEST(every_instance_counts_towards_the_limit)
{
    expect_contains(run_text(ARGS("bake", "-", "--max-items", "18"), TWINS("A", "B")), "/B ");
    expect_error(run_swivel(ARGS("bake", "-", "--max-items", "17"), TWINS("A", "B")),
                 "node \"B\": counting every instance");
}

TEST(obj_has_an_object_per_node)
{
    ck_assert_str_eq(run_text(ARGS("bake", "-", "-o", "-"), TWINS("a #\x1b\xff\\", "a___%FF_")),
                     "# Swivel: right +x, up +y, front +z; 1 unit = 0.01 m\n"
                     "o a___%FF_\nv 0 0 0\nv 3 0 0\nv 0 3 0\nvn 0 0 1\nvn 0 0 1\nvn 0 0 1\n"
                     "f 1//1 2//2 3//3\nl 1 2\np 3\n"
                     "o a___%FF_@1\nv 0 0 0\nv -6 0 0\nv 0 3 0\nvn 0 0 1\nvn 0 0 1\nvn 0 0 1\n"
                     "f 4//4 6//6 5//5\nl 4 5\np 6\n");
}

TEST(obj_names_stay_distinct_from_numbered_ones)
{
    const char *text = run_text(ARGS("bake", "-", "-o", "-"), TWINS("@1", ""));
    expect_contains(text, "o @1@0\n");
    expect_contains(text, "o @1\n");
    expect_contains(run_text(ARGS("bake", "-", "-o", "-"), TWINS("a@walk", "b")), "o a@walk\n");
}

/* The normal's part along (b - a) x (c - a), for a corner a and the two after it. */
static double facing(const obj_file *file, const obj_corner *corner)
{
    const obj_corner *second = &file->corners[corner->next];
    const double *a = corner->position.v, *b = second->position.v;
    const double *c = file->corners[second->next].position.v;
    double sum = 0;
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        sum +=
            corner->normal.v[i] * ((b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]));
    }
    return sum;
}

static const char *const frames[] = {"gltf", "unity", "unreal", "blender"};

TEST_LOOP(faces_keep_their_side_under_mirrors_and_frames, 0, 2 * COUNT_OF(frames))
{
    const bool skinned = _i % 2 == 0;
    const obj_file file = obj_parse(run_text(
        ARGS("bake", skinned ? arm : "-", "--to", frames[_i / 2], "-o", "-"), TWINS("A", "B")));
    ck_assert_uint_eq(file.face_count, 2);
    for (size_t i = 0; i < file.corner_count; i++)
        ck_assert_double_gt(facing(&file, &file.corners[i]), 0);
    free(file.corners);
}

TEST(obj_normals_and_uvs_follow_the_skin)
{
    const obj_file file =
        obj_parse(run_text(ARGS("bake", arm, "--animation=Twist", "--time=1", "-o", "-"), NULL));
    ck_assert_uint_eq(file.corner_count, 8);
    const obj_corner tip = file.corners[6];
    ck_assert_double_le(obj_distance(tip.position, (obj_vector){{20, 0, 1}}), 1e-12);
    ck_assert_double_le(obj_distance(tip.normal, (obj_vector){{0, -1, 0}}), 1e-12);
    ck_assert_double_eq(obj_distance(tip.uv, (obj_vector){{1, 1, 0}}), 0);
    free(file.corners);
}
