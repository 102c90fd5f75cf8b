#include "support/text/number.h"

#include <math.h>
#include <string.h>

#include "support/text/decimal.h"

enum { DOUBLE_DIGITS = 17, UINT64_DIGITS = 20, FIRST_PLAIN_POINT = -4, LAST_PLAIN_POINT = 15 };

/* Writes the digits so that they stop at `end`, and returns where they start. */
static char *digits_before(char *end, uint64_t value)
{
    for (; value >= 100; value /= 100) {
        const unsigned pair = (unsigned)(value % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    *--end = (char)('0' + value % 10);
    if (value >= 10)
        *--end = (char)('0' + value / 10);
    return end;
}

static char *append(char *out, const char *text, int length)
{
    memcpy(out, text, (size_t)length);
    return out + length;
}

static char *append_zeros(char *out, int count)
{
    memset(out, '0', (size_t)count);
    return out + count;
}

static char *append_integer(char *out, int64_t value)
{
    char buffer[UINT64_DIGITS];
    char *const end = buffer + sizeof buffer;
    const char *digits = digits_before(end, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
    if (value < 0)
        *out++ = '-';
    return append(out, digits, (int)(end - digits));
}

/* `point` is how many digits stand before the decimal point; it may be negative or past the end. */
static char *append_plain(char *out, const char *digits, int count, int point)
{
    if (point <= 0)
        return append(append_zeros(append(out, "0.", 2), -point), digits, count);
    if (point >= count)
        return append_zeros(append(out, digits, count), point - count);
    return append(append(append(out, digits, point), ".", 1), digits + point, count - point);
}

static char *append_decimal(char *out, swvi_decimal decimal)
{
    char buffer[UINT64_DIGITS];
    char *const end = buffer + sizeof buffer;
    const char *digits = digits_before(end, decimal.digits);
    int count = (int)(end - digits);
    const int point = count + decimal.exponent;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    if (point >= FIRST_PLAIN_POINT && point <= LAST_PLAIN_POINT)
        return append_plain(out, digits, count, point);
    return append_integer(append(append_plain(out, digits, count, 1), "e", 1), point - 1);
}

static swvi_decimal round_decimal(swvi_decimal decimal, int digits)
{
    uint64_t limit = 1, dropped = 0;
    for (int i = 0; i < digits; i++)
        limit *= 10;
    for (; decimal.digits >= limit; decimal.digits /= 10, decimal.exponent++)
        dropped = decimal.digits % 10;
    decimal.digits += dropped >= 5;
    return decimal;
}

static char *append_magnitude(char *out, double magnitude, int digits)
{
    if (!isfinite(magnitude))
        return append(out, isnan(magnitude) ? "nan" : "inf", 3);
    /* Most entries of most matrices are 0 or 1. */
    if (magnitude == 0 || magnitude == 1)
        return append(out, magnitude == 0 ? "0" : "1", 1);
    const swvi_decimal decimal = swvi_decimal_shortest(magnitude);
    return append_decimal(out, digits < DOUBLE_DIGITS ? round_decimal(decimal, digits) : decimal);
}

static size_t terminate(const char *start, char *end)
{
    *end = '\0';
    return (size_t)(end - start);
}

size_t swvi_format_rounded(char *out, double value, int digits)
{
    char *after_sign = value < 0 ? append(out, "-", 1) : out;
    return terminate(out, append_magnitude(after_sign, fabs(value), digits));
}

size_t swvi_format_double(char *out, double value)
{
    return swvi_format_rounded(out, value, DOUBLE_DIGITS);
}

size_t swvi_format_integer(char *out, int64_t value)
{
    return terminate(out, append_integer(out, value));
}

void swvi_sink_double(swvi_sink *sink, double value)
{
    char text[SWVI_NUMBER_SIZE];
    swvi_sink_bytes(sink, text, swvi_format_double(text, value));
}

void swvi_sink_integer(swvi_sink *sink, int64_t value)
{
    char text[SWVI_NUMBER_SIZE];
    swvi_sink_bytes(sink, text, swvi_format_integer(text, value));
}
