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

bool runner_run(void)
{
    for (running = 0; running < count; running++) {
        const struct entry *entry = &entries[running];
        puts(entry->name); /* so that a crash has a name */
        (void)fflush(stdout);
        for (int i = entry->first; i < entry->end; i++) {
            entry->test->fn(i);
            entry->after();
        }
    }
    printf("%zu tests passed\n", count);
    return count > 0;
}
