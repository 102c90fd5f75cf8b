#include "io/gltf/write/document.h"

#include <float.h>
#include <math.h>

/* In a .gltf, each item of a top-level list has a line. */
enum { ITEM_DEPTH = 2 };

typedef struct gltf_out_stream {
    swvi_array text;
    swvi_sink sink;
    swvi_json json;
    uint32_t count;
} gltf_out_stream;

static void open_stream(gltf_out_stream *stream, const gltf_out *out, size_t depth)
{
    stream->text = (swvi_array){.heap = out->arena.heap, .item_size = 1};
    swvi_sink_init(&stream->sink, swvi_gltf_collect_text, &stream->text);
    stream->json = swvi_json_start(&stream->sink, out->binary ? 0 : ITEM_DEPTH);
    stream->json.depth = depth;
    stream->count = 0;
}

swv_status swvi_gltf_out_begin(gltf_out *out, swvi_heap *heap, swvi_report *report, bool binary)
{
    *out = (gltf_out){.report = report, .arena = {.heap = heap}, .binary = binary, .node_name = ""};
    out->buffer = (gltf_out_buffer){.arena = &out->arena, .report = report};
    /* One more, for the whole text. */
    out->streams = SWVI_ARENA_NEW(&out->arena, gltf_out_stream, GLTF_OUT_LIST_COUNT + 1);
    if (!out->streams)
        return SWV_ERR_MEMORY;
    for (int list = 0; list < GLTF_OUT_LIST_COUNT; list++)
        open_stream(&out->streams[list], out, list < GLTF_OUT_NODES ? ITEM_DEPTH + 2 : ITEM_DEPTH);
    open_stream(&out->streams[GLTF_OUT_LIST_COUNT], out, 0);
    return SWV_OK;
}

void swvi_gltf_out_release(gltf_out *out)
{
    for (int list = 0; out->streams && list <= GLTF_OUT_LIST_COUNT; list++)
        swvi_array_release(&out->streams[list].text);
    swvi_arena_release(&out->arena);
}

swvi_json *swvi_gltf_out_item(uint32_t *index, gltf_out *out, gltf_out_list list)
{
    gltf_out_stream *stream = &out->streams[list];
    if (index)
        *index = stream->count;
    stream->count++;
    swvi_json_begin_object(&stream->json, NULL);
    return &stream->json;
}

uint32_t swvi_gltf_out_count(const gltf_out *out, gltf_out_list list)
{
    return out->streams[list].count;
}

void swvi_gltf_out_root(gltf_out *out, size_t node)
{
    out->streams[GLTF_OUT_ROOTS].count++;
    swvi_json_integer(&out->streams[GLTF_OUT_ROOTS].json, NULL, (int64_t)node);
}

void swvi_gltf_out_name(swvi_json *json, const char *name)
{
    if (name && *name != '\0')
        swvi_json_string(json, "name", name);
}

void swvi_gltf_out_index(swvi_json *json, const char *key, uint32_t index)
{
    if (index != GLTF_OUT_NONE)
        swvi_json_integer(json, key, index);
}

swv_status swvi_gltf_out_check_range(const gltf_out *out, const char *what, const double *values,
                                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabs(values[i]) <= (double)FLT_MAX))
            return swvi_fail(out->report, SWV_ERR_NOT_FINITE, NULL,
                             "node \"%.*s\": a number in its %s is too large for glTF's floats",
                             SWVI_SHOW_STRING(out->node_name), what);
    return SWV_OK;
}

/* glTF allows no empty array. */
static void splice_list(swvi_json *json, const char *key, const gltf_out_stream *stream)
{
    if (stream->count == 0)
        return;
    swvi_json_begin_array(json, key);
    swvi_sink_bytes(json->sink, stream->text.items, stream->text.count);
    json->has_items = true;
    swvi_json_end_array(json);
}

static void write_extensions(swvi_json *json, const gltf_out *out)
{
    const gltf_out_stream *lights = &out->streams[GLTF_OUT_LIGHTS];
    const bool has_physics = out->has_bodies || out->has_gravity;
    if (lights->count == 0 && !has_physics)
        return;
    swvi_json_begin_array(json, "extensionsUsed");
    if (has_physics)
        swvi_json_string(json, NULL, "BLENDER_physics");
    if (lights->count > 0)
        swvi_json_string(json, NULL, "KHR_lights_punctual");
    swvi_json_end_array(json);
    if (lights->count == 0)
        return;
    swvi_json_begin_object(json, "extensions");
    swvi_json_begin_object(json, "KHR_lights_punctual");
    splice_list(json, "lights", lights);
    swvi_json_end_object(json);
    swvi_json_end_object(json);
}

static void write_scene(swvi_json *json, const gltf_out *out)
{
    swvi_json_integer(json, "scene", 0);
    swvi_json_begin_array(json, "scenes");
    swvi_json_begin_object(json, NULL);
    splice_list(json, "nodes", &out->streams[GLTF_OUT_ROOTS]);
    if (out->has_gravity) {
        swvi_json_begin_object(json, "extensions");
        swvi_json_begin_object(json, "BLENDER_physics");
        swvi_json_double(json, "gravity", out->gravity);
        swvi_json_end_object(json);
        swvi_json_end_object(json);
    }
    swvi_json_end_object(json);
    swvi_json_end_array(json);
}

static void write_top_level(swvi_json *json, const gltf_out *out)
{
    static const char *const keys[GLTF_OUT_LIST_COUNT] = {
        [GLTF_OUT_NODES] = "nodes",         [GLTF_OUT_CAMERAS] = "cameras",
        [GLTF_OUT_MESHES] = "meshes",       [GLTF_OUT_MATERIALS] = "materials",
        [GLTF_OUT_SKINS] = "skins",         [GLTF_OUT_ANIMATIONS] = "animations",
        [GLTF_OUT_ACCESSORS] = "accessors", [GLTF_OUT_VIEWS] = "bufferViews"};
    swvi_json_begin_object(json, NULL);
    swvi_json_begin_object(json, "asset");
    swvi_json_string(json, "version", "2.0");
    swvi_json_string(json, "generator", "Swivel");
    swvi_json_end_object(json);
    write_extensions(json, out);
    write_scene(json, out);
    for (int list = GLTF_OUT_NODES; list < GLTF_OUT_LIST_COUNT; list++)
        splice_list(json, keys[list], &out->streams[list]);
    swvi_json_end_object(json);
}

swv_status swvi_gltf_out_write(gltf_out *out, const swv_output *output, swv_progress observer)
{
    gltf_out_stream *whole = &out->streams[GLTF_OUT_LIST_COUNT];
    for (int list = 0; list < GLTF_OUT_LIST_COUNT; list++)
        if (!swvi_sink_flush(&out->streams[list].sink))
            return SWV_ERR_MEMORY;
    write_top_level(&whole->json, out);
    if (!swvi_sink_flush(&whole->sink))
        return SWV_ERR_MEMORY;
    const swvi_text text = {whole->text.items, whole->text.count};
    return swvi_gltf_write_container(output, out->binary, text, &out->buffer, observer);
}
