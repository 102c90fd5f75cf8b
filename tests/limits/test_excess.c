/* Input past each limit, through the library and every command, in 2 GiB of address space. */
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/folder.h"
#include "cli/run.h"
#include "limits/calls.h"
#include "limits/excess.h"
#include "limits/samples.h"
#include "limits/watch.h"

#define MIB (UINT64_C(1) << 20)
#define GIB (UINT64_C(1) << 30)

/* Bits for what a command reads or does. */
enum { NODES = 1, MESHES = 2, ANIMATION = 4, POSES_MESHES = 8 };

static const struct {
    unsigned parts;
    const char *words[5];
} commands[] = {
    {NODES, {"world", SAMPLE_PATH}},
    {NODES, {"colliders", SAMPLE_PATH}},
    {NODES, {"explain", SAMPLE_PATH, "@0"}},
    {NODES | MESHES | ANIMATION, {"check", SAMPLE_PATH}},
    {NODES | MESHES | ANIMATION, {"convert", SAMPLE_PATH, "-o", "out.glb"}},
    {NODES | MESHES | POSES_MESHES, {"bake", SAMPLE_PATH, "-o", "out.obj"}},
    {NODES | MESHES | POSES_MESHES, {"draw", SAMPLE_PATH, "-o", "out.svg"}},
    {NODES | MESHES | ANIMATION | POSES_MESHES, {"diff", SAMPLE_PATH, SAMPLE_PATH}},
};

static run_result run_command(size_t command, const char *option)
{
    const char *words[COUNT_OF(commands->words) + 1] = {0};
    size_t count = 0;
    for (; commands[command].words[count]; count++)
        words[count] = commands[command].words[count];
    words[count] = option;
    return run_swivel(words, NULL);
}

/* Returns the file's size. */
static uint64_t enter_with(excess_writer *write, uint64_t count)
{
    enter_folder();
    put_file(SIDE_PATH, "");
    FILE *file = fopen(SAMPLE_PATH, "wb");
    REQUIRE(file, "cannot make the file");
    write(file, count);
    struct stat facts;
    REQUIRE(fclose(file) == 0 && stat(SAMPLE_PATH, &facts) == 0, "cannot write the file");
    return (uint64_t)facts.st_size;
}

/* It fails if a command has left any output. */
static void leave(void)
{
    leave_folder(ARGS(SAMPLE_PATH, SIDE_PATH));
}

static void remove_outputs(void)
{
    for (const char *const *name = ARGS("out.glb", "out.obj", "out.svg"); *name; name++)
        (void)remove(*name);
}

typedef struct refusal {
    excess_writer *write;
    uint64_t count;
    uint64_t max_memory; /* 0 for the default */
    unsigned part;
    swv_status status;
    const char *cause;
    uint64_t most_bytes; /* that the library may take before it refuses, besides the file */
} refusal;

static const refusal refusals[] = {
    {write_large_file, 4 * GIB + 1, 0, NODES, SWV_ERR_LIMIT, "limit of 4294967296 bytes", MIB},
    {write_large_file, GIB, GIB, NODES, SWV_ERR_LIMIT, "memory limit of 1073741824 bytes", MIB},
    {write_large_side_file, 4 * GIB + 1, 0, MESHES, SWV_ERR_LIMIT, "bin\" is larger than", MIB},

    {write_zlib_bomb, 1000000, 16 * MIB, MESHES, SWV_ERR_LIMIT, "memory limit", MIB},
    {write_unchecked_zlib, 400000000, 0, MESHES, SWV_ERR_LIMIT, "limit of 8589934592", MIB},
    {write_understated_zlib, 1000, 0, MESHES, SWV_ERR_FORMAT, "does not inflate to its", MIB},
    {write_overstated_zlib, 50000000, 0, NODES, SWV_ERR_FORMAT, "does not fit its stored", MIB},

    {write_false_fbx_array, 150000000, 0, NODES, SWV_ERR_TRUNCATED, "cannot fit in the", MIB},
    {write_false_accessor, 50000000, 0, MESHES, SWV_ERR_INDEX, "out of range for a", MIB},
    {write_false_sparse_count, 16000000, 0, MESHES, SWV_ERR_INDEX, "out of range for a", MIB},
    {write_false_buffer, GIB, 0, MESHES, SWV_ERR_TRUNCATED, "the data has only 12", MIB},
    {write_accessor_of_zeros, 50000000, 0, MESHES, SWV_ERR_LIMIT, "have no buffer view", MIB},
    {write_accessor_of_zeros, 16000000, 64 * MIB, MESHES, SWV_ERR_LIMIT, "memory limit", MIB},

    {write_nested_text, 257, 0, NODES, SWV_ERR_LIMIT, "nested deeper than the limit of 256", MIB},
    {write_nested_text, 200000, 0, NODES, SWV_ERR_LIMIT, "nested deeper", MIB},
    {write_nested_binary, 200000, 0, NODES, SWV_ERR_LIMIT, "nested deeper", MIB},
    {write_nested_json, 257, 0, NODES, SWV_ERR_LIMIT, "nested deeper than the limit of 256", MIB},
    {write_nested_json, 200000, 0, NODES, SWV_ERR_LIMIT, "nested deeper", MIB},

    /* These show only once the links are read. */
    {write_fbx_chain, 4097, 0, NODES, SWV_ERR_LIMIT, "deeper than the limit of 4096", 2 * MIB},
    {write_gltf_chain, 4097, 0, NODES, SWV_ERR_LIMIT, "deeper than the limit of 4096", 4 * MIB},
    {write_fbx_ring, 4000, 0, NODES, SWV_ERR_CYCLE, "cycle", 2 * MIB},
    {write_gltf_ring, 4000, 0, NODES, SWV_ERR_CYCLE, "cycle", 4 * MIB},
    {write_gltf_lattice, 64, 0, NODES, SWV_ERR_FORMAT, "at most one parent", MIB},

    {write_morph_crowd, 4000, 64 * MIB, NODES, SWV_ERR_LIMIT, "memory limit", 8 * MIB},
    {write_swelling_json, 2000000, 64 * MIB, NODES, SWV_ERR_LIMIT, "memory limit", MIB},
};

