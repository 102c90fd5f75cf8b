/* The reference is the C library, whose printf and strtod round correctly. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"
#include "support/text/number.h"

static const struct {
    double value;
    int digits;
    const char *text;
} known[] = {{-0.0, 17, "0"},
             {-1, 17, "-1"},
             {0.1, 17, "0.1"},
             {0.1 + 0.2, 17, "0.30000000000000004"},
             {-1234.5, 17, "-1234.5"},
             {1e-5, 17, "0.00001"},
             {1.5e-6, 17, "1.5e-6"},
             {1e14, 17, "100000000000000"},
             {1e15, 17, "1e15"},
             {1e23, 17, "1e23"},
             {DBL_TRUE_MIN, 17, "5e-324"},
             {-DBL_MIN, 17, "-2.2250738585072014e-308"},
             {DBL_MAX, 17, "1.7976931348623157e308"},
             {-INFINITY, 17, "-inf"},
             {NAN, 17, "nan"},
             {25.980762, 6, "25.9808"},
             {0.99999994, 6, "1"},
             {-999999.5, 6, "-1000000"},
             {0.25, 1, "0.3"},
             {1.2344999e-9, 4, "1.234e-9"}};

TEST_LOOP(numbers_have_their_known_text, 0, COUNT_OF(known))
{
    char text[SWVI_NUMBER_SIZE];
    const size_t length = swvi_format_rounded(text, known[_i].value, known[_i].digits);
    ck_assert_str_eq(text, known[_i].text);
    ck_assert_uint_eq(length, strlen(text));
}

TEST(integers_cover_their_range)
{
    char text[SWVI_NUMBER_SIZE];
    swvi_format_integer(text, INT64_MIN);
    ck_assert_str_eq(text, "-9223372036854775808");
    swvi_format_integer(text, 0);
    ck_assert_str_eq(text, "0");
    swvi_format_integer(text, 100);
    ck_assert_str_eq(text, "100");
}

static int significant_digits(const char *text)
{
    int seen = 0, count = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
        seen += *text != '.';
        if (*text != '.' && *text != '0')
            count = seen;
    }
    return count;
}

static void require_exact_and_shortest(double value)
{
    char text[SWVI_NUMBER_SIZE], shorter[64];
    swvi_format_double(text, value);
    REQUIRE(strtod(text, NULL) == value, "%a printed as %s", value, text);
    const int digits = significant_digits(text);
    if (digits > 1) {
        snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        REQUIRE(strtod(shorter, NULL) != value, "%s is shorter than %s", shorter, text);
    }
}

TEST(every_exponent_is_exact_and_shortest)
{
    for (int exponent = -1074; exponent <= 1023; exponent++) {
        const double power = ldexp(1, exponent);
        require_exact_and_shortest(power);
        require_exact_and_shortest(nextafter(power, 0));
        require_exact_and_shortest(nextafter(power, INFINITY));
        for (int i = 1; i <= 50; i++) {
            const double spread = 1 + fmod((exponent + 1075) * sqrt(2) + i * sqrt(3), 1);
            require_exact_and_shortest(power * spread);
        }
    }
}

TEST(short_decimals_stay_short)
{
    for (int exponent = -323; exponent <= 305; exponent++) {
        for (int digits = 1; digits < 1000; digits += 37) {
            char text[32];
            snprintf(text, sizeof text, "%de%d", digits, exponent);
            require_exact_and_shortest(strtod(text, NULL));
        }
    }
}
