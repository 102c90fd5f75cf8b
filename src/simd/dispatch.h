/* From a public batch function to its kernel for the best SIMD target. */
#ifndef SWIVEL_SIMD_DISPATCH_H
#define SWIVEL_SIMD_DISPATCH_H

#include <stdatomic.h>

/* In ascending order. */
enum { TARGET_UNCHOSEN, TARGET_BASELINE, TARGET_AVX2 };

extern atomic_int swvi_chosen_target;

int swvi_choose_target(void);

static inline int current_target(void)
{
    const int target = atomic_load_explicit(&swvi_chosen_target, memory_order_relaxed);
    return __builtin_expect(target != TARGET_UNCHOSEN, 1) ? target : swvi_choose_target();
}

/* A kernel has the type of the function that it is named after. */
#define KERNEL_DECLARE(name, kernel) extern __typeof__(SWV_P(name)) SWV_P(kernel)

/* In a *.batch.c file, KERNEL(name)(parameters) { ... } defines this target's build of `name`. */
#define KERNEL_DEFINE(name, kernel)                                                                \
    KERNEL_DECLARE(name, kernel);                                                                  \
    void SWV_P(kernel)
#if defined(SWV_LANE_BITS) && SWV_LANE_BITS == 256
#define KERNEL(name) KERNEL_DEFINE(name, swvi_avx2_##name)
#else
#define KERNEL(name) KERNEL_DEFINE(name, swvi_baseline_##name)
#endif

/* In a *.real.c file, DISPATCH(name)(arguments) calls the best build of `name`. */
#ifdef SWV_HAVE_AVX2
#define DISPATCH(name)                                                                             \
    __extension__({                                                                                \
        KERNEL_DECLARE(name, swvi_baseline_##name);                                                \
        KERNEL_DECLARE(name, swvi_avx2_##name);                                                    \
        current_target() == TARGET_AVX2 ? SWV_P(swvi_avx2_##name) : SWV_P(swvi_baseline_##name);   \
    })
#else
#define DISPATCH(name)                                                                             \
    __extension__({                                                                                \
        KERNEL_DECLARE(name, swvi_baseline_##name);                                                \
        SWV_P(swvi_baseline_##name);                                                               \
    })
#endif

#endif
