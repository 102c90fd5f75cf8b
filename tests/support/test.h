/* Self-registering tests on top of Check.
 *
 *     TEST(sums_add_up) { ck_assert_int_eq(1 + 1, 2); }
 *     TEST_LOOP(squares_grow, 1, 10) { ck_assert_int_ge(_i * _i, _i); }
 *
 * Each runs in a process of its own. In a *.real.c file the name gains _f or _d.
 * CK_RUN_CASE=name runs one test. */
#ifndef SWIVEL_TESTS_SUPPORT_TEST_H
#define SWIVEL_TESTS_SUPPORT_TEST_H

#include <check.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if !defined(SWV_REAL_BITS)
#define TEST_SUFFIX ""
#elif SWV_REAL_BITS == 32
#define TEST_SUFFIX "_f"
#else
#define TEST_SUFFIX "_d"
#endif

/* Runs the body once for each `int _i` from `first` up to, but not including, `end`. */
#define TEST_LOOP(name, first, end)                                                                \
    static void test_body_##name(int);                                                             \
    __attribute__((constructor)) static void test_register_##name(void)                            \
    {                                                                                              \
        static const TTest test = {#name TEST_SUFFIX, test_body_##name, __FILE__, __LINE__};       \
        test_register(&test, (int)(first), (int)(end));                                            \
    }                                                                                              \
    static void test_body_##name(int _i __attribute__((unused)))

#define TEST(name) TEST_LOOP(name, 0, 1)

/* ck_assert_msg for hot loops: Check writes to a file at every assertion that passes. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : (void)ck_abort_msg(__VA_ARGS__))

void test_register(const TTest *test, int first, int end);

/* Adds results to those that the AVX2 and the AVX-512 run of a test must agree on, bit for bit.
 * ASSERT_WITHIN and check_batch_contract do. */
void test_record_bits(const void *bytes, size_t size);

/* Whether this build has a SIMD target of that name, and the CPU can run it. */
bool cpu_runs(const char *target);

/* Reports that the running test cannot check what it is for. The caller then returns. */
void test_skip(const char *reason);

/* For a long run over the whole corpus: records a skip unless SWIVEL_TEST_SWEEPS is set. */
bool skips_sweep(void);

/* Writes the path of `relative` within the conformance corpus: the folder that SWIVEL_CONFORMANCE
 * names, or else ../shared/conformance from the source tree. Without a corpus it records a skip
 * and returns false. */
bool conformance_path(char *buffer, size_t size, const char *relative);

/* Under an emulator the long double reference is a hundred times slower, so random tests draw fewer
 * samples there, and huge meshes are smaller. Other fixed cases, and all bounds, stay as they are.
 */
#ifdef SWIVEL_TEST_EMULATED
#define UNLESS_EMULATED(native, emulated) (emulated)
#else
#define UNLESS_EMULATED(native, emulated) (native)
#endif

#endif
