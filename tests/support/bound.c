#include "support/bound.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

void bound_check(bound_site *site, long double error, long double bound)
{
    REQUIRE(error <= bound, "%s:%d: %s is %.3Lg, above %.3Lg", site->file, site->line,
            site->expression, error, bound);
    const double rounded = (double)error;
    test_record_bits(&rounded, sizeof rounded);
    if (error <= site->worst)
        return;
    site->worst = error;
    if (getenv("SWIVEL_TEST_ERRORS")) {
        printf("%s line %d: error %.3Lg of %.3Lg allowed\n", tcase_name(), site->line, error,
               bound);
        (void)fflush(stdout);
    }
}
