#include "simd/dispatch.h"

#include <stdlib.h>
#include <string.h>

#include <swivel/base.h>

#ifdef SWV_HAVE_NEON
#define FUSED_NAME "neon"
#else
#define FUSED_NAME "avx2"
#endif

static const char *const TARGET_NAMES[] = {
    [TARGET_BASELINE] = "baseline", [TARGET_FUSED] = FUSED_NAME};

atomic_int swvi_chosen_target = TARGET_UNCHOSEN;

static int best_target(void)
{
#if defined(SWV_HAVE_AVX2)
    /* The first call may come from a constructor that runs before the compiler's own. */
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? TARGET_FUSED
                                                                           : TARGET_BASELINE;
#elif defined(SWV_HAVE_NEON)
    return TARGET_FUSED; /* Every ARM64 CPU has it. */
#else
    return TARGET_BASELINE;
#endif
}

/* Threads that race here all find the same answer, so they need no lock. */
int swvi_choose_target(void)
{
    const char *forced = getenv("SWIVEL_SIMD");
    const int best = best_target();
    int target = TARGET_BASELINE;
    while (target < best && !(forced && strcmp(forced, TARGET_NAMES[target]) == 0))
        target++;
    atomic_store_explicit(&swvi_chosen_target, target, memory_order_relaxed);
    return target;
}

const char *swv_simd_target(void)
{
    return TARGET_NAMES[current_target()];
}
