#include "support/runner.h"

#include <stdio.h>

/* Only a guard against hangs: sanitizers and emulators slow a test a hundredfold. */
enum { TIMEOUT_SECONDS = 900 };

static Suite *suite(void)
{
    static Suite *instance;
    if (!instance)
        instance = suite_create("swivel");
    return instance;
}

/* Each test has a process of its own, so a skip is a byte in a file that they all share. */
static FILE *skips;
static bool has_skipped;

void runner_count_skip(void)
{
    ck_assert(has_skipped || (fputc('s', skips) != EOF && fflush(skips) == 0));
    has_skipped = true;
}

static void begin_test(void)
{
    has_skipped = false;
}

void runner_add(const char *name, const TTest *test, int first, int end, void (*after)(void))
{
    TCase *test_case = tcase_create(name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(test_case, begin_test, after);
    tcase_add_loop_test(test_case, test, first, end);
    suite_add_tcase(suite(), test_case);
}

runner_counts runner_run(void)
{
    if (!(skips = tmpfile()))
        return (runner_counts){.failed = 1};
    SRunner *runner = srunner_create(suite());
    srunner_run_all(runner, CK_SILENT);
    runner_counts counts = {.failed = srunner_ntests_failed(runner)};
    if (counts.failed > 0)
        srunner_print(runner, CK_NORMAL);
    counts.skipped = fseek(skips, 0, SEEK_END) == 0 ? (int)ftell(skips) : 0;
    counts.passed = srunner_ntests_run(runner) - counts.failed - counts.skipped;
    srunner_free(runner);
    (void)fclose(skips);
    return counts;
}
