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

/* Writes 1 to 4 bytes and returns how many. */
static size_t put_utf8(char *out, uint32_t code)
{
    static const uint32_t lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t size = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(lead_bits[size] | code);
    return size;
}

/* Returns the size in UTF-8. With out NULL it only measures. */
static size_t transcode(char *out, swvi_text text, bool big_endian)
{
    size_t size = 0;
    for (size_t at = 0; at + 2 <= text.size; at += 2) {
        uint32_t c = unit_at(text, at, big_endian);
        const uint32_t next = at + 4 <= text.size ? unit_at(text, at + 2, big_endian) : 0;
        if (swvi_is_surrogate_pair(c, next)) {
            c = 0x10000 + ((c & 0x3ff) << 10) + (next & 0x3ff);
            at += 2;
        } else if (swvi_is_surrogate(c)) {
            c = SWVI_REPLACEMENT_CHARACTER;
        }
        char discarded[4];
        size += put_utf8(out ? out + size : discarded, c);
    }
    return size;
}

bool swvi_decode_text(swvi_text *text, swvi_arena *arena)
{
    static const char mark[] = "\xef\xbb\xbf";
    const bool big_endian = is_utf16(*text, true);
    if (big_endian || is_utf16(*text, false)) {
        char *utf8 = SWVI_ARENA_NEW(arena, char, transcode(NULL, *text, big_endian));
        if (!utf8)
            return false;
        *text = (swvi_text){utf8, transcode(utf8, *text, big_endian)};
    }
    while (swvi_text_starts_with(*text, mark))
        *text = swvi_text_between(text->data + sizeof mark - 1, text->data + text->size);
    return true;
}

swvi_text swvi_trim_padding(swvi_text text)
{
    while (text.size > 0 &&
           (text.data[text.size - 1] == '\0' || text.data[text.size - 1] == '\x1a'))
        text.size--;
    return text;
}

uint32_t swvi_from_windows_1252(unsigned char byte)
{
    /* The rest is Latin-1. Five bytes have no character, and Windows maps them to C1 controls. */
    static const uint16_t from_0x80[] = {
        0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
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
            at += put_utf8(at, SWVI_REPLACEMENT_CHARACTER);
        else
            *at++ = name.data[i];
    }
    *at = '\0';
    return copy;
}
