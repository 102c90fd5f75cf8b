/* The public loading calls: options, the choice of source, and cleaning up. */
#include <swivel/io.h>

#include "io/format.h"
#include "io/input.h"
#include "scene/build/build.h"
#include "support/options.h"

static uint64_t or_default(uint64_t value, uint64_t fallback)
{
    return value != 0 ? value : fallback;
}

static swv_status take_options(swvi_build *build, const swv_load_options *given)
{
    swv_load_options *options = &build->options;
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&build->report, swv_load_options, given));
    if (given)
        *options = *given;
    if (!options->allocator.allocate != !options->allocator.release)
        return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                         "the allocator needs both allocate and release, or neither");
    const swv_load_flags skips =
        SWV_LOAD_SKIP_MESHES | SWV_LOAD_SKIP_ANIMATION | SWV_LOAD_SKIP_PHYSICS;
    if ((options->flags & SWV_LOAD_KEEP_SOURCE) && (options->flags & skips))
        return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                         "swv_load_options.flags both keeps the source and skips a part of it");
    if (options->flags & ~(skips | SWV_LOAD_KEEP_SOURCE))
        return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                         "swv_load_options.flags has a bit that is no SWV_LOAD_ value");
    options->max_nesting_depth = (uint32_t)or_default(options->max_nesting_depth, 256);
    options->max_hierarchy_depth = or_default(options->max_hierarchy_depth, 4096);
    options->max_file_bytes = or_default(options->max_file_bytes, UINT64_C(4) << 30);
    options->max_memory_bytes = or_default(options->max_memory_bytes, UINT64_C(8) << 30);
    options->max_items = or_default(options->max_items, 500000000);
    return SWV_OK;
}

static swv_status read_memory(swvi_build *build, swvi_text content)
{
    const swvi_format *format = NULL;
    SWVI_TRY(swvi_input_check_size(build, content.size));
    SWVI_TRY(swvi_format_recognise(&format, build, content));
    return swvi_format_read(build, format, content);
}

/* One of the three is set. */
typedef struct source {
    const char *path;
    FILE *stream;
    swvi_text memory;
} source;

static swv_status read_file_or_stream(swvi_build *build, source from)
{
    swvi_array bytes = {.heap = &build->scene->heap, .item_size = 1};
    const swvi_format *format = NULL;
    swv_status status = from.path ? swvi_input_read_file(&bytes, &format, build, from.path)
                                  : swvi_input_read_stream(&bytes, &format, build, from.stream);
    if (status == SWV_OK)
        status = swvi_format_read(build, format, (swvi_text){bytes.items, bytes.count});
    swvi_array_release(&bytes);
    return status;
}

static swv_status read_source(swvi_build *build, source from)
{
    if (from.path || from.stream)
        return read_file_or_stream(build, from);
    if (from.memory.data)
        return read_memory(build, from.memory);
    return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL, "the input is NULL");
}

static swv_status load(swv_scene **out, source from, const swv_load_options *options,
                       swv_error *error)
{
    swvi_build build = {.report = {.error = error}, .path = from.path};
    if (!out)
        return swvi_fail(&build.report, SWV_ERR_ARGUMENT, NULL, "the output is NULL");
    SWVI_TRY(take_options(&build, options));
    swvi_heap heap = swvi_heap_make(build.options.allocator, build.options.max_memory_bytes);
    swv_scene *scene = swvi_scene_create(&heap);
    if (!scene)
        return swvi_heap_fail(&heap, &build.report);
    scene->max_items = build.options.max_items;
    build.scene = scene;
    build.stages.observer = build.options.progress;
    build.scratch.heap = &scene->heap;
    build.report.warnings = &scene->warnings;

    swv_status status = read_source(&build, from);
    if (status == SWV_OK)
        status = swvi_stages_end(&build.stages, &build.report);
    if (status == SWV_ERR_MEMORY)
        status = swvi_heap_fail(&scene->heap, &build.report);
    swvi_arena_release(&build.scratch);
    if (status != SWV_OK) {
        swv_scene_free(scene);
        return status;
    }
    swvi_limit_animations(&scene->animations, build.stored_keys, build.options.max_samples);
    *out = scene;
    return SWV_OK;
}

swv_status swv_scene_load_file(swv_scene **out, const char *path, const swv_load_options *options,
                               swv_error *error)
{
    return load(out, (source){.path = path}, options, error);
}

swv_status swv_scene_load_memory(swv_scene **out, const void *data, size_t size,
                                 const swv_load_options *options, swv_error *error)
{
    return load(out, (source){.memory = {size != 0 ? data : "", size}}, options, error);
}

swv_status swv_scene_load_stream(swv_scene **out, FILE *stream, const swv_load_options *options,
                                 swv_error *error)
{
    return load(out, (source){.stream = stream}, options, error);
}
