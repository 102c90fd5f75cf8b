/* Decimal numbers in text, read the same in every locale. */
#ifndef SWIVEL_SUPPORT_TEXT_PARSE_H
#define SWIVEL_SUPPORT_TEXT_PARSE_H

#include <stdbool.h>
#include <stdint.h>

#include "support/text/span.h"

/* 0 to 15, or -1 for what is no hexadecimal digit. */
static inline int swvi_hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    const int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* The whole text as an integer. One from 2^63 to 2^64 - 1 keeps its bits, as some ids need. */
bool swvi_parse_integer(int64_t *out, swvi_text text);

/* The whole text as the nearest double. Infinities and NaNs are read as C libraries print them:
 * "inf", "-nan(ind)", "1.#INF", "-1.#IND00". */
bool swvi_parse_real(double *out, swvi_text text);

/* Reads numbers such as "-1.5," each with its comma, no exponent and no blanks, up to capacity or
 * the first thing that is not one. Moves *cursor past them and returns their count. */
size_t swvi_parse_real_run(double *out, size_t capacity, const char **cursor, const char *end);

#endif
