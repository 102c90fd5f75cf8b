/* Sources, options, limits and the caller's allocator. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fixture.h"
#include "ledger.h"

TEST_LOOP(each_limit_admits_its_value_and_no_more, 0, 2)
{
    binary_file file;
    rig_binary(&file, 7400, false);
    const void *data = _i ? (const void *)file.bytes : rig_text;
    const size_t size = _i ? file.size : strlen(rig_text);
    check_refused(data, size, &(swv_load_options){.max_file_bytes = size - 1}, SWV_ERR_LIMIT,
                  "larger than the limit");
    check_refused(data, size, &(swv_load_options){.max_memory_bytes = 2000}, SWV_ERR_LIMIT,
                  "memory limit of 2000");
    check_refused(data, size, &(swv_load_options){.max_nesting_depth = 2}, SWV_ERR_LIMIT,
                  "nested deeper than the limit of 2");
    check_refused(data, size, &(swv_load_options){.max_hierarchy_depth = 1}, SWV_ERR_LIMIT,
                  "node \"Hand\": the hierarchy is deeper");

    const swv_load_options enough = {
        .max_file_bytes = size, .max_nesting_depth = 4, .max_hierarchy_depth = 2};
    swv_scene *scene = NULL;
    ck_assert_int_eq(load_copy(&scene, data, size, &enough, NULL), SWV_OK);
    check_rig(scene);
}

/* A chain of nodes, each the child of the next in the file. */
static FILE *write_chain(size_t count)
{
    FILE *stream = tmpfile();
    ck_assert_ptr_nonnull(stream);
    fputs(HEADER "Objects: {\n", stream);
    for (size_t id = 1; id <= count; id++)
        fprintf(stream, "Model: %zu, \"Model::node %zu\", \"Null\" {}\n", id, id);
    fputs("}\nConnections: {\n", stream);
    for (size_t id = 1; id < count; id++)
        fprintf(stream, "C: \"OO\",%zu,%zu\n", id, id + 1);
    fputs("}\n", stream);
    rewind(stream);
    return stream;
}

#define DIGITS "-1.23456789012345"

TEST(a_large_text_file_loads_in_the_documented_memory)
{
    enum { COUNT = 50000, BYTES_PER_NODE = 7 * 32 + 512, PARTLY_USED_BLOCKS = 4 << 20 };
    FILE *stream = tmpfile();
    ck_assert_ptr_nonnull(stream);
    fputs(HEADER "Objects: {\n", stream);
    for (int id = 1; id <= COUNT; id++)
        fprintf(stream,
                "Model: %d, \"Model::node %d\", \"Null\" {\n Version: 232\n Properties70: {\n"
                "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",%d," DIGITS "," DIGITS
                "\n"
                "  P: \"Lcl Rotation\", \"Lcl Rotation\", \"\", \"A\"," DIGITS "," DIGITS "," DIGITS
                "\n"
                " }\n}\n",
                id, id, id);
    fputs("}\nConnections: {\n", stream);
    for (int id = 1; id <= COUNT; id++)
        fprintf(stream, "C: \"OO\",%d,%d\n", id, id / 2);
    fputs("}\n", stream);
    const swv_load_options options = {.max_memory_bytes = (uint64_t)ftell(stream) +
                                                          (uint64_t)COUNT * BYTES_PER_NODE +
                                                          PARTLY_USED_BLOCKS};
    ck_assert_int_eq(fseek(stream, 0, SEEK_SET), 0);

    swv_scene *scene = NULL;
    swv_error error = {0};
    ck_assert_msg(swv_scene_load_stream(&scene, stream, &options, &error) == SWV_OK, "%s",
                  error.message);
    for (int id = 1; id <= COUNT; id++)
        REQUIRE(swv_scene_node_parent(scene, (size_t)id - 1) == id / 2 - 1 &&
                    swv_scene_node_chain(scene, (size_t)id - 1)->translation.x == id,
                "node %d", id);
    swv_scene_free(scene);
    fclose(stream);
}

TEST(a_deep_chain_needs_a_raised_limit)
{
    enum { DEPTH = 50000 };
    FILE *stream = write_chain(DEPTH);
    swv_scene *scene = NULL;
    swv_error error = {0};
    ck_assert_int_eq(swv_scene_load_stream(&scene, stream, NULL, &error), SWV_ERR_LIMIT);
    ck_assert_ptr_nonnull(strstr(error.message, "limit of 4096"));
    rewind(stream);
    const swv_load_options options = {.max_hierarchy_depth = DEPTH};
    ck_assert_int_eq(swv_scene_load_stream(&scene, stream, &options, NULL), SWV_OK);
    ck_assert_str_eq(swv_scene_node_name(scene, DEPTH - 1), "node 1");
    swv_scene_free(scene);
    fclose(stream);
}

TEST(a_pipe_is_read)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], rig_text, strlen(rig_text)), (ssize_t)strlen(rig_text));
    close(ends[1]);
    FILE *stream = fdopen(ends[0], "rb");
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_stream(&scene, stream, NULL, NULL), SWV_OK);
    fclose(stream);
    check_rig(scene);
}

TEST(bad_paths_and_arguments_are_refused)
{
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_file(&scene, SWIVEL_SOURCE_DIR "/absent.fbx", NULL, NULL),
                     SWV_ERR_IO);
    ck_assert_int_eq(swv_scene_load_file(&scene, SWIVEL_SOURCE_DIR, NULL, NULL), SWV_ERR_IO);
    ck_assert_int_eq(swv_scene_load_file(&scene, NULL, NULL, NULL), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_scene_load_memory(&scene, NULL, 1, NULL, NULL), SWV_ERR_ARGUMENT);
    ck_assert_int_eq(swv_scene_load_memory(NULL, "", 0, NULL, NULL), SWV_ERR_ARGUMENT);
    check_refused("", 0, &(swv_load_options){.struct_size = 4}, SWV_ERR_ARGUMENT, "struct_size");
    check_refused("", 0, &(swv_load_options){.allocator.allocate = ledger_allocate},
                  SWV_ERR_ARGUMENT, "allocator");
}
