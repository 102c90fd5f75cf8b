#include "support/encoding.h"

#include "support/text/utf8.h"

static uint32_t unit_at(swvi_text text, size_t at, bool big_endian)
{
    const unsigned char *bytes = (const unsigned char *)text.data + at;
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

/* Without a mark, two ASCII characters in a row give it away. */
static bool is_utf16(swvi_text text, bool big_endian)
{
    if (text.size < 4)
        return false;
    const uint32_t first = unit_at(text, 0, big_endian);
    const uint32_t second = unit_at(text, 2, big_endian);
    return first == 0xfeff || (first != 0 && first < 0x80 && second != 0 && second < 0x80);
}

static swv_status decode_utf16(swvi_text *text, bool big_endian, swvi_arena *arena)
{
    swvi_decoder decoder;
    SWVI_TRY(swvi_decoder_open(&decoder, big_endian ? "UTF-16BE" : "UTF-16LE"));
    const swv_status status = swvi_decode(text, decoder, 2, arena);
    swvi_decoder_close(&decoder);
    return status == SWV_ERR_TRUNCATED ? SWV_OK : status;
}

static bool is_utf8(swvi_text text)
{
    for (size_t i = 0; i < text.size;) {
        char character[5] = "";
        const char *end = character + 1;
        if ((unsigned char)text.data[i] >= 0x80) {
            end = memcpy(character, text.data + i, text.size - i < 4 ? text.size - i : 4);
            if (swvi_utf8_next(&end) >= SWVI_UTF8_STRAY)
                return false;
        }
        i += (size_t)(end - character);
    }
    return true;
}

swv_status swvi_decode_unless_utf8(swvi_text *text, swvi_decoder decoder, swvi_arena *arena)
{
    swvi_text decoded = *text;
    const swv_status status =
        decoder.state && !is_utf8(*text) ? swvi_decode(&decoded, decoder, 4, arena) : SWV_OK;
    *text = status == SWV_OK ? decoded : *text;
    return status == SWV_ERR_MEMORY ? status : SWV_OK;
}

swv_status swvi_decode_text(swvi_text *text, swvi_arena *arena)
{
    static const char mark[] = "\xef\xbb\xbf";
    const bool big_endian = is_utf16(*text, true);
    swv_status status = SWV_OK;
    if (big_endian || is_utf16(*text, false))
        status = decode_utf16(text, big_endian, arena);
    while (swvi_text_starts_with(*text, mark))
        *text = swvi_text_between(text->data + sizeof mark - 1, text->data + text->size);
    return status;
}

swvi_text swvi_trim_padding(swvi_text text)
{
    while (text.size > 0 &&
           (text.data[text.size - 1] == '\0' || text.data[text.size - 1] == '\x1a'))
        text.size--;
    return text;
}

char *swvi_copy_name(swvi_arena *arena, swvi_text name)
{
    while (name.size > 0 && name.data[name.size - 1] == '\0')
        name.size--;
    size_t size = name.size;
    for (size_t i = 0; i < name.size; i++)
        size += name.data[i] == '\0' ? 2 : 0;
    char *copy = SWVI_ARENA_NEW(arena, char, size + 1), *at = copy;
    if (!copy)
        return NULL;
    for (size_t i = 0; i < name.size; i++) {
        if (name.data[i] == '\0')
            at += swvi_utf8_put(at, SWVI_REPLACEMENT_CHARACTER);
        else
            *at++ = name.data[i];
    }
    *at = '\0';
    return copy;
}
