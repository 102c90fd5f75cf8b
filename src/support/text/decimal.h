/* From binary floating point to decimal digits. */
#ifndef SWIVEL_SUPPORT_TEXT_DECIMAL_H
#define SWIVEL_SUPPORT_TEXT_DECIMAL_H

#include <stdint.h>

/* digits * 10^exponent */
typedef struct swvi_decimal {
    uint64_t digits;
    int exponent;
} swvi_decimal;

/* The shortest decimal that reads back as `value`, which is finite and above zero; the nearest, if
 * several are as short. The digits may end in zeros. */
swvi_decimal swvi_decimal_shortest(double value);

#endif
