/* Assertions on measured errors. */
#ifndef SWIVEL_TESTS_SUPPORT_BOUND_H
#define SWIVEL_TESTS_SUPPORT_BOUND_H

/* Fails unless error <= bound, so NaN fails too. Cheap enough for a hot loop.
 * With SWIVEL_TEST_ERRORS set, each new worst error of an assertion is printed. */
#define ASSERT_WITHIN(error, bound)                                                                \
    do {                                                                                           \
        static bound_site site = {__FILE__, __LINE__, #error, 0};                                  \
        bound_check(&site, (error), (bound));                                                      \
    } while (0)

typedef struct bound_site {
    const char *file;
    int line;
    const char *expression;
    long double worst;
} bound_site;

void bound_check(bound_site *site, long double error, long double bound);

#endif
