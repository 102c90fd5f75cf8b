#include "support/runner.h"

enum { MOST_TESTS = 4096 };

static struct entry {
    const char *name;
    const TTest *test;
    int first, end;
    void (*after)(void);
} entries[MOST_TESTS];
static size_t count, running;

const char *tcase_name(void)
{
    return entries[running].name;
}

void runner_add(const char *name, const TTest *test, int first, int end, void (*after)(void))
{
    const char *only = getenv("CK_RUN_CASE");
    ck_assert_uint_lt(count, MOST_TESTS);
    if (!only || strcmp(only, name) == 0)
        entries[count++] = (struct entry){name, test, first, end, after};
}

static bool has_skipped;

void runner_count_skip(void)
{
    has_skipped = true;
}

runner_counts runner_run(void)
{
    runner_counts counts = {0};
    for (running = 0; running < count; running++) {
        const struct entry *entry = &entries[running];
        puts(entry->name); /* so that a crash has a name */
        (void)fflush(stdout);
        for (int i = entry->first; i < entry->end; i++) {
            has_skipped = false;
            entry->test->fn(i);
            entry->after();
            ++*(has_skipped ? &counts.skipped : &counts.passed);
        }
    }
    return counts;
}
