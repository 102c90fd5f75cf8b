/* Reading text that may not be valid UTF-8. */
#ifndef SWIVEL_SUPPORT_TEXT_UTF8_H
#define SWIVEL_SUPPORT_TEXT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Byte b, where it starts no valid sequence, is read as SWVI_UTF8_STRAY + b: past all of Unicode.
 */
enum { SWVI_UTF8_STRAY = 0x110000 };

enum { SWVI_REPLACEMENT_CHARACTER = 0xFFFD };

static inline bool swvi_is_surrogate(uint32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

static inline bool swvi_is_surrogate_pair(uint32_t first, uint32_t second)
{
    return first >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10;
}

/* Reads one code point or stray byte from a terminated string, and moves *text past it. Overlong
 * forms and surrogates are not valid. */
uint32_t swvi_utf8_next(const char **text);

/* Writes 1 to 4 bytes and returns how many. */
size_t swvi_utf8_put(char *out, uint32_t code);

/* Whether a code point acts on the display instead of showing: controls, line separators and
 * changes of writing direction. */
bool swvi_unicode_is_control(uint32_t code);

/* The terminal columns of a code point, 0 to 2, going by the main blocks of each width. */
size_t swvi_unicode_width(uint32_t code);

#endif
