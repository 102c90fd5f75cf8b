#include "support/encoding.h"

#include <errno.h>
#include <iconv.h>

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

/* A character that the end of the text cuts short is dropped. */
static swv_status convert(swvi_text *text, const char *encoding, swvi_arena *arena)
{
    enum { MOST_GROWTH = 2 };
    char *from = (char *)text->data, *start = swvi_arena_allocate(arena, text->size, MOST_GROWTH);
    char *to = start;
    size_t left = text->size, room = MOST_GROWTH * left;
    iconv_t converter = start ? iconv_open("UTF-8", encoding) : NULL;
    if (!start || (intptr_t)converter == -1)
        return start && errno == EINVAL ? SWV_ERR_UNSUPPORTED : SWV_ERR_MEMORY;
    const bool is_valid = iconv(converter, &from, &left, &to, &room) != SIZE_MAX || errno == EINVAL;
    (void)iconv_close(converter);
    *text = swvi_text_between(start, to);
    return is_valid ? SWV_OK : SWV_ERR_FORMAT;
}

swv_status swvi_decode_text(swvi_text *text, swvi_arena *arena)
{
    static const char mark[] = "\xef\xbb\xbf";
    const bool big_endian = is_utf16(*text, true);
    swv_status status = SWV_OK;
    if (big_endian || is_utf16(*text, false))
        status = convert(text, big_endian ? "UTF-16BE" : "UTF-16LE", arena);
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
