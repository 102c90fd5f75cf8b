/* The jobs that give a file. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/jobs.h"
#include "fuzz/promise.h"
#include "support/text/utf8.h"

/* The bytes are followed by a terminator. */
typedef struct written {
    char *bytes;
    size_t size, capacity;
} written;

static bool append(void *user, const void *bytes, size_t size)
{
    written *file = user;
    PROMISE(size > 0);
    if (file->size + size >= file->capacity) {
        file->capacity = 2 * (file->size + size);
        char *grown = realloc(file->bytes, file->capacity);
        PROMISE(grown);
        file->bytes = grown;
    }
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    file->bytes[file->size] = '\0';
    return true;
}

static bool spells_non_finite(const char *at)
{
    return (at[0] == 'n' && at[1] == 'a' && at[2] == 'n') ||
           (at[0] == 'i' && at[1] == 'n' && at[2] == 'f');
}

/* Numbers stand from `open` to `close`; elsewhere a name may spell anything. */
static void promise_text(const written *file, const char open[2], char close)
{
    bool in_numbers = false;
    for (const char *at = file->bytes; at && at < file->bytes + file->size;) {
        PROMISE(!in_numbers || !spells_non_finite(at));
        const bool opens = at[0] == open[0] && (!open[1] || at[1] == open[1]);
        in_numbers = opens || (in_numbers && *at != close);
        PROMISE(*at == '\n' || (unsigned char)*at >= ' ');
        if ((unsigned char)*at < 0x80)
            at++;
        else
            PROMISE(swvi_utf8_next(&at) < SWVI_UTF8_STRAY);
    }
}

/* NULL if the file is past the job's limits. */
static swv_scene *load_again(const job *work, const written *file)
{
    swv_scene *scene = NULL;
    swv_error error = {0};
    const swv_status status =
        swv_scene_load_memory(&scene, file->bytes, file->size, work->load, &error);
    if (status != SWV_OK && status != SWV_ERR_LIMIT)
        promise_broken(__FILE__, __LINE__, error.message);
    return scene;
}

void write_svg(const job *work)
{
    if (!work->pose)
        return;
    written file = {0};
    const swv_output output = {.write = append, .user = &file};
    const swv_draw_options options = {.title = swv_scene_node_name(work->scene, 0),
                                      .max_edges = work->flags[0] ? 4 : 200,
                                      .max_nodes = work->flags[1] ? 2 : 20};
    swv_error error = {0};
    if (succeeded(swv_scene_write_svg(&output, work->scene, work->pose, &options, &error), &error))
        promise_text(&file, "<", '>');
    free(file.bytes);
}

static void measure_meshes(const job *work)
{
    const size_t count = swv_scene_node_count(work->scene);
    swv_mesh_extent *extents = malloc(count * sizeof *extents);
    swv_error error = {0};
    if (succeeded(swv_scene_mesh_extents(extents, work->scene, work->pose, NULL, &error), &error))
        PROMISE(ALL_FINITE(extents, count));
    free(extents);
}

static swv_format format_of(const job *work)
{
    return work->flags[0] ? SWV_FORMAT_GLTF_TEXT : SWV_FORMAT_GLTF_BINARY;
}

void write_posed(const job *work)
{
    if (!work->pose)
        return;
    written file = {0};
    const swv_output output = {.write = append, .user = &file};
    swv_error error = {0};
    measure_meshes(work);
    if (succeeded(swv_scene_write_obj(&output, work->scene, work->pose, NULL, &error), &error))
        promise_text(&file, "\nv", '\n');
    file.size = 0;
    if (succeeded(swv_scene_write_posed_gltf(&output, format_of(work), work->scene, work->pose,
                                             NULL, &error),
                  &error))
        swv_scene_free(load_again(work, &file));
    free(file.bytes);
}

static void promise_note(void *user, const swv_convert_note *note)
{
    const job *work = user;
    PROMISE(is_one_line(note->message) && !isnan(note->error) && isfinite(note->time));
    PROMISE(note->node >= -1 && note->node < (int64_t)swv_scene_node_count(work->scene));
}

/* Floats cannot hold every scene, so the two may differ. */
static void compare_with_source(const swv_scene *copy, const swv_scene *source)
{
    swv_comparison *comparison = NULL;
    swv_error error = {0};
    if (!succeeded(swv_scene_compare(&comparison, source, copy, NULL, &error), &error))
        return;
    for (size_t i = 0; i < comparison->difference_count; i++)
        PROMISE(comparison->differences[i]->size >= 0);
    swv_comparison_free(comparison);
}

void convert(const job *work)
{
    written file = {0};
    const swv_output output = {.write = append, .user = &file};
    double size = 0;
    (void)swv_scene_size(&size, work->scene, NULL);
    const swv_convert_options options = {.format = format_of(work),
                                         .frame = work->moment.frame,
                                         .tolerance = size / 4, /* for few keys */
                                         .apply_root = work->flags[1],
                                         .struct_size = sizeof options,
                                         .max_weights = work->flags[0],
                                         .report = {promise_note, (void *)work}};
    swv_error error = {0};
    swv_scene *copy = NULL;
    if (succeeded(swv_scene_write_gltf(&output, work->scene, &options, &error), &error))
        copy = load_again(work, &file);
    if (copy) {
        PROMISE(swv_scene_node_count(copy) >= swv_scene_node_count(work->scene));
        if (work->flags[0])
            compare_with_source(copy, work->scene);
    }
    swv_scene_free(copy);
    free(file.bytes);
}
