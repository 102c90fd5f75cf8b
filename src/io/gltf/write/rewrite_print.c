/* The edited tree as text. jansson's own printer would turn 0.8 into 0.80000000000000004. */
#include <math.h>

#include "io/gltf/write/rewrite_parts.h"
#include "support/text/json.h"

/* An open object or array. */
typedef struct level {
    json_t *container;
    void *member; /* the next one, in an object */
    size_t index; /* the next one, in an array */
} level;

static int to_sink(const char *bytes, size_t size, void *sink)
{
    swvi_sink_bytes(sink, bytes, size);
    return 0;
}

static bool print_scalar(swvi_json *json, const char *key, const json_t *value,
                         bool keeps_fractions)
{
    if (json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value)) {
        swvi_json_string(json, key, json_string_value(value));
        return true;
    }
    if (!json_is_real(value)) {
        swvi_json_begin_value(json, key);
        return json_dump_callback(value, to_sink, json->sink,
                                  JSON_ENCODE_ANY | JSON_ENSURE_ASCII) == 0;
    }
    const double number = json_real_value(value), least_with_exponent = 1e15;
    swvi_json_double(json, key, number);
    /* Blender, for one, makes an integer property of extras' 1, and a float of 1.0. */
    if (keeps_fractions && number == floor(number) && fabs(number) < least_with_exponent)
        swvi_sink_text(json->sink, ".0");
    return true;
}

static bool open_container(swvi_json *json, swvi_array *levels, const char *key, json_t *container)
{
    level *opened = swvi_array_push(levels);
    if (!opened)
        return false;
    *opened = (level){container, json_object_iter(container), 0};
    (json_is_object(container) ? swvi_json_begin_object : swvi_json_begin_array)(json, key);
    return true;
}

/* Progress counts the items of the collections, each as much as a node. */
static uint64_t work_in(json_t *root)
{
    uint64_t items = 0;
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at))
        items += json_array_size(json_object_iter_value(at));
    return items * GLTF_NODE_WORK;
}

static swv_status print_tree(swvi_json *json, swvi_array *levels, const gltf_rewrite *rewrite)
{
    swvi_stages_begin(&rewrite->document.build->stages, 1, work_in(rewrite->root));
    bool ok = open_container(json, levels, NULL, rewrite->root);
    while (ok && levels->count > 0) {
        if (levels->count == 2)
            SWVI_TRY(swvi_gltf_node_done(&rewrite->document));
        level *at = (level *)levels->items + levels->count - 1;
        const char *key = json_object_iter_key(at->member);
        json_t *value =
            key ? json_object_iter_value(at->member) : json_array_get(at->container, at->index++);
        at->member = json_object_iter_next(at->container, at->member);
        if (!value) {
            (json_is_object(at->container) ? swvi_json_end_object : swvi_json_end_array)(json);
            levels->count--;
        } else if (json_is_object(value) || json_is_array(value)) {
            ok = open_container(json, levels, key, value);
        } else {
            ok = print_scalar(json, key, value, rewrite->document.has_integers);
        }
    }
    return ok && swvi_sink_flush(json->sink) ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_rewrite_print(swvi_array *text, const gltf_rewrite *rewrite, bool has_lines)
{
    swvi_sink sink;
    swvi_sink_init(&sink, swvi_gltf_collect_text, text);
    swvi_json json = swvi_json_start(&sink, has_lines ? 2 : 0);
    swvi_array levels = {.heap = text->heap, .item_size = sizeof(level)};
    const swv_status status = print_tree(&json, &levels, rewrite);
    swvi_array_release(&levels);
    return status;
}
