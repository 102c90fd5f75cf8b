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

TEST(an_unknown_compression_stops_only_bake)
{
    const char *file = "{\"asset\":{\"version\":\"2.0\"},\"extensionsRequired\":[\"X_packed\"],"
                       "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],"
                       "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},"
                       "\"extensions\":{\"X_packed\":{}}}]}],\"nodes\":[{\"mesh\":0}]}";
    ck_assert_int_eq(run_swivel(ARGS("world", "-"), file).status, 0);
    ck_assert_int_eq(run_swivel(ARGS("colliders", "-"), file).status, 0);
    expect_error(run_swivel(ARGS("bake", "-"), file), "X_packed");
}

TEST(a_buffer_that_nothing_needs_is_not_looked_for)
{
    const char *file = "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"../a.bin\"}]}";
    expect_contains(run_text(ARGS("world", "-"), file), "0 nodes");
    expect_contains(run_text(ARGS("bake", "-"), file), "No meshes");
}

TEST(world_needs_no_side_file)
{
    const char *file = "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"absent.bin\"}],"
                       "\"nodes\":[{\"name\":\"Crate\"}]}";
    expect_contains(run_text(ARGS("world", "-"), file), "Crate");
}
