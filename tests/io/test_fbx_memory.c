/* Peak memory on large files, counted by the allocator, the file's own bytes included. */
#include <stdlib.h>

#include "fixture.h"
#include "large_file.h"
#include "ledger.h"

enum { ALLOWANCE = 16 << 20 };

typedef struct usage {
    size_t file_size, peak;
} usage;

static usage measure(large_file_writer *write, bool binary, size_t count, swv_load_flags flags)
{
    FILE *stream = tmpfile();
    ck_assert_ptr_nonnull(stream);
    write(stream, binary, count);
    const size_t size = (size_t)ftell(stream);
    ck_assert_int_eq(fseek(stream, 0, SEEK_SET), 0);

    ledger book = {0};
    const swv_load_options options = {.allocator = {ledger_allocate, ledger_release, &book},
                                      .flags = flags};
    swv_scene *scene = NULL;
    swv_error error;
    ck_assert_msg(swv_scene_load_stream(&scene, stream, &options, &error) == SWV_OK, "%s",
                  error.message);
    fclose(stream);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 0);
    ck_assert_uint_eq(swv_scene_node_count(scene), write == write_big_mesh ? 1 : count);
    ck_assert_uint_eq(swv_scene_mesh_count(scene), write == write_big_mesh && flags == 0);
    ck_assert_uint_eq(swv_scene_animation_count(scene), write == write_many_curves && flags == 0);
    swv_scene_free(scene);
    return (usage){size, book.peak_bytes};
}

static const struct {
    large_file_writer *write;
    size_t count[2];       /* text, binary */
    size_t bytes_per_item; /* beside the file */
} shapes[] = {
    {write_many_nodes, {60000, 35000}, 850},
    {write_big_mesh, {40000, 100000}, 280},
    {write_many_curves, {250, 150}, (size_t)KEYS_PER_CURVE * 62},
};
enum { SHAPE_COUNT = sizeof shapes / sizeof *shapes };

/* The cost of an item decides how far past these counts the bound holds. */
static void check_shapes(bool binary)
{
    enum { BLOCK_SLACK = 4 << 20 };
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        const size_t count = shapes[i].count[binary];
        const usage used = measure(shapes[i].write, binary, count, 0);
        ck_assert_uint_gt(used.peak, ALLOWANCE);
        ck_assert_uint_lt(used.peak, (binary ? 2 : 3) * used.file_size + ALLOWANCE);
        ck_assert_uint_lt(used.peak - used.file_size,
                          count * shapes[i].bytes_per_item + BLOCK_SLACK);
    }
}

TEST(text_stays_under_three_times_its_size_plus_16_mib)
{
    check_shapes(false);
}

TEST(binary_stays_under_twice_its_size_plus_16_mib)
{
    check_shapes(true);
}

TEST(skipped_meshes_and_keys_take_no_memory)
{
    enum { SMALL = 128 << 10 }; /* the head of a file, 64 KiB, is read on its own first */
    for (int binary = 0; binary < 2; binary++) {
        const usage mesh = measure(write_big_mesh, binary, 5000, SWV_LOAD_SKIP_MESHES);
        ck_assert_uint_lt(mesh.peak, mesh.file_size + SMALL);
        const usage keys = measure(write_many_curves, binary, 10, SWV_LOAD_SKIP_ANIMATION);
        ck_assert_uint_lt(keys.peak, keys.file_size + SMALL);
    }
}
