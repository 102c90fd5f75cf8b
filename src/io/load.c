/* The public loading calls: the choice of source, and its frame. */
#include <swivel/io.h>

#include "io/format.h"
#include "io/input.h"
#include "scene/physics/named.h"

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
    swvi_array *bytes = &build->scene->content;
    const swvi_format *format = NULL;
    SWVI_TRY(from.path ? swvi_input_read_file(bytes, &format, build, from.path)
                       : swvi_input_read_stream(bytes, &format, build, from.stream));
    SWVI_TRY(swvi_format_read(build, format, (swvi_text){bytes->items, bytes->count}));
    if (!build->scene->source.file)
        swvi_array_release(bytes);
    return SWV_OK;
}

static swv_status read_source(swvi_build *build, source from)
{
    if (from.path || from.stream)
        return read_file_or_stream(build, from);
    if (from.memory.data)
        return read_memory(build, from.memory);
    return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL, "the input is NULL");
}

static bool keep_text(const char **out, swvi_arena *arena, const char *text)
{
    *out = text ? swvi_arena_copy_text(arena, swvi_text_of(text)) : NULL;
    return *out || !text;
}

static swv_status open_encoding(swvi_build *build)
{
    const char *name = build->options.encoding;
    const swv_status status = name ? swvi_decoder_open(&build->names, name) : SWV_OK;
    if (status != SWV_ERR_UNSUPPORTED)
        return status;
    return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                     "\"%.*s\" is no encoding that this system knows; give one such as latin1, "
                     "cp1251, shift_jis or gbk",
                     SWVI_SHOW_STRING(name));
}

static swv_status read_scene(swvi_build *build, source from)
{
    swv_scene *scene = build->scene;
    if (!keep_text(&scene->source.path, &scene->arena, from.path) ||
        !keep_text(&scene->source.base_folder, &scene->arena, build->options.base_folder) ||
        !keep_text(&scene->source.asset_root, &scene->arena, build->options.asset_root))
        return SWV_ERR_MEMORY;
    SWVI_TRY(open_encoding(build));
    SWVI_TRY(read_source(build, from));
    scene->frame = swv_frame_or(build->options.frame, scene->frame);
    scene->physics.gravity *= scene->frame.unit_meters;
    SWVI_TRY(swvi_add_named_colliders(build));
    return swvi_stages_end(&build->stages, &build->report);
}

static swv_status load(swv_scene **out, source from, const swv_load_options *options,
                       swv_error *error)
{
    if (!out)
        return swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                         "the output is NULL");
    swvi_build build;
    swv_status status = swvi_build_begin(&build, NULL, options, error);
    if (status == SWV_OK)
        status = read_scene(&build, from);
    return swvi_build_end(out, &build, status);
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
