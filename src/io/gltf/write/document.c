#include "io/gltf/write/document.h"

#include <float.h>
#include <math.h>

#include "io/gltf/document/dialect.h"
#include "io/gltf/document/kept.h"
#include "io/gltf/write/carry.h"
#include "support/text/number.h"

/* In a .gltf, each item of a top-level list has a line. */
enum { ITEM_DEPTH = 2 };

/* In an item's text, a reference is this byte, which JSON never has, a list and an id. */
enum { REFERENCE = 1, REFERENCE_SIZE = 2 + sizeof(uint32_t) };

static const struct {
    const char *key, *extension;
    bool keeps_all;     /* a place that nothing claims gets the source's own text */
    bool reuses_places; /* or else a new item */
    const char *filler; /* or else this, under keeps_numbers */
    const char *older_key;
} LISTS[GLTF_OUT_LIST_COUNT] = {
    {.key = "scenes"},
    {"nodes", .filler = "{}"},
    {"cameras", .keeps_all = true},
    {.key = "meshes"},
    {"materials", .keeps_all = true},
    {"textures", .keeps_all = true},
    {"samplers", .keeps_all = true},
    {"images", .keeps_all = true},
    {.key = "skins"},
    {.key = "animations"},
    {"accessors", .reuses_places = true,
     .filler = "{\"componentType\":5121,\"count\":1,\"type\":\"SCALAR\"}"},
    {"bufferViews", .reuses_places = true, .filler = "{\"buffer\":0,\"byteLength\":1}"},
    {"lights", GLTF_LIGHTS, .keeps_all = true},
    {"shapes", "KHR_implicit_shapes", .keeps_all = true},
    {"shapes", "OMI_physics_shape", .keeps_all = true},
    {"physicsJoints", "KHR_physics_rigid_bodies", .keeps_all = true},
    {"physicsJoints", GLTF_OMI_JOINT, .keeps_all = true, .older_key = "constraints"}};

typedef struct item {
    size_t start, end; /* in its list's text */
    uint32_t place;    /* the one that it has or wishes for; at last, its index */
    bool is_claimed;
} item;

typedef struct gltf_out_stream {
    swvi_array text, items;
    swvi_sink sink;
    swvi_json json;
    const char *key;
    gltf_value source;
    uint32_t open;
    uint32_t *order; /* ids by index, with GLTF_OUT_NONE for a filler */
    size_t count;
} gltf_out_stream;

static gltf_value source_root(const gltf_out *out)
{
    return out->source && !out->takes_only_looks ? out->source->root : (gltf_value){0};
}

static item *item_at(const gltf_out *out, gltf_out_list list, size_t id)
{
    const swvi_array *items = &out->streams[list].items;
    return id < items->count ? (item *)items->items + id : NULL;
}

static bool add_places(gltf_out *out, gltf_out_list list)
{
    gltf_out_stream *stream = &out->streams[list];
    const char *extension = LISTS[list].extension;
    const bool is_look =
        list == GLTF_OUT_VIEWS || (list >= GLTF_OUT_MATERIALS && list <= GLTF_OUT_IMAGES);
    const gltf_value root = is_look && out->source ? out->source->root : source_root(out);
    const gltf_value owner = extension ? swvi_gltf_extension_of(root, extension) : root;
    const bool is_older = LISTS[list].older_key && !swvi_gltf_member(owner, LISTS[list].key).json;
    stream->key = is_older ? LISTS[list].older_key : LISTS[list].key;
    stream->source = swvi_gltf_member(owner, stream->key);
    const size_t count = swvi_gltf_source_count(out, list);
    if (!swvi_array_reserve(&stream->items, count))
        return false;
    stream->items.count = count;
    for (uint32_t id = 0; id < count; id++)
        *item_at(out, list, id) = (item){.place = id};
    return true;
}

