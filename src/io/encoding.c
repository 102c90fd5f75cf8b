#include "io/encoding.h"

#include <stdint.h>

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, REPLACEMENT_CHARACTER = 0xfffd };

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
        if ((c & 0xfc00) == HIGH_SURROGATE && (next & 0xfc00) == LOW_SURROGATE) {
            c = 0x10000 + ((c - HIGH_SURROGATE) << 10) + (next - LOW_SURROGATE);
            at += 2;
        } else if ((c & 0xf800) == HIGH_SURROGATE) {
            c = REPLACEMENT_CHARACTER;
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
