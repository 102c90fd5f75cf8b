/* From a public batch function to its kernel for the best SIMD target. */
#ifndef SWIVEL_SIMD_DISPATCH_H
#define SWIVEL_SIMD_DISPATCH_H

#include <stdatomic.h>

/* In ascending order. The fused target, which has multiply-add, is AVX2 or NEON. */
enum { TARGET_UNCHOSEN, TARGET_BASELINE, TARGET_FUSED };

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
#elif defined(SWV_LANE_NEON)
#define KERNEL(name) KERNEL_DEFINE(name, swvi_neon_##name)
#else
#define KERNEL(name) KERNEL_DEFINE(name, swvi_baseline_##name)
#endif

/* In a *.real.c file, DISPATCH(name)(arguments) calls the best build of `name`. */
#define DISPATCH_BETWEEN(name, baseline, fused)                                                    \
    __extension__({                                                                                \
        KERNEL_DECLARE(name, baseline);                                                            \
        KERNEL_DECLARE(name, fused);                                                               \
        current_target() == TARGET_FUSED ? SWV_P(fused) : SWV_P(baseline);                         \
    })
#if defined(SWV_HAVE_AVX2)
#define DISPATCH(name) DISPATCH_BETWEEN(name, swvi_baseline_##name, swvi_avx2_##name)
#elif defined(SWV_HAVE_NEON)
#define DISPATCH(name) DISPATCH_BETWEEN(name, swvi_baseline_##name, swvi_neon_##name)
#else
#define DISPATCH(name)                                                                             \
    __extension__({                                                                                \
        KERNEL_DECLARE(name, swvi_baseline_##name);                                                \
        SWV_P(swvi_baseline_##name);                                                               \
    })
#endif

#endif
