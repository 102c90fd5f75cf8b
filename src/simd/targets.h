/* The SIMD targets of this architecture, and the choice among them. cmake/core.cmake has the flags
 * that each is built with. */
#ifndef SWIVEL_SIMD_TARGETS_H
#define SWIVEL_SIMD_TARGETS_H

#include <stdatomic.h>

/* X(target, narrow, usable, data), from the slowest up. `narrow` is the target that does its work
 * where wide registers gain nothing, and so must give the same bits. */
#if defined(SWV_X86_64) && defined(SWV_NO_AVX512)
#define SIMD_TARGETS(X, data) X(baseline, baseline, true, data) X(avx2, avx2, cpu_runs_avx2(), data)
#elif defined(SWV_X86_64)
#define SIMD_TARGETS(X, data)                                                                      \
    X(baseline, baseline, true, data)                                                              \
    X(avx2, avx2, cpu_runs_avx2(), data)                                                           \
    X(avx512, avx2, cpu_runs_avx512(), data)
#elif defined(SWV_ARM64)
#define SIMD_TARGETS(X, data)                                                                      \
    X(baseline, baseline, true, data)                                                              \
    X(neon, neon, true, data)
#else
#define SIMD_TARGETS(X, data) X(baseline, baseline, true, data)
#endif

#define TARGET_NUMBER(target, narrow, usable, data) TARGET_##target,
enum { TARGET_UNCHOSEN, SIMD_TARGETS(TARGET_NUMBER, ) TARGET_END };

extern atomic_int swvi_chosen_target;

/* Sets swvi_chosen_target, and returns it. */
int swvi_choose_target(void);

static inline int chosen_target(void)
{
    return atomic_load_explicit(&swvi_chosen_target, memory_order_relaxed);
}

#endif
