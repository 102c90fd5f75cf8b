#include "support/text/utf8.h"

uint32_t swvi_utf8_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    const uint32_t lead = bytes[0], stray = SWVI_UTF8_STRAY + lead;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC0 || lead > 0xF4)
        return stray;

    const unsigned length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t code = lead & (0x7FU >> length);
    for (unsigned i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return stray;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < smallest[length] || code > 0x10FFFF || swvi_is_surrogate(code))
        return stray;
    *text += length - 1;
    return code;
}

typedef struct code_range {
    uint32_t first, last;
} code_range;

/* The ranges ascend, and end with an empty one. */
static bool is_within(uint32_t code, const code_range *range)
{
    for (; range->last != 0 && code >= range->first; range++)
        if (code <= range->last)
            return true;
    return false;
}

bool swvi_unicode_is_control(uint32_t code)
{
    static const code_range controls[] = {
        {0x00, 0x1F},     {0x7F, 0x9F}, {0x061C, 0x061C}, {0x200E, 0x200F}, {0x2028, 0x202E},
        {0x2066, 0x2069}, {0, 0}};
    return is_within(code, controls);
}

size_t swvi_unicode_width(uint32_t code)
{
    if (code < 0x300)
        return 1;
    static const code_range combining[] = {{0x0300, 0x036F}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
                                           {0x200B, 0x200D}, {0x20D0, 0x20FF}, {0x3099, 0x309A},
                                           {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0, 0}};
    static const code_range wide[] = {{0x1100, 0x115F},
                                      {0x2E80, 0xA4CF},
                                      {0xAC00, 0xD7A3},
                                      {0xF900, 0xFAFF},
                                      {0xFE30, 0xFE6F},
                                      {0xFF00, 0xFF60},
                                      {0xFFE0, 0xFFE6},
                                      {0x1F300, 0x1F6FF},
                                      {0x1F900, 0x1FAFF},
                                      {0x20000, 0x3FFFD},
                                      {0, 0}};
    if (is_within(code, combining))
        return 0;
    return is_within(code, wide) ? 2 : 1;
}

size_t swvi_utf8_put(char *out, uint32_t code)
{
    static const uint32_t lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t size = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(lead_bits[size] | code);
    return size;
}
