/* What runs the tests: Check, or else tests/standin. */
#ifndef SWIVEL_TESTS_SUPPORT_RUNNER_H
#define SWIVEL_TESTS_SUPPORT_RUNNER_H

#include "support/test.h"

/* `after` is called when each run of the test has passed. */
void runner_add(const char *name, const TTest *test, int first, int end, void (*after)(void));

/* The running test then counts as skipped, and not as passed. */
void runner_count_skip(void);

typedef struct runner_counts {
    int passed, failed, skipped;
} runner_counts;

/* Prints each failure. */
runner_counts runner_run(void);

#endif
