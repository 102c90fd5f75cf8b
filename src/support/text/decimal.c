#include "support/text/decimal.h"

#include <math.h>
#include <string.h>

#include "support/text/powers_of_ten.h"

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1075 };

static uint128 multiply(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    const __uint128_t product = (__uint128_t)a * b;
    return (uint128){(uint64_t)(product >> 64), (uint64_t)product};
#else
    const uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    const uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
    return (uint128){a1 * b1 + (first >> 32) + (second >> 32), a * b};
#endif
}

/* power * factor / 2^128, made odd if inexact, so that it compares with even numbers as the exact
 * value would. A remainder of 1 comes only from the table's rounding. */
static uint64_t scale(uint128 power, uint64_t factor)
{
    const uint128 upper = multiply(power.high, factor);
    const uint64_t remainder = upper.low + multiply(power.low, factor).high;
    return (upper.high + (remainder < upper.low)) | (remainder > 1);
}

/* floor(log10(2^e)), or of three quarters of 2^e. The fixed point is exact for |e| < 1500. */
static int floor_log10_pow2(int e, bool three_quarters)
{
    return (e * 1262611 - (three_quarters ? 524031 : 0)) >> 22;
}

static int floor_log2_pow10(int e)
{
    return (e * 1741647) >> 19;
}

/* The arguments are in quarters of 10^exponent, and the bounds are inclusive. */
static swvi_decimal shortest_between(uint64_t lower, uint64_t value, uint64_t upper, int exponent)
{
    const uint64_t units = value / 4, tens = units / 10;
    if (tens > 0 && lower <= 40 * tens)
        return (swvi_decimal){tens, exponent + 1};
    if (tens > 0 && 40 * (tens + 1) <= upper)
        return (swvi_decimal){tens + 1, exponent + 1};

    const bool below_fits = lower <= 4 * units, above_fits = 4 * (units + 1) <= upper;
    const uint64_t halfway = 4 * units + 2;
    const bool above_is_nearer = value > halfway || (value == halfway && units % 2 == 1);
    const bool round_up = below_fits == above_fits ? above_is_nearer : above_fits;
    return (swvi_decimal){units + round_up, exponent};
}

/* Raffaello Giulietti's Schubfach method. Scale the interval of reals that round to the value by
 * the power of ten that makes it between 1 and 10 wide. It then holds at most one multiple of ten,
 * which is the shortest answer, and otherwise one of the two integers next to the value. */
swvi_decimal swvi_decimal_shortest(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t hidden_bit = UINT64_C(1) << FRACTION_BITS, fraction = bits & (hidden_bit - 1);
    const int biased = (int)(bits >> FRACTION_BITS);
    const uint64_t significand = biased > 0 ? hidden_bit | fraction : fraction;
    const int binary_exponent = (biased > 0 ? biased : 1) - EXPONENT_BIAS;

    /* Below a power of two the doubles are twice as dense. */
    const bool lopsided = fraction == 0 && biased > 1;
    const int exponent = floor_log10_pow2(binary_exponent, lopsided);
    const int shift = binary_exponent + floor_log2_pow10(-exponent) + 1;
    const uint128 power = powers_of_ten[-exponent - FIRST_POWER];

    /* Ties read back as the even significand, so an odd one does not own its interval's ends. */
    const uint64_t quarters = 4 * significand, open = significand % 2;
    return shortest_between(scale(power, (quarters - 2 + lopsided) << shift) + open,
                            scale(power, quarters << shift),
                            scale(power, (quarters + 2) << shift) - open, exponent);
}

/* After Eisel and Lemire. The table's rounding adds under one to the product's middle word. So the
 * top word, made odd for the rest, rounds as the exact value does, unless that may be a tie. */
bool swvi_decimal_nearest(double *out, uint64_t digits, int64_t exponent)
{
    if (exponent < FIRST_POWER || exponent > LAST_POWER)
        return false;
    const int shift = __builtin_clzll(digits);
    const uint128 power = powers_of_ten[exponent - FIRST_POWER];
    const uint128 upper = multiply(power.high, digits << shift);
    const uint64_t middle = upper.low + multiply(power.low, digits << shift).high;
    const uint64_t top = upper.high + (middle < upper.low);
    if (middle == 0 && (double)(top - 1) != (double)(top + 1))
        return false;
    *out = ldexp((double)(top | 1), floor_log2_pow10((int)exponent) + 1 - shift);
    return true;
}
