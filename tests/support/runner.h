/* What runs the tests: Check, or else tests/standin. */
#ifndef SWIVEL_TESTS_SUPPORT_RUNNER_H
#define SWIVEL_TESTS_SUPPORT_RUNNER_H

#include "support/test.h"

/* `after` is called when each run of the test has passed. */
void runner_add(const char *name, const TTest *test, int first, int end, void (*after)(void));

/* Whether there were tests, and all passed. */
bool runner_run(void);

#endif
