/* Between binary floating point and decimal digits. */
#ifndef SWIVEL_SUPPORT_TEXT_DECIMAL_H
#define SWIVEL_SUPPORT_TEXT_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

/* digits * 10^exponent */
typedef struct swvi_decimal {
    uint64_t digits;
    int exponent;
} swvi_decimal;

/* The shortest decimal that reads back as `value`, which is finite and above zero; the nearest, if
 * several are as short. The digits may end in zeros. */
swvi_decimal swvi_decimal_shortest(double value);

/* The double nearest to digits * 10^exponent, where the digits are not 0. False, for a slower way
 * to decide, if that is tiny, huge or all but halfway between two doubles. */
bool swvi_decimal_nearest(double *out, uint64_t digits, int64_t exponent);

#endif
