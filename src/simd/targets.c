#include "simd/targets.h"

#include <stdlib.h>
#include <string.h>

#include <swivel/base.h>

#ifdef SWV_X86_64

#include <cpuid.h>

/* The compiler's own test needs a run-time library that the linker of clang-cl does not add. */
static bool cpu_has(unsigned basic, unsigned extended, unsigned saved_registers)
{
    unsigned a = 0, b = 0, c = 0, d = 0;
    basic |= bit_OSXSAVE;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic ||
        !__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & extended) != extended)
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & saved_registers) == saved_registers;
}

static bool cpu_runs_avx2(void)
{
    enum { XMM_AND_YMM = 0x06 };
    return cpu_has(bit_AVX | bit_FMA, bit_AVX2, XMM_AND_YMM);
}

static __attribute__((unused)) bool cpu_runs_avx512(void)
{
#ifdef SWV_PORTABLE_512
    return cpu_runs_avx2();
#else
    enum { MASKS_AND_ZMM = 0xe0 };
    return cpu_runs_avx2() && cpu_has(0, bit_AVX512F | bit_AVX512DQ | bit_AVX512VL, MASKS_AND_ZMM);
#endif
}

#endif

#define NAME(target, narrow, usable, data) [TARGET_##target] = #target,
#define USABLE(target, narrow, usable, data) [TARGET_##target] = usable,

static const char *const NAMES[] = {SIMD_TARGETS(NAME, )};

atomic_int swvi_chosen_target = TARGET_UNCHOSEN;

/* Threads that race here all find the same answer, so they need no lock. */
int swvi_choose_target(void)
{
    const bool usable[] = {SIMD_TARGETS(USABLE, )};
    const char *limit = getenv("SWIVEL_SIMD");
    int best = TARGET_baseline;
    for (int target = best; target < TARGET_END; target++) {
        if (usable[target])
            best = target;
        if (limit && strcmp(limit, NAMES[target]) == 0)
            break;
    }
    atomic_store_explicit(&swvi_chosen_target, best, memory_order_relaxed);
    return best;
}

const char *swv_simd_target(void)
{
    const int target = chosen_target();
    return NAMES[target == TARGET_UNCHOSEN ? swvi_choose_target() : target];
}
