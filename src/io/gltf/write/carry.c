#include "io/gltf/write/carry.h"

#include "support/text/escape.h"
#include "support/text/utf8.h"

/* Moves *at from an opening quote past the closing one. */
static void copy_string(swvi_sink *sink, const char **at)
{
    const char *unwritten = (*at)++;
    while (**at != '"') {
        const char *start = *at;
        const uint32_t code = swvi_utf8_next(at);
        char escape[SWVI_ESCAPE_SIZE];
        *at += code == '\\';
        if (code >= ' ' && code < SWVI_UTF8_STRAY)
            continue;
        swvi_sink_bytes(sink, unwritten, (size_t)(start - unwritten));
        swvi_sink_bytes(sink, escape, swvi_escape_json(escape, code));
        unwritten = *at;
    }
    swvi_sink_bytes(sink, unwritten, (size_t)(++*at - unwritten));
}

static void copy_text(swvi_sink *sink, swvi_text text)
{
    const char *at = text.data, *end = at + text.size, *quote;
    while ((quote = memchr(at, '"', (size_t)(end - at)))) {
        swvi_sink_bytes(sink, at, (size_t)(quote - at));
        at = quote;
        copy_string(sink, &at);
    }
    swvi_sink_bytes(sink, at, (size_t)(end - at));
}

void swvi_gltf_copy(swvi_json *json, const char *key, gltf_value value)
{
    if (!value.json && key)
        return;
    swvi_json_begin_value(json, key);
    copy_text(json->sink,
              value.json ? swvi_gltf_source_text(value.tree, value.json) : swvi_text_of("null"));
}

void swvi_gltf_copy_key(swvi_json *json, gltf_value member)
{
    swvi_json_begin_value(json, NULL);
    copy_text(json->sink, swvi_gltf_source_text(member.tree, member.json - 1));
    swvi_json_end_key(json);
}

void swvi_gltf_carry(swvi_json *json, gltf_value object, const char *const *keys, size_t count)
{
    for (size_t i = 0; i < swvi_gltf_length(object, GLTF_OBJECT); i++) {
        swvi_text key;
        const gltf_value member = swvi_gltf_member_at(&key, object, i);
        bool is_wanted = member.json != NULL;
        for (size_t k = 0; is_wanted && k < count; k++)
            is_wanted = !keys[k] || !swvi_text_is(key, keys[k]);
        if (!is_wanted)
            continue;
        swvi_gltf_copy_key(json, member);
        swvi_gltf_copy(json, NULL, member);
    }
}

void swvi_gltf_copy_scaled(swvi_json *json, const char *key, gltf_value value, double factor)
{
    if (factor != 1 && swvi_gltf_type(value) == GLTF_NUMBER)
        swvi_json_double(json, key, swvi_gltf_number_or(value, 0) * factor + 0.0);
    else
        swvi_gltf_copy(json, key, value);
}
