/* The lane of a whole register, LANE_BITS wide. Include lane.h, not this. */
#ifndef SWIVEL_SIMD_LANE_WIDE_H
#define SWIVEL_SIMD_LANE_WIDE_H

/* A file may cap its lanes before it includes this. A single call has a use for four. */
#ifdef SWV_SINGLE
#define MOST_LANES 4
#endif
#if defined(MOST_LANES) && MOST_LANES * SWV_REAL_BITS < SWV_LANE_BITS
#define LANE_BITS (MOST_LANES * SWV_REAL_BITS)
#else
#define LANE_BITS SWV_LANE_BITS
#endif
#define LANE_COUNT (LANE_BITS / SWV_REAL_BITS)

#ifdef SWV_FUSED
#include <simde/x86/fma.h>
#else
#include <simde/x86/sse2.h>
#endif

/* A chunk is 128 bits. In WebAssembly, SIMDe's own type for it is a vector of integers, so what
 * SIMDe returns is given the type of a lane before any operator sees it. */
#ifdef __wasm_simd128__
typedef real chunk __attribute__((vector_size(16)));
#else
typedef REAL_PICK(simde__m128, simde__m128d) chunk;
#endif

#if LANE_BITS == 512 && defined(SWV_PORTABLE_512)
#include "simd/avx512_portable.h"
#elif LANE_BITS == 512
#include "simd/avx512.h"
#elif LANE_BITS == 256
typedef REAL_PICK(simde__m256, simde__m256d) lane;
#define SIMD(op) REAL_PICK(simde_mm256_##op##_ps, simde_mm256_##op##_pd)
#else
typedef chunk lane;
#define SIMD(op) REAL_PICK(simde_mm_##op##_ps, simde_mm_##op##_pd)
#endif

#if LANE_BITS < 512
#define LANE_SIGNS(a) SIMD(movemask)((lane)(a))
#endif
#if LANE_BITS == 256
#define WORD_SIGNS(a) simde_mm256_movemask_ps((simde__m256)(a))
#elif LANE_BITS == 128
#define WORD_SIGNS(a) simde_mm_movemask_ps((simde__m128)(a))
#endif
#if SWV_LANE_BITS >= 256 && LANE_BITS < 512
#define LANE_BLEND SIMD(blendv)
#endif

typedef real_bits lane_bits __attribute__((vector_size(sizeof(lane))));
typedef __typeof__((lane){0} < (lane){0}) lane_mask;

LANE_INLINE lane lane_splat(real value)
{
    return SIMD(set1)(value);
}

/* a * b + c and c - a * b, rounded once where the target can. Where a difference of products must
 * cancel exactly, use the operators instead. */
LANE_INLINE lane lane_madd(lane a, lane b, lane c)
{
#ifdef SWV_FUSED
    return SIMD(fmadd)(a, b, c);
#else
    return a * b + c;
#endif
}

LANE_INLINE lane lane_nmadd(lane a, lane b, lane c)
{
#ifdef SWV_FUSED
    return SIMD(fnmadd)(a, b, c);
#else
    return c - a * b;
#endif
}

LANE_INLINE lane lane_abs(lane a)
{
    return (lane)((lane_bits)a & ~REAL_SIGN_BIT);
}

LANE_INLINE lane lane_sqrt(lane a)
{
    return SIMD(sqrt)(a);
}

/* With a NaN, the result of these two depends on the target. */
LANE_INLINE lane lane_min(lane a, lane b)
{
    return SIMD(min)(a, b);
}

LANE_INLINE lane lane_max(lane a, lane b)
{
    return SIMD(max)(a, b);
}

/* All ones where the mask holds. */
LANE_INLINE lane_bits lane_mask_bits(lane_mask mask)
{
    return (lane_bits)mask;
}

/* Masks are combined as lanes of another width. Otherwise GCC 12 goes through a select, and in
 * SSE2, for double, through the integer registers. AVX-512 has registers for the masks. */
#if LANE_BITS == 512
typedef lane_mask mask_words;
#else
typedef REAL_PICK(int64_t, int32_t) mask_words __attribute__((vector_size(sizeof(lane))));
#endif

LANE_INLINE lane_mask lane_not(lane_mask mask)
{
    return (lane_mask) ~(mask_words)mask;
}

LANE_INLINE lane_mask lane_both(lane_mask a, lane_mask b)
{
    return (lane_mask)((mask_words)a & (mask_words)b);
}

LANE_INLINE lane_mask lane_either(lane_mask a, lane_mask b)
{
    return (lane_mask)((mask_words)a | (mask_words)b);
}

/* Bit k tells whether the mask holds for item k. */
LANE_INLINE unsigned lane_mask_items(lane_mask mask)
{
    return (unsigned)LANE_SIGNS(mask);
}

/* Guards work that few items need. What follows must leave the other items' results as they are,
 * or an item would depend on its neighbours. */
LANE_INLINE bool lane_any(lane_mask mask)
{
    return lane_mask_items(mask) != 0;
}

LANE_INLINE bool lane_all(lane_mask mask)
{
    return lane_mask_items(mask) == (1U << LANE_COUNT) - 1;
}

#endif
