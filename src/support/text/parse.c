#include "support/text/parse.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/text/decimal.h"

enum {
    EXACT_DIGITS = 19,    /* that always fit 64 bits */
    DECIDING_DIGITS = 768 /* the most that a tie between two doubles has */
};

/* The value is (the digits, read as one integer) * 10^exponent. */
typedef struct decimal {
    swvi_text digits; /* may hold the point */
    size_t significant;
    uint64_t mantissa; /* valid up to EXACT_DIGITS significant digits */
    int64_t exponent;
} decimal;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Removes a sign; true if it was a minus. */
static bool take_sign(swvi_text *text)
{
    if (text->size == 0 || (text->data[0] != '-' && text->data[0] != '+'))
        return false;
    text->size--;
    return *text->data++ == '-';
}

bool swvi_parse_integer(int64_t *out, swvi_text text)
{
    const bool negative = take_sign(&text);
    uint64_t value = 0;
    for (size_t i = 0; i < text.size; i++) {
        const uint64_t digit = (uint64_t)(text.data[i] - '0');
        if (digit > 9 || (i >= EXACT_DIGITS && value > (UINT64_MAX - digit) / 10))
            return false;
        value = value * 10 + digit;
    }
    if (text.size == 0 || (negative && value > (uint64_t)INT64_MAX + 1))
        return false;
    *out = (int64_t)(negative ? 0 - value : value);
    return true;
}

static inline const char *scan_digits(decimal *number, const char *at, const char *end)
{
    uint64_t mantissa = number->mantissa;
    while (number->significant == 0 && at < end && *at == '0')
        at++;
    const char *first = at;
    for (; at < end && is_digit(*at); at++)
        mantissa = mantissa * 10 + (uint64_t)(*at - '0');
    number->mantissa = mantissa;
    number->significant += (size_t)(at - first);
    return at;
}

static bool scan_exponent(decimal *number, swvi_text text)
{
    const int64_t beyond_any_file = INT64_C(1) << 56;
    const bool negative = take_sign(&text);
    int64_t value = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i]))
            return false;
        if (value < beyond_any_file)
            value = value * 10 + (text.data[i] - '0');
    }
    number->exponent += negative ? -value : value;
    return text.size != 0;
}

/* Takes the digits and the point that start the text. False if there is no digit. */
static inline bool scan_fixed(decimal *number, swvi_text text)
{
    const char *end = text.data + text.size;
    const char *at = scan_digits(number, text.data, end);
    bool has_digits = at != text.data;
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = scan_digits(number, fraction, end);
        number->exponent = fraction - at;
        has_digits |= at != fraction;
    }
    number->digits = swvi_text_between(text.data, at);
    return has_digits;
}

static bool scan_decimal(decimal *number, swvi_text text)
{
    if (!scan_fixed(number, text))
        return false;
    const char *at = text.data + number->digits.size;
    const char *end = text.data + text.size;
    return at == end ||
           ((*at == 'e' || *at == 'E') && scan_exponent(number, swvi_text_between(at + 1, end)));
}

/* With both operands exact, one operation rounds correctly (Clinger, 1990). */
static bool convert_short(double *out, uint64_t mantissa, int64_t exponent)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const int64_t largest = sizeof powers / sizeof *powers - 1;
    if (FLT_EVAL_METHOD != 0 || mantissa >> DBL_MANT_DIG || llabs(exponent) > largest)
        return false;
    *out =
        exponent < 0 ? (double)mantissa / powers[-exponent] : (double)mantissa * powers[exponent];
    return true;
}

/* strtod rounds correctly, and with the point moved into the exponent the locale has no say. */
static double convert_long(const decimal *number)
{
    char buffer[DECIDING_DIGITS + sizeof "1e-9223372036854775808"];
    size_t length = 0;
    bool dropped_nonzero = false;
    for (size_t i = 0; i < number->digits.size; i++) {
        const char c = number->digits.data[i];
        if (c == '.' || (c == '0' && length == 0))
            continue;
        if (length < DECIDING_DIGITS)
            buffer[length++] = c;
        else
            dropped_nonzero |= c != '0';
    }
    if (dropped_nonzero)
        buffer[length++] = '1';
    (void)snprintf(buffer + length, sizeof buffer - length, "e%" PRId64,
                   number->exponent + (int64_t)(number->significant - length));
    return strtod(buffer, NULL);
}

static inline double convert(const decimal *number)
{
    double value = 0;
    if (number->significant == 0)
        return value;
    if (number->significant <= EXACT_DIGITS &&
        (convert_short(&value, number->mantissa, number->exponent) ||
         swvi_decimal_nearest(&value, number->mantissa, number->exponent)))
        return value;
    return convert_long(number);
}

static bool starts_in_any_case(swvi_text text, const char *lower)
{
    for (size_t i = 0; lower[i] != '\0'; i++)
        if (i == text.size || (text.data[i] | 0x20) != lower[i])
            return false;
    return true;
}

static bool parse_special(double *out, swvi_text text)
{
    if (starts_in_any_case(text, "inf") || starts_in_any_case(text, "1.#inf"))
        *out = (double)INFINITY;
    else if (starts_in_any_case(text, "nan") || starts_in_any_case(text, "1.#"))
        *out = (double)NAN;
    else
        return false;
    return true;
}

bool swvi_parse_real(double *out, swvi_text text)
{
    const bool negative = take_sign(&text);
    decimal number = {0};
    double magnitude = 0;
    if (scan_decimal(&number, text))
        magnitude = convert(&number);
    else if (!parse_special(&magnitude, text))
        return false;
    *out = negative ? -magnitude : magnitude;
    return true;
}

size_t swvi_parse_real_run(double *out, size_t capacity, const char **cursor, const char *end)
{
    const char *at = *cursor;
    size_t count = 0;
    while (count < capacity) {
        swvi_text text = swvi_text_between(at, end);
        const bool negative = take_sign(&text);
        decimal number = {0};
        if (!scan_fixed(&number, text) || number.digits.size == text.size ||
            text.data[number.digits.size] != ',')
            break;
        const double magnitude = convert(&number);
        out[count++] = negative ? -magnitude : magnitude;
        at = text.data + number.digits.size + 1;
    }
    *cursor = at;
    return count;
}