static void require_refusal(const refusal *expected, uint64_t file_size)
{
    const swv_load_options options =
        watch((swv_load_options){.max_memory_bytes = expected->max_memory});
    swv_scene *scene = NULL;
    swv_error error = {0};
    const swv_status status = swv_scene_load_file(&scene, SAMPLE_PATH, &options, &error);
    REQUIRE(status == expected->status && strstr(error.message, expected->cause) && !scene,
            "status %d, \"%s\"", status, error.message);
    if (status == SWV_ERR_MEMORY)
        return;
    ck_assert_uint_le(watched.peak_bytes, expected->most_bytes + (file_size < GIB ? file_size : 0));
    ck_assert_uint_eq(watched.live_bytes, 0);
}

static void require_refusal_everywhere(const refusal *expected)
{
    const uint64_t file_size = enter_with(expected->write, expected->count);
    char option[64];
    snprintf(option, sizeof option, "--max-memory=%" PRIu64, expected->max_memory);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].parts & expected->part)
            expect_error(run_command(i, expected->max_memory ? option : NULL), expected->cause);
    require_refusal(expected, file_size);
    leave();
}

TEST_LOOP(excess_is_refused_before_it_is_allocated, 0, COUNT_OF(refusals))
{
    (void)cap_address_space();
    require_refusal_everywhere(&refusals[_i]);
}

/* Within the default limits, but not within the cap. */
static const refusal shortages[] = {
    {write_large_file, 3 * GIB, 0, NODES, SWV_ERR_MEMORY, "out of memory", 0},
    {write_large_side_file, 3 * GIB, 0, MESHES, SWV_ERR_MEMORY, "out of memory", 0},
    {write_unchecked_zlib, 100000000, 0, MESHES, SWV_ERR_MEMORY, "out of memory", 0},
    {write_morph_crowd, 17000, 0, NODES, SWV_ERR_MEMORY, "out of memory", 0},
    {write_swelling_json, 60000000, 0, NODES, SWV_ERR_MEMORY, "out of memory", 0},
};

TEST_LOOP(running_out_of_memory_is_an_ordinary_error, 0, COUNT_OF(shortages))
{
    if (cap_address_space())
        require_refusal_everywhere(&shortages[_i]);
    else
        test_skip("AddressSanitizer cannot run under a cap");
}

static const struct {
    excess_writer *write;
    uint64_t count;
    const char *option;
} admitted[] = {
    {write_fbx_lattice, 64, NULL},
    {write_nested_text, 256, NULL},
    {write_nested_json, 256, NULL},
    {write_nested_text, 200000, "--max-nesting=200000"},
    {write_nested_json, 2048, "--max-nesting=2048"},
    {write_fbx_chain, 4096, NULL},
    {write_gltf_chain, 4097, "--max-depth=4097"},
    {write_zlib_bomb, 10000, NULL},
};

TEST_LOOP(every_command_takes_input_up_to_a_limit, 0, COUNT_OF(admitted))
{
    (void)cap_address_space();
    (void)enter_with(admitted[_i].write, admitted[_i].count);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const run_result result = run_command(i, admitted[_i].option);
        REQUIRE(result.status != 2, "%s: %s", commands[i].words[0], result.err);
    }
    remove_outputs();
    leave();
}