swv_status swvi_gltf_out_begin(gltf_out *out, swvi_heap *heap)
{
    out->arena = (swvi_arena){.heap = heap};
    out->buffer = (gltf_out_buffer){.arena = &out->arena, .report = out->report};
    out->keeps_numbers = source_root(out).json && swvi_gltf_needs_its_numbers(out->source);
    out->node_name = "";
    out->bytes = (swvi_array){.heap = heap, .item_size = 1};
    /* One more, for the whole text. */
    out->streams = SWVI_ARENA_NEW(&out->arena, gltf_out_stream, GLTF_OUT_LIST_COUNT + 1);
    if (!out->streams)
        return SWV_ERR_MEMORY;
    for (gltf_out_stream *stream = out->streams; stream <= out->streams + GLTF_OUT_LIST_COUNT;
         stream++) {
        stream->text = (swvi_array){.heap = heap, .item_size = 1};
        stream->items = (swvi_array){.heap = heap, .item_size = sizeof(item)};
        swvi_sink_init(&stream->sink, swvi_gltf_collect_text, &stream->text);
        stream->json = swvi_json_start(&stream->sink, out->binary ? 0 : ITEM_DEPTH);
    }
    for (gltf_out_list list = 0; list < GLTF_OUT_LIST_COUNT; list++)
        if (!add_places(out, list))
            return SWV_ERR_MEMORY;
    out->is_unpacked =
        SWVI_ARENA_ZEROED(&out->arena, bool, swvi_gltf_source_count(out, GLTF_OUT_ACCESSORS));
    return out->is_unpacked ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_gltf_out_release(gltf_out *out, swv_status status)
{
    for (int list = 0; out->streams && list <= GLTF_OUT_LIST_COUNT; list++) {
        swvi_array_release(&out->streams[list].text);
        swvi_array_release(&out->streams[list].items);
    }
    swvi_array_release(&out->bytes);
    swvi_arena_release(&out->arena);
    return out->is_out_of_memory ? SWV_ERR_MEMORY : status;
}

size_t swvi_gltf_source_count(const gltf_out *out, gltf_out_list list)
{
    return swvi_gltf_length(out->streams[list].source, GLTF_ARRAY);
}

gltf_value swvi_gltf_source_item(const gltf_out *out, gltf_out_list list, size_t index)
{
    return swvi_gltf_item(out->streams[list].source, index);
}

size_t swvi_gltf_source_index(const gltf_out *out, gltf_out_list list, gltf_value reference)
{
    const double index = swvi_gltf_number_or(reference, -1);
    return index >= 0 && index < (double)swvi_gltf_source_count(out, list) ? (size_t)index
                                                                           : GLTF_NONE;
}

uint32_t swvi_gltf_out_wish(gltf_out *out, gltf_out_list list, size_t index)
{
    swvi_array *items = &out->streams[list].items;
    item *added = items->count < GLTF_OUT_NONE ? swvi_array_push(items) : NULL;
    out->is_out_of_memory |= !added;
    if (!added)
        return GLTF_OUT_NONE;
    *added = (item){.place = (uint32_t)index, .is_claimed = true};
    return (uint32_t)items->count - 1;
}

bool swvi_gltf_out_is_claimed(const gltf_out *out, gltf_out_list list, size_t index)
{
    return item_at(out, list, index)->is_claimed;
}

uint32_t swvi_gltf_out_claim(gltf_out *out, gltf_out_list list, size_t index)
{
    item *place = item_at(out, list, index);
    if (!place || place->is_claimed)
        return swvi_gltf_out_wish(out, list, GLTF_NONE);
    place->is_claimed = true;
    return (uint32_t)index;
}

swvi_json *swvi_gltf_out_open(gltf_out *out, gltf_out_list list, uint32_t id)
{
    gltf_out_stream *stream = &out->streams[list];
    item *opened = item_at(out, list, stream->open = id);
    if (opened)
        opened->start = stream->text.count + stream->sink.used;
    stream->json.depth = ITEM_DEPTH + 1;
    stream->json.has_items = false;
    swvi_json_begin_object(&stream->json, NULL);
    return &stream->json;
}

void swvi_gltf_out_close(gltf_out *out, gltf_out_list list)
{
    gltf_out_stream *stream = &out->streams[list];
    item *opened = item_at(out, list, stream->open);
    swvi_json_end_object(&stream->json);
    if (opened)
        opened->end = stream->text.count + stream->sink.used;
}

void swvi_gltf_out_number(swvi_sink *sink, gltf_out_list list, uint32_t id)
{
    char reference[REFERENCE_SIZE] = {REFERENCE, (char)list};
    memcpy(reference + 2, &id, sizeof id);
    swvi_sink_bytes(sink, reference, sizeof reference);
}

void swvi_gltf_out_refer(swvi_json *json, const char *key, gltf_out_list list, uint32_t id)
{
    if (id == GLTF_OUT_NONE)
        return;
    swvi_json_begin_value(json, key);
    swvi_gltf_out_number(json->sink, list, id);
}

void swvi_gltf_out_name(swvi_json *json, const char *name)
{
    if (name && *name != '\0')
        swvi_json_string(json, "name", name);
}

void swvi_gltf_out_visibility(swvi_json *json, gltf_out *out, bool is_visible)
{
    swvi_json_begin_object(json, swvi_gltf_out_use(out, GLTF_VISIBILITY));
    swvi_json_bool(json, "visible", is_visible);
    swvi_json_end_object(json);
}

void swvi_gltf_out_vector(swvi_json *json, const char *key, swv_vec3_d v)
{
    swvi_json_doubles(json, key, (const double[]){v.x, v.y, v.z}, 3);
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

/* Fills the source's places, then lists the other items after them. Returns the list's length. */
static size_t place_items(uint32_t *order, const gltf_out *out, gltf_out_list list)
{
    const size_t places = swvi_gltf_source_count(out, list), total = out->streams[list].items.count;
    const item *items = out->streams[list].items.items;
    size_t count = places, free_place = 0;
    for (uint32_t id = 0; id < total; id++) {
        order[id] = GLTF_OUT_NONE;
        if ((items[id].is_claimed || LISTS[list].keeps_all) && items[id].place < places &&
            order[items[id].place] == GLTF_OUT_NONE)
            order[items[id].place] = id;
    }
    for (uint32_t id = (uint32_t)places; id < total; id++) {
        if (items[id].place < places && order[items[id].place] == id)
            continue;
        while (free_place < places && order[free_place] != GLTF_OUT_NONE)
            free_place++;
        order[LISTS[list].reuses_places && free_place < places ? free_place : count++] = id;
    }
    while (LISTS[list].reuses_places && count > 0 && order[count - 1] == GLTF_OUT_NONE)
        count--;
    return count;
}

static swv_status number_items(gltf_out *out, gltf_out_list list)
{
    gltf_out_stream *stream = &out->streams[list];
    uint32_t *order = stream->order = SWVI_ARENA_NEW(&out->arena, uint32_t, stream->items.count);
    if (!order || !swvi_sink_flush(&stream->sink) || out->is_out_of_memory)
        return SWV_ERR_MEMORY;
    const size_t count = place_items(order, out, list);
    stream->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (order[i] != GLTF_OUT_NONE)
            item_at(out, list, order[i])->place = (uint32_t)stream->count;
        if (order[i] != GLTF_OUT_NONE || (out->keeps_numbers && LISTS[list].filler))
            order[stream->count++] = order[i];
    }
    return SWV_OK;
}

static void write_item(swvi_json *json, const gltf_out *out, gltf_out_list list, uint32_t id)
{
    const item *written = item_at(out, list, id);
    if (written && !written->is_claimed) {
        swvi_gltf_copy(json, NULL, swvi_gltf_source_item(out, list, id));
        return;
    }
    swvi_json_begin_value(json, NULL);
    if (!written) {
        swvi_sink_text(json->sink, LISTS[list].filler);
        return;
    }
    const char *text = out->streams[list].text.items;
    const char *at = text + written->start, *end = text + written->end, *reference;
    while ((reference = memchr(at, REFERENCE, (size_t)(end - at)))) {
        memcpy(&id, reference + 2, sizeof id);
        swvi_sink_bytes(json->sink, at, (size_t)(reference - at));
        swvi_sink_integer(json->sink, item_at(out, (gltf_out_list)reference[1], id)->place);
        at = reference + REFERENCE_SIZE;
    }
    swvi_sink_bytes(json->sink, at, (size_t)(end - at));
}

/* glTF allows no empty array. */
static void write_list(swvi_json *json, const gltf_out *out, gltf_out_list list)
{
    const gltf_out_stream *stream = &out->streams[list];
    if (stream->count == 0)
        return;
    swvi_json_begin_array(json, stream->key);
    for (size_t i = 0; i < stream->count; i++)
        write_item(json, out, list, stream->order[i]);
    swvi_json_end_array(json);
}

static void write_gravity(swvi_json *json, const gltf_out *out, gltf_value source)
{
    const swv_vec3_d pull = out->scene->physics.pull;
    const double amount = swvi_gltf_number_or(swvi_gltf_member(source, "gravity"), 0);
    swvi_json_begin_object(json, GLTF_OMI_GRAVITY);
    GLTF_CARRY_BUT(json, source, "gravity", "direction");
    swvi_json_double(json, "gravity", fabs(amount) * out->length_factor);
    swvi_gltf_out_vector(json, "direction", swv_vec3_normalize_d(pull));
    swvi_json_end_object(json);
}

static void write_extensions(swvi_json *json, const gltf_out *out)
{
    const gltf_value source = swvi_gltf_member(source_root(out), "extensions");
    const bool pulls = source.json && swv_vec3_length_d(out->scene->physics.pull) > 0;
    const char *own[GLTF_OUT_LIST_COUNT] = {GLTF_RTC, pulls ? GLTF_OMI_GRAVITY : NULL};
    for (gltf_out_list list = GLTF_OUT_LIGHTS; list < GLTF_OUT_LIST_COUNT; list++)
        own[list] = out->streams[list].count > 0 ? LISTS[list].extension : NULL;
    if (!source.json && !own[GLTF_OUT_LIGHTS])
        return;
    swvi_json_begin_object(json, "extensions");
    swvi_gltf_carry(json, source, own, GLTF_OUT_LIST_COUNT);
    if (pulls)
        write_gravity(json, out, swvi_gltf_member(source, GLTF_OMI_GRAVITY));
    if (swvi_gltf_member(source, GLTF_RTC).json) {
        swvi_json_begin_object(json, GLTF_RTC);
        GLTF_CARRY_BUT(json, swvi_gltf_member(source, GLTF_RTC), "center");
        swvi_gltf_out_vector(json, "center", out->scene->offset);
        swvi_json_end_object(json);
    }
    for (gltf_out_list list = GLTF_OUT_LIGHTS; list < GLTF_OUT_LIST_COUNT; list++) {
        if (!own[list])
            continue;
        swvi_json_begin_object(json, own[list]);
        GLTF_CARRY_BUT(json, swvi_gltf_member(source, own[list]), out->streams[list].key);
        write_list(json, out, list);
        swvi_json_end_object(json);
    }
    swvi_json_end_object(json);
}

static swv_status write_top_level(swvi_json *json, gltf_out *out)
{
    const gltf_kept *kept = source_root(out).json ? out->scene->source.file : NULL;
    const size_t scene = kept ? kept->chosen_scene : 0;
    const char *own[GLTF_OUT_LIGHTS + 5] = {"buffers", "extensions", "extensionsUsed",
                                            "extensionsRequired",
                                            scene != GLTF_NONE ? "scene" : NULL};
    for (gltf_out_list list = 0; list < GLTF_OUT_LIGHTS; list++)
        own[5 + list] = LISTS[list].key;
    swvi_json_begin_object(json, NULL);
    swvi_gltf_carry(json, source_root(out), own, sizeof own / sizeof *own);
    if (!kept) {
        swvi_json_begin_object(json, "asset");
        swvi_json_string(json, "version", "2.0");
        swvi_json_string(json, "generator", "Swivel");
        swvi_json_end_object(json);
    }
    if (scene != GLTF_NONE)
        swvi_json_integer(json, "scene", (int64_t)scene);
    const swv_frame z_up = swvi_gltf_z_up(), *frame = &out->scene->frame;
    if (swvi_gltf_is_z_up(source_root(out)) && frame->right == z_up.right && frame->up == z_up.up &&
        frame->front == z_up.front)
        (void)swvi_gltf_out_use(out, GLTF_Z_UP);
    SWVI_TRY(swvi_gltf_out_extension_names(json, out));
    write_extensions(json, out);
    for (gltf_out_list list = 0; list < GLTF_OUT_LIGHTS; list++)
        write_list(json, out, list);
    swvi_json_end_object(json);
    return SWV_OK;
}

swv_status swvi_gltf_out_write(gltf_out *out, swv_progress observer)
{
    gltf_out_stream *whole = &out->streams[GLTF_OUT_LIST_COUNT];
    for (gltf_out_list list = 0; list < GLTF_OUT_LIST_COUNT; list++)
        SWVI_TRY(number_items(out, list));
    SWVI_TRY(write_top_level(&whole->json, out));
    for (gltf_out_list list = 0; list <= GLTF_OUT_LIST_COUNT; list++)
        if (out->streams[list].json.has_overflow)
            return swvi_fail(out->report, SWV_ERR_NOT_FINITE, NULL,
                             "a number in the %s is too large to write",
                             list < GLTF_OUT_LIST_COUNT ? LISTS[list].key : "extensions");
    if (!swvi_sink_flush(&whole->sink))
        return SWV_ERR_MEMORY;
    const swvi_text text = {whole->text.items, whole->text.count};
    return swvi_gltf_write_container(out->output, out->binary, text, &out->buffer, observer);
}
