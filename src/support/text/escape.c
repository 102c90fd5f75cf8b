#include "support/text/escape.h"

#include "support/text/utf8.h"

static size_t hex_escape(char *out, char letter, uint32_t value, size_t digits)
{
    out[0] = '\\';
    out[1] = letter;
    for (size_t i = digits; i > 0; i--, value >>= 4)
        out[1 + i] = "0123456789abcdef"[value & 15];
    return 2 + digits;
}

size_t swvi_escape_utf16_unit(char *out, uint32_t unit)
{
    return hex_escape(out, 'u', unit, 4);
}

size_t swvi_escape_stray(char *out, uint32_t code)
{
    out[0] = '%';
    out[1] = "0123456789ABCDEF"[code >> 4 & 15];
    out[2] = "0123456789ABCDEF"[code & 15];
    return 3;
}

size_t swvi_escape_json(char *out, uint32_t code)
{
    if (code == '"' || code == '\\')
        return hex_escape(out, (char)code, 0, 0);
    if (code >= SWVI_UTF8_STRAY)
        return swvi_escape_stray(out, code);
    return swvi_unicode_is_control(code) ? swvi_escape_utf16_unit(out, code) : 0;
}

size_t swvi_escape_terminal(char *out, uint32_t code)
{
    if (code >= SWVI_UTF8_STRAY)
        return hex_escape(out, 'x', code - SWVI_UTF8_STRAY, 2);
    if (!swvi_unicode_is_control(code))
        return 0;
    return code < 0x80 ? hex_escape(out, 'x', code, 2) : swvi_escape_utf16_unit(out, code);
}

void swvi_sink_escaped(swvi_sink *sink, const char *text, swvi_escape_rule *rule)
{
    const char *unwritten = text;
    while (*text) {
        const char *start = text;
        char escape[SWVI_ESCAPE_SIZE];
        const size_t length = rule(escape, swvi_utf8_next(&text));
        if (length > 0) {
            swvi_sink_bytes(sink, unwritten, (size_t)(start - unwritten));
            swvi_sink_bytes(sink, escape, length);
            unwritten = text;
        }
    }
    swvi_sink_bytes(sink, unwritten, (size_t)(text - unwritten));
}

size_t swvi_terminal_width(const char *text)
{
    size_t width = 0;
    while (*text) {
        char escape[SWVI_ESCAPE_SIZE];
        const uint32_t code = swvi_utf8_next(&text);
        const size_t length = swvi_escape_terminal(escape, code);
        width += length > 0 ? length : swvi_unicode_width(code);
    }
    return width;
}