TEST(json_deeper_than_the_parser_goes_is_refused_whatever_the_limit)
{
    (void)enter_with(write_nested_json, 2049);
    expect_error(run_command(0, "--max-nesting=1e6"), "depth");
    leave();
}

TEST(a_false_key_count_costs_its_curve_and_no_memory)
{
    (void)enter_with(write_false_key_count, 50000000);
    swv_scene *scene = NULL;
    const swv_load_options options = {.max_memory_bytes = MIB};
    ck_assert_int_eq(swv_scene_load_file(&scene, SAMPLE_PATH, &options, NULL), SWV_OK);
    expect_contains(swv_scene_warning_at(scene, 0), "KeyCount");
    swv_scene_free(scene);
    leave();
}

static excess_writer *const forests[] = {write_fbx_forest, write_gltf_forest};

TEST_LOOP(a_mesh_shown_without_end_stops_only_what_poses_it, 0, COUNT_OF(forests))
{
    (void)cap_address_space();
    (void)enter_with(forests[_i], 23000);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const run_result result = run_command(i, NULL);
        if (commands[i].parts & POSES_MESHES)
            expect_error(result, "limit of 500000000 points");
        else
            REQUIRE(result.status != 2, "%s: %s", commands[i].words[0], result.err);
    }
    ck_assert_int_eq(remove("out.glb"), 0);
    leave();
}

TEST(the_item_limit_of_a_load_holds_for_every_call_and_command)
{
    enum { COUNT = 10 };
    (void)enter_with(write_fbx_forest, COUNT);
    for (uint64_t limit = COUNT * COUNT - 1; limit <= COUNT * COUNT; limit++) {
        swv_scene *scene = NULL;
        const swv_load_options options = {.max_items = limit};
        ck_assert_int_eq(swv_scene_load_file(&scene, SAMPLE_PATH, &options, NULL), SWV_OK);
        subject on = subject_open(scene, digest_output(&(uint64_t){0}));
        for (const call *tested = calls; tested->name; tested++)
            REQUIRE(
                tested->run(&on, NULL) ==
                    (tested->poses_every_mesh && limit < COUNT * COUNT ? SWV_ERR_LIMIT : SWV_OK),
                "%s, under a limit of %" PRIu64, tested->name, limit);
        subject_close(&on);
        swv_scene_free(scene);
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].parts & POSES_MESHES)
            expect_error(run_command(i, "--max-items=99"), "; --max-items changes it");
    leave();
}

TEST(copies_of_a_mesh_that_a_conversion_makes_count_against_the_limit)
{
    (void)cap_address_space();
    (void)enter_with(write_scaled_crowd, 5000);
    expect_error(run_swivel(ARGS("convert", SAMPLE_PATH, "-o", "out.glb", "--apply-root",
                                 "--max-memory=64M"),
                            NULL),
                 "memory limit");
    leave();
}

/* A JSON object that is never closed. The writer ends when the pipe does. */
static FILE *endless_pipe(pid_t *writer)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0 && (*writer = fork()) >= 0, "cannot start a writer");
    if (*writer == 0) {
        char block[4096];
        memset(block, ' ', sizeof block);
        block[0] = '{';
        close(ends[0]);
        while (write(ends[1], block, sizeof block) > 0)
            block[0] = ' ';
        _exit(0);
    }
    close(ends[1]);
    return fdopen(ends[0], "rb");
}

TEST(a_pipe_without_end_is_read_only_up_to_the_limit)
{
    (void)cap_address_space();
    pid_t writer = 0;
    FILE *stream = endless_pipe(&writer);
    const swv_load_options options = watch((swv_load_options){.max_file_bytes = MIB});
    swv_scene *scene = NULL;
    ck_assert_int_eq(swv_scene_load_stream(&scene, stream, &options, NULL), SWV_ERR_LIMIT);
    ck_assert_uint_lt(watched.peak_bytes, 3 * MIB);
    fclose(stream);
    ck_assert_int_eq(waitpid(writer, NULL, 0), writer);

    stream = endless_pipe(&writer);
    expect_error(run_swivel_from(stream, ARGS("world", "-", "--max-file-size=1M")),
                 "standard input: the file is larger than the limit of 1048576 bytes");
    ck_assert_int_eq(waitpid(writer, NULL, 0), writer);
}

TEST(a_large_file_on_standard_input_is_refused_unread)
{
    (void)cap_address_space();
    (void)enter_with(write_large_file, 4 * GIB + 1);
    expect_error(run_swivel_from(fopen(SAMPLE_PATH, "rb"), ARGS("world", "-")),
                 "limit of 4294967296 bytes");
    leave();
}
