/* What is particular to glTF in the commands' output. */
#include "cli/run.h"

TEST(a_sheared_matrix_node_changes_frame)
{
    const char *file = "{\"asset\":{\"version\":\"2.0\"},"
                       "\"nodes\":[{\"matrix\":[1,0,0,0, 0.5,1,0,0, 0,0,2,0, 1,2,3,1]}]}";
    /* Unreal's frame swaps y and z, and counts in centimetres. */
    json_t *expected = json_loads("[1,0,0,0, 0,2,0,0, 0.5,0,1,0, 100,300,200,1]", 0, NULL);
    const json_t *result = run_json(ARGS("world", "-", "--to", "unreal", "--json"), file);
    const json_t *node = json_array_get(json_object_get(result, "nodes"), 0);
    ck_assert_double_le(relative_error(json_object_get(node, "world"), expected), 1e-15);
    json_decref(expected);
}

TEST(draco_stops_only_bake)
{
    const char *file =
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsRequired\":[\"KHR_draco_mesh_compression\"],"
        "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},"
        "\"extensions\":{\"KHR_draco_mesh_compression\":{}}}]}],\"nodes\":[{\"mesh\":0}]}";
    ck_assert_int_eq(run_swivel(ARGS("world", "-"), file).status, 0);
    ck_assert_int_eq(run_swivel(ARGS("colliders", "-"), file).status, 0);
    expect_error(run_swivel(ARGS("bake", "-"), file), "KHR_draco_mesh_compression");
}

TEST(a_uri_that_leaves_the_folder_stops_every_command)
{
    const char *file = "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"../a.bin\"}]}";
    const char *message = "buffers[0].uri: \"../a.bin\" is outside";
    expect_error(run_swivel(ARGS("world", "-"), file), message);
    expect_error(run_swivel(ARGS("bake", "-"), file), message);
    expect_error(run_swivel(ARGS("colliders", "-"), file), message);
}

TEST(world_needs_no_side_file)
{
    const char *file = "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"absent.bin\"}],"
                       "\"nodes\":[{\"name\":\"Crate\"}]}";
    expect_contains(run_text(ARGS("world", "-"), file), "Crate");
}

TEST(bake_warns_of_instances_that_it_leaves_out)
{
    const char *file = "{\"asset\":{\"version\":\"2.0\"},"
                       "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],"
                       "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
                       "\"nodes\":[{\"mesh\":0,\"extensions\":{\"EXT_mesh_gpu_instancing\":{}}}]}";
    const run_result result = run_swivel(ARGS("bake", "-"), file);
    ck_assert_int_eq(result.status, 0);
    expect_contains(result.err, "nodes[0].extensions.EXT_mesh_gpu_instancing: not read");
}
