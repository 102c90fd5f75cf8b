#include "scene/unicode.h"

static size_t encoded_size(uint32_t code_point)
{
    return 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

size_t swvi_utf8_decode(uint32_t *out, swvi_text text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (bytes[0] < 0x80) {
        *out = bytes[0];
        return 1;
    }
    const size_t size = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || size > text.size)
        return 0;
    uint32_t c = bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        c = c << 6 | (bytes[i] & 0x3fU);
    }
    if (encoded_size(c) != size || c > 0x10ffff || (c >= 0xd800 && c <= 0xdfff))
        return 0;
    *out = c;
    return size;
}

size_t swvi_utf8_encode(char *out, uint32_t code_point)
{
    static const uint32_t lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t size = encoded_size(code_point);
    for (size_t i = size - 1; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3f));
    out[0] = (char)(lead_bits[size] | code_point);
    return size;
}
