/* Comparing the command's JSON with numbers that are written out in a test. */
#ifndef SWIVEL_TESTS_CLI_NUMBERS_H
#define SWIVEL_TESTS_CLI_NUMBERS_H

#include "cli/run.h"

static inline void expect_numbers(const json_t *actual, const char *expected_text)
{
    json_t *expected = json_loads(expected_text, 0, NULL);
    ck_assert_double_le(relative_error(actual, expected), 1e-8);
    json_decref(expected);
}

#endif
