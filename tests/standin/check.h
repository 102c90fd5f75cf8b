/* The part of Check that the tests use, for Windows and WebAssembly, where Debian has no build of
 * it. All tests run in one process, and the first failure ends it. */
#ifndef SWIVEL_TESTS_STANDIN_CHECK_H
#define SWIVEL_TESTS_STANDIN_CHECK_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct TTest {
    const char *name;
    void (*fn)(int);
    const char *file;
    int line;
} TTest;

const char *tcase_name(void);

#define ck_abort_msg(...)                                                                          \
    (printf("%s:%d:F:%s: ", __FILE__, __LINE__, tcase_name()), printf(__VA_ARGS__), puts(""),      \
     exit(EXIT_FAILURE))
#define ck_assert_msg(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(condition) ck_assert_msg(condition, "%s", #condition)

#define STANDIN_COMPARE(type, format, a, b, holds)                                                 \
    do {                                                                                           \
        type left_ = (a);                                                                          \
        type right_ = (b);                                                                         \
        ck_assert_msg(holds, "%s is " format ", and %s is " format, #a, left_, #b, right_);        \
    } while (0)
#define STANDIN_INT(a, op, b) STANDIN_COMPARE(intmax_t, "%jd", a, b, left_ op right_)
#define STANDIN_UINT(a, op, b) STANDIN_COMPARE(uintmax_t, "%ju", a, b, left_ op right_)
#define STANDIN_REAL(a, op, b) STANDIN_COMPARE(double, "%.17g", a, b, left_ op right_)
#define STANDIN_POINTER(a, op, b) STANDIN_COMPARE(const void *, "%p", a, b, left_ op right_)
#define STANDIN_TEXT(a, op, b)                                                                     \
    STANDIN_COMPARE(const char *, "%s", a, b, left_ &&right_ &&strcmp(left_, right_) op 0)

#define ck_assert_int_eq(a, b) STANDIN_INT(a, ==, b)
#define ck_assert_int_ne(a, b) STANDIN_INT(a, !=, b)
#define ck_assert_int_lt(a, b) STANDIN_INT(a, <, b)
#define ck_assert_int_gt(a, b) STANDIN_INT(a, >, b)
#define ck_assert_int_ge(a, b) STANDIN_INT(a, >=, b)
#define ck_assert_uint_eq(a, b) STANDIN_UINT(a, ==, b)
#define ck_assert_uint_lt(a, b) STANDIN_UINT(a, <, b)
#define ck_assert_uint_le(a, b) STANDIN_UINT(a, <=, b)
#define ck_assert_uint_gt(a, b) STANDIN_UINT(a, >, b)
#define ck_assert_uint_ge(a, b) STANDIN_UINT(a, >=, b)
#define ck_assert_double_eq(a, b) STANDIN_REAL(a, ==, b)
#define ck_assert_double_lt(a, b) STANDIN_REAL(a, <, b)
#define ck_assert_double_le(a, b) STANDIN_REAL(a, <=, b)
#define ck_assert_double_gt(a, b) STANDIN_REAL(a, >, b)
#define ck_assert_double_ge(a, b) STANDIN_REAL(a, >=, b)
#define ck_assert_double_eq_tol(a, b, most)                                                        \
    STANDIN_COMPARE(double, "%.17g", a, b, fabs(left_ - right_) < (most))
#define ck_assert_float_eq(a, b) ck_assert_double_eq((float)(a), (float)(b))
#define ck_assert_float_eq_tol(a, b, most) ck_assert_double_eq_tol((float)(a), (float)(b), most)
#define ck_assert_ldouble_le(a, b) ck_assert((long double)(a) <= (long double)(b))
#define ck_assert_ptr_eq(a, b) STANDIN_POINTER(a, ==, b)
#define ck_assert_ptr_null(a) STANDIN_POINTER(a, ==, NULL)
#define ck_assert_ptr_nonnull(a) STANDIN_POINTER(a, !=, NULL)
#define ck_assert_str_eq(a, b) STANDIN_TEXT(a, ==, b)
#define ck_assert_str_ne(a, b) STANDIN_TEXT(a, !=, b)
#define ck_assert_pstr_eq(a, b)                                                                    \
    STANDIN_COMPARE(const char *, "%s", a, b,                                                      \
                    left_ &&right_ ? strcmp(left_, right_) == 0 : left_ == right_)
#define ck_assert_mem_eq(a, b, size) ck_assert(memcmp(a, b, size) == 0)

#endif
