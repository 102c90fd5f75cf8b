#include "io/gltf/document/json_size.h"

#include <inttypes.h>
#include <string.h>

/* An item is a number and its place in a table that grows by doubling; a key is a string. */
enum { OBJECT_BYTES = 256, ARRAY_BYTES = 160, STRING_BYTES = 80, ITEM_BYTES = 56, KEY_BYTES = 32 };

/* The index of the quote that closes the string opened at `at`, or json.size. */
static size_t string_end(swvi_text json, size_t at)
{
    for (;;) {
        const char *quote = memchr(json.data + at + 1, '"', json.size - at - 1);
        if (!quote)
            return json.size;
        at = (size_t)(quote - json.data);
        size_t backslashes = 0;
        while (json.data[at - 1 - backslashes] == '\\')
            backslashes++;
        if (backslashes % 2 == 0)
            return at;
    }
}

/* Its buffer doubles until a token fits, and it holds the last size, or a copy of a key, too. */
static uint64_t parser_bytes(size_t longest_token)
{
    uint64_t capacity = 256;
    while (capacity < (uint64_t)longest_token + 2)
        capacity *= 2;
    return 2 * capacity;
}

swv_status swvi_gltf_measure_text(gltf_json_size *out, swvi_build *build, swvi_text json)
{
    const uint32_t limit = build->options.max_nesting_depth;
    uint64_t bytes = 0;
    int64_t depth = 0;
    size_t item_start = 0, longest_item = 0;
    for (size_t i = 0; i < json.size; i++) {
        const char c = json.data[i];
        if (c == '"') {
            const size_t end = string_end(json, i);
            bytes += STRING_BYTES + (end - i);
            i = end;
        } else if (c == ',' || c == ':') {
            bytes += c == ',' ? ITEM_BYTES : KEY_BYTES;
            item_start = i;
        } else if (c == '}' || c == ']') {
            depth--;
        } else if (c == '{' || c == '[') {
            bytes += c == '{' ? OBJECT_BYTES : ARRAY_BYTES;
            if (++depth > limit)
                return swvi_fail(&build->report, SWV_ERR_LIMIT, json.data + i,
                                 "the JSON is nested deeper than the limit of %" PRIu32, limit);
        }
        if (i - item_start > longest_item)
            longest_item = i - item_start;
    }
    *out = (gltf_json_size){bytes, parser_bytes(longest_item)};
    return SWV_OK;
}

/* It recurses no deeper than jansson's parser did. */
uint64_t swvi_gltf_measure_tree(json_t *tree)
{
    uint64_t bytes = json_is_object(tree)   ? OBJECT_BYTES
                     : json_is_array(tree)  ? ARRAY_BYTES
                     : json_is_string(tree) ? STRING_BYTES + json_string_length(tree)
                                            : 0;
    for (size_t i = 0; i < json_array_size(tree); i++)
        bytes += ITEM_BYTES + swvi_gltf_measure_tree(json_array_get(tree, i));
    for (void *at = json_object_iter(tree); at; at = json_object_iter_next(tree, at))
        bytes += ITEM_BYTES + KEY_BYTES + STRING_BYTES + strlen(json_object_iter_key(at)) +
                 swvi_gltf_measure_tree(json_object_iter_value(at));
    return bytes;
}

static bool is_frame(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_number(json_array_get(value, i)))
            return true;
    return json_is_object(value);
}

json_t *swvi_gltf_copy_frame(json_t *tree)
{
    if (!is_frame(tree))
        return json_incref(tree);
    json_t *copy = json_is_object(tree) ? json_object() : json_array();
    bool failed = !copy;
    for (size_t i = 0; !failed && i < json_array_size(tree); i++)
        failed = json_array_append_new(copy, swvi_gltf_copy_frame(json_array_get(tree, i))) != 0;
    for (void *at = json_object_iter(tree); !failed && at; at = json_object_iter_next(tree, at))
        failed = json_object_set_new_nocheck(copy, json_object_iter_key(at),
                                             swvi_gltf_copy_frame(json_object_iter_value(at))) != 0;
    if (!failed)
        return copy;
    json_decref(copy);
    return NULL;
}

uint64_t swvi_gltf_measure_frame(json_t *tree)
{
    enum { PLACE_BYTES = 3 * sizeof(json_t *) }; /* in a table that doubles, and the one before */
    if (!is_frame(tree))
        return 0;
    uint64_t bytes = json_is_object(tree) ? OBJECT_BYTES : ARRAY_BYTES;
    for (size_t i = 0; i < json_array_size(tree); i++)
        bytes += PLACE_BYTES + swvi_gltf_measure_frame(json_array_get(tree, i));
    for (void *at = json_object_iter(tree); at; at = json_object_iter_next(tree, at))
        bytes += KEY_BYTES + STRING_BYTES + strlen(json_object_iter_key(at)) +
                 swvi_gltf_measure_frame(json_object_iter_value(at));
    return bytes;
}

bool swvi_gltf_json_has_room(uint64_t bytes)
{
    json_malloc_t allocate = NULL;
    json_free_t release = NULL;
    json_get_alloc_funcs(&allocate, &release);
    void *block = bytes <= PTRDIFF_MAX ? allocate((size_t)bytes) : NULL;
    if (!block)
        return false;
    release(block);
    return true;
}
