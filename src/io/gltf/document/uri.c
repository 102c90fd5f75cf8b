#include "io/gltf/document/uri.h"

#include "io/gltf/document/binary.h"
#include "io/side_file.h"
#include "support/text/parse.h"

/* ASCII only, whatever the locale. word is in lower case. */
static bool has_word(const char *text, const char *word)
{
    for (; *word != '\0'; text++, word++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *word)
            return false;
    return true;
}

bool swvi_gltf_is_data_uri(const char *uri)
{
    return has_word(uri, "data:");
}

/* In place; returns the new size. A % that starts no escape stands for itself. */
static size_t decode_percents(char *text, size_t size)
{
    if (!memchr(text, '%', size))
        return size;
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        if (c == '%' && size - i > 2 && swvi_hex_digit(text[i + 1]) >= 0 &&
            swvi_hex_digit(text[i + 2]) >= 0) {
            c = (char)(swvi_hex_digit(text[i + 1]) * 16 + swvi_hex_digit(text[i + 2]));
            i += 2;
        }
        text[length++] = c;
    }
    text[length] = '\0';
    return length;
}

/* In place. Takes the URL-safe alphabet too, line breaks, and missing padding. */
static bool decode_base64(char *text, size_t *size)
{
    static const char digits[] = GLTF_BASE64_DIGITS;
    enum { SPACE = -2 };
    signed char values[256];
    memset(values, -1, sizeof values);
    for (signed char i = 0; i < 64; i++)
        values[(unsigned char)digits[i]] = i;
    values['-'] = values['+'];
    values['_'] = values['/'];
    values[' '] = values['\t'] = values['\r'] = values['\n'] = SPACE;

    size_t end = *size;
    while (end > 0 && (text[end - 1] == '=' || values[(unsigned char)text[end - 1]] == SPACE))
        end--;
    size_t length = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (size_t i = 0; i < end; i++) {
        const signed char value = values[(unsigned char)text[i]];
        if (value == SPACE)
            continue;
        if (value < 0)
            return false;
        bits = bits << 6 | (unsigned char)value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            text[length++] = (char)(bits >> bit_count & 0xFF);
        }
    }
    *size = length;
    return bit_count < 6;
}

static swv_status read_data(swvi_text *out, gltf_value uri, char *text, size_t size)
{
    static const char marker[] = ";base64";
    char *comma = memchr(text, ',', size);
    if (!comma)
        return swvi_gltf_fail(uri, SWV_ERR_FORMAT, "the data URI has no comma");
    const size_t head = (size_t)(comma - text);
    size_t length = size - head - 1;
    if (head >= strlen(marker) && has_word(comma - strlen(marker), marker) &&
        !decode_base64(comma + 1, &length))
        return swvi_gltf_fail(uri, SWV_ERR_FORMAT, "the data URI is not valid base64");
    *out = (swvi_text){comma + 1, length};
    return SWV_OK;
}

/* A decoded copy in the tree's arena, or NULL if memory runs out. */
static char *decode(size_t *size, gltf_value uri, swvi_text given)
{
    char *text = swvi_arena_copy_text(uri.tree->arena, given);
    *size = text ? decode_percents(text, given.size) : 0;
    return text;
}

/* Also turns the Windows separators that some exporters write into slashes. */
static swv_status confine(char *path, gltf_value uri, swvi_text given)
{
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    if (swvi_path_stays_inside(path))
        return SWV_OK;
    return swvi_gltf_fail(uri, SWV_ERR_FORMAT,
                          "\"%.*s\" is outside the file's folder; only relative paths within "
                          "it and data URIs are read",
                          SWVI_SHOW(given));
}

swv_status swvi_gltf_check_uri(gltf_value uri)
{
    swvi_text given = {"", 0};
    SWVI_TRY(swvi_gltf_string(&given, uri));
    if (swvi_gltf_is_data_uri(given.data))
        return SWV_OK;
    size_t size = 0;
    char *path = decode(&size, uri, given);
    return path ? confine(path, uri, given) : SWV_ERR_MEMORY;
}

swv_status swvi_gltf_read_uri(swvi_text *out, gltf_value uri, size_t wanted)
{
    swvi_text given = {"", 0};
    SWVI_TRY(swvi_gltf_require(uri));
    SWVI_TRY(swvi_gltf_string(&given, uri));
    size_t size = 0;
    char *text = decode(&size, uri, given);
    if (!text)
        return SWV_ERR_MEMORY;
    if (swvi_gltf_is_data_uri(given.data))
        return read_data(out, uri, text, size);

    if (size == 0 || strlen(text) != size)
        return swvi_gltf_fail(uri, SWV_ERR_FORMAT,
                              "the file name is empty or holds a NUL character");
    SWVI_TRY(confine(text, uri, given));
    swv_error cause = {0};
    swvi_side_file file = {uri.tree->build, uri.tree->arena, text, {.error = &cause}};
    const swv_status status = swvi_read_side_file(out, &file, wanted);
    return *cause.message ? swvi_gltf_fail(uri, status, "%s", cause.message) : status;
}
