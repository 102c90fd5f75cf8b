#include "fuzz/binary_form.h"

#include <stdlib.h>
#include <string.h>

#include "io/fbx/document/token.h"

typedef struct translator {
    buffer *out;
    const char *at, *end;
    unsigned long version;
    size_t field, array_count;
} translator;

static fbx_token take(translator *t)
{
    return fbx_next_token(&t->at, t->end);
}

static bool take_if(translator *t, fbx_token_type type)
{
    translator ahead = *t;
    const bool found = take(&ahead).type == type;
    if (found)
        *t = ahead;
    return found;
}

static bool take_value(fbx_token *value, translator *t)
{
    translator ahead = *t;
    (void)take_if(&ahead, FBX_TOKEN_COMMA);
    *value = take(&ahead);
    if ((value->type != FBX_TOKEN_WORD && value->type != FBX_TOKEN_STRING) ||
        take_if(&ahead, FBX_TOKEN_COLON))
        return false;
    *t = ahead;
    return true;
}

/* "Class::name" becomes "name", 0, 1, "Class". */
static void put_string(buffer *out, swvi_text text)
{
    const char *colon = memchr(text.data, ':', text.size);
    const size_t split = colon && colon[1] == ':' ? (size_t)(colon - text.data) : text.size;
    put_integer(out, 'S', 1);
    put_integer(out, text.size, 4);
    if (split < text.size) {
        put_bytes(out, text.data + split + 2, text.size - split - 2);
        put_bytes(out, "\0\1", 2);
    }
    put_bytes(out, text.data, split);
}

static void put_word(buffer *out, swvi_text word)
{
    char *end = NULL;
    const double number = strtod(word.data, &end);
    const bool is_letter = end == word.data, is_real = memchr(word.data, '.', word.size);
    const uint8_t type = is_letter ? 'C' : is_real ? 'D' : word.size > 9 ? 'L' : 'I';
    put_integer(out, type, 1);
    put_number(out, type, is_letter ? word.data[0] : number);
}

static uint8_t array_type(swvi_text name)
{
    if (swvi_text_is(name, "KeyTime"))
        return 'l';
    if (swvi_text_is(name, "KeyValueFloat") || swvi_text_is(name, "KeyAttrDataFloat"))
        return 'f';
    static const char *const integers[] = {"PolygonVertexIndex", "Indexes",      "Edges",
                                           "Materials",          "Smoothing",    "UVIndex",
                                           "ColorIndex",         "NormalsIndex", "KeyAttrFlags",
                                           "KeyAttrRefCount"};
    for (size_t i = 0; i < sizeof integers / sizeof *integers; i++)
        if (swvi_text_is(name, integers[i]))
            return 'i';
    return 'd';
}

/* From "{ a: 1,2,3 }". */
static void translate_array(translator *t, swvi_text name)
{
    static uint8_t bytes[LARGEST_INPUT];
    buffer items = {.data = bytes, .capacity = sizeof bytes, .big_endian = t->out->big_endian};
    const uint8_t type = array_type(name);
    /* From 7200, text prints the bits of these floats. */
    const bool has_bits = t->version >= 7200 && swvi_text_is(name, "KeyAttrDataFloat");
    for (int i = 0; i < 3; i++)
        (void)take(t);
    for (fbx_token value; take_value(&value, t);)
        put_number(&items, has_bits ? 'i' : type, strtod(value.text.data, NULL));
    (void)take(t);
    put_array(t->out, type, (span){bytes, items.size}, t->array_count++ % 2);
}

static size_t translate_values(translator *t, swvi_text name)
{
    size_t count = 0;
    for (fbx_token value; take_value(&value, t); count++) {
        if (value.type == FBX_TOKEN_STRING)
            put_string(t->out, value.text);
        else if (value.text.data[0] == '*')
            translate_array(t, name);
        else
            put_word(t->out, value.text);
    }
    return count;
}

static void translate_records(translator *t)
{
    static const uint8_t zeros[25];
    buffer *out = t->out;
    for (fbx_token name = take(t); name.type == FBX_TOKEN_WORD; name = take(t)) {
        const size_t start = out->size;
        (void)take_if(t, FBX_TOKEN_COLON);
        put_bytes(out, zeros, 3 * t->field);
        put_integer(out, name.text.size, 1);
        put_bytes(out, name.text.data, name.text.size);
        const size_t values = out->size;
        store_integer(out, start + t->field, translate_values(t, name.text), t->field);
        store_integer(out, start + 2 * t->field, out->size - values, t->field);
        if (take_if(t, FBX_TOKEN_OPEN))
            translate_records(t);
        store_integer(out, start, out->size, t->field);
    }
    put_bytes(out, zeros, 3 * t->field + 1);
}

void put_binary_fbx(buffer *out, const char *text)
{
    static const char label[] = "FBXVersion:";
    const unsigned long version = strtoul(strstr(text, label) + strlen(label), NULL, 10);
    translator t = {out, text, text + strlen(text), version, version >= 7500 ? 8 : 4, 0};
    put_bytes(out, "Kaydara FBX Binary  \0\x1a", 22);
    put_integer(out, out->big_endian, 1);
    put_integer(out, version, 4);
    translate_records(&t);
}

static void put_base64(buffer *out, const char *at)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    for (size_t i = 0; at[i] != '"' && at[i] != '='; i++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, at[i]) - digits);
        if (i % 4 != 0)
            put_integer(out, bits >> (6 - 2 * (i % 4)), 1);
    }
}

static void pad(buffer *out, char filler)
{
    for (size_t left = -out->size % 4; left > 0; left--)
        put_bytes(out, &filler, 1);
}

void put_glb(buffer *out, const char *text)
{
    static const char member[] = ", \"uri\": \"data:application/octet-stream;base64,";
    const bool is_first = strstr(text, "\"version\": \"1.0\"");
    const char *uri = strstr(text, member), *data = uri ? uri + strlen(member) : NULL;
    put_bytes(out, is_first ? "glTF\1\0\0\0--------\0\0\0\0" : "glTF\2\0\0\0--------JSON", 20);
    const char *rest = uri ? strchr(data, '"') + 1 : text;
    put_bytes(out, text, uri ? (size_t)(uri - text) : 0);
    put_bytes(out, rest, strlen(rest));
    pad(out, ' ');
    store_integer(out, 12, out->size - 20, 4);
    const size_t chunk = out->size;
    if (data && !is_first)
        put_bytes(out, "----BIN", 8);
    if (data)
        put_base64(out, data);
    pad(out, '\0');
    if (data && !is_first)
        store_integer(out, chunk, out->size - chunk - 8, 4);
    store_integer(out, 8, out->size, 4);
}
