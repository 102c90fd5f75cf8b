#include "simd/targets.h"

#include <stdlib.h>
#include <string.h>

#include <swivel/base.h>

#define NAME(target, narrow, usable, data) [TARGET_##target] = #target,
#define USABLE(target, narrow, usable, data) [TARGET_##target] = usable,

static const char *const NAMES[] = {SIMD_TARGETS(NAME, )};

atomic_int swvi_chosen_target = TARGET_UNCHOSEN;

/* Threads that race here all find the same answer, so they need no lock. */
int swvi_choose_target(void)
{
#ifdef SWV_X86_64
    __builtin_cpu_init(); /* The caller may be a constructor that runs before the compiler's. */
#endif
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
