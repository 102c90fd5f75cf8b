#include "io/gltf/document/uri.h"

#include "io/side_file.h"
#include "support/text/base64.h"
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

static swv_status read_data(swvi_text *out, gltf_value uri, char *text, size_t size)
{
    static const char marker[] = ";base64";
    char *comma = memchr(text, ',', size);
    if (!comma)
        return swvi_gltf_fail(uri, SWV_ERR_FORMAT, "the data URI has no comma");
    const size_t head = (size_t)(comma - text);
    size_t length = size - head - 1;
    if (head >= strlen(marker) && has_word(comma - strlen(marker), marker) &&
        !swvi_decode_base64(comma + 1, &length))
        return swvi_gltf_fail(uri, SWV_ERR_FORMAT, "the data URI is not valid base64");
    *out = (swvi_text){comma + 1, length};
    return SWV_OK;
}

swv_status swvi_gltf_decode_uri(char **out, size_t *size, gltf_value uri)
{
    swvi_text given = {"", 0};
    SWVI_TRY(swvi_gltf_require(uri));
    SWVI_TRY(swvi_gltf_string(&given, uri));
    *out = swvi_arena_copy_text(uri.tree->arena, given);
    if (!*out)
        return SWV_ERR_MEMORY;
    *size = decode_percents(*out, given.size);
    if (!swvi_gltf_is_data_uri(*out))
        swvi_use_slashes(*out);
    return SWV_OK;
}

swv_status swvi_gltf_read_uri(swvi_text *out, gltf_value uri, size_t wanted)
{
    char *text = NULL;
    size_t size = 0;
    SWVI_TRY(swvi_gltf_decode_uri(&text, &size, uri));
    if (swvi_gltf_is_data_uri(text))
        return read_data(out, uri, text, size);
    if (size == 0 || strlen(text) != size)
        return swvi_gltf_fail(uri, SWV_ERR_FORMAT,
                              "the file name is empty or holds a NUL character");
    swv_error cause = {0};
    swvi_side_file file = {uri.tree->build->scene, uri.tree->arena, text, .report.error = &cause};
    const swv_status status = swvi_read_side_file(out, &file, wanted);
    return *cause.message ? swvi_gltf_fail(uri, status, "%s", cause.message) : status;
}
