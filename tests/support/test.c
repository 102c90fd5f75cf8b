/* The main function of every test executable. */
#include "support/test.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/runner.h"

/* The references work in long double, which on some platforms is double itself. */
static bool has_reference(const TTest *test)
{
    const char *suffix = strrchr(test->name, '_');
    return LDBL_MANT_DIG > DBL_MANT_DIG || !suffix || strcmp(suffix, "_d") != 0;
}

static void skip_without_reference(int index)
{
    (void)index;
    test_skip("long double is too narrow here to judge double");
}

static const char *bits_path;
static uint64_t digest;

void test_record_bits(const void *bytes, size_t size)
{
    for (size_t i = 0; bits_path && i < size; i++)
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U + 1;
}

/* A line for each test, in the file that SWIVEL_TEST_BITS names. */
static void write_digest(void)
{
    FILE *file = digest ? fopen(bits_path, "a") : NULL;
    if (!file)
        return;
    (void)fprintf(file, "%s %016" PRIx64 "\n", tcase_name(), digest);
    ck_assert_int_eq(fclose(file), 0);
    digest = 0;
}

void test_register(const TTest *test, int first, int end)
{
    static const TTest skip = {"a _d test", skip_without_reference, __FILE__, __LINE__};
    if (has_reference(test))
        runner_add(test->name, test, first, end, write_digest);
    else
        runner_add(test->name, &skip, 0, 1, write_digest);
}

/* CTest sees only whole programs, so ./dev lists skips from the file SWIVEL_TEST_SKIPS names. */
void test_skip(const char *reason)
{
    const char *path = getenv("SWIVEL_TEST_SKIPS");
    FILE *list = path ? fopen(path, "a") : NULL;
    if (list) {
        (void)fprintf(list, "%s\t%s\n", reason, tcase_name());
        (void)fclose(list);
    }
    printf("SKIPPED %s: %s\n", tcase_name(), reason);
    (void)fflush(stdout);
    runner_count_skip();
}

bool skips_sweep(void)
{
    if (!getenv("SWIVEL_TEST_SWEEPS"))
        test_skip("a long sweep of the corpus; SWIVEL_TEST_SWEEPS=1 runs it");
    return !getenv("SWIVEL_TEST_SWEEPS");
}

bool conformance_path(char *buffer, size_t size, const char *relative)
{
    const char *root = getenv("SWIVEL_CONFORMANCE");
    if (!root || !*root)
        root = SWIVEL_SOURCE_DIR "/../shared/conformance";
    const int length = snprintf(buffer, size, "%s/%s", root, relative);
    REQUIRE(length >= 0 && (size_t)length < size, "the path of %s is too long", relative);
    if (access(root, F_OK) == 0)
        return true;
    test_skip("no conformance corpus; SWIVEL_CONFORMANCE names its folder");
    return false;
}

/* Asks the compiler's run time and not Swivel, so that a broken dispatch cannot pass as a skip. */
bool cpu_runs(const char *target)
{
#if defined(__x86_64__)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#if defined(SWV_NO_AVX512)
    const bool avx512 = false;
#elif defined(SWV_PORTABLE_512)
    const bool avx512 = avx2;
#else
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
    if (strcmp(target, "avx2") == 0 || strcmp(target, "avx512") == 0)
        return strcmp(target, "avx2") == 0 ? avx2 : avx512;
#elif defined(__aarch64__)
    if (strcmp(target, "neon") == 0)
        return true;
#endif
    return strcmp(target, "baseline") == 0;
}

int main(void)
{
    const char *target = getenv("SWIVEL_SIMD");
    bits_path = getenv("SWIVEL_TEST_BITS");
    if (bits_path)
        (void)remove(bits_path);
    if (target && !cpu_runs(target)) {
        printf("SKIPPED: this CPU cannot run the target %s\n", target);
        return SWIVEL_TEST_SKIP_CODE;
    }
    const runner_counts counts = runner_run();
    printf("%d passed, %d failed, %d skipped\n", counts.passed, counts.failed, counts.skipped);
    if (counts.failed > 0 || counts.passed + counts.skipped == 0)
        return EXIT_FAILURE;
    return counts.passed > 0 ? EXIT_SUCCESS : SWIVEL_TEST_SKIP_CODE;
}
