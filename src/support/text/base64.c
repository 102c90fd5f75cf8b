#include "support/text/base64.h"

#include <stdint.h>
#include <string.h>

bool swvi_decode_base64(char *text, size_t *size)
{
    static const char digits[] = SWVI_BASE64_DIGITS;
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
