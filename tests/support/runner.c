#include "support/runner.h"

/* Only a guard against hangs: sanitizers and emulators slow a test a hundredfold. */
enum { TIMEOUT_SECONDS = 900 };

static Suite *suite(void)
{
    static Suite *instance;
    if (!instance)
        instance = suite_create("swivel");
    return instance;
}

void runner_add(const char *name, const TTest *test, int first, int end, void (*after)(void))
{
    TCase *test_case = tcase_create(name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(test_case, NULL, after);
    tcase_add_loop_test(test_case, test, first, end);
    suite_add_tcase(suite(), test_case);
}

bool runner_run(void)
{
    SRunner *runner = srunner_create(suite());
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed;
}
