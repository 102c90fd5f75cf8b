/* A lane holds one real for each of LANE_COUNT items: a plain real in a *.real.c file, and a SIMD
 * register elsewhere. A formula written on lanes is therefore both the batch and the single call.
 *
 * Lanes take + - * / with each other and with numbers. Comparisons give a lane_mask.
 * Everything else is a function here. Only src/simd names SIMDe. */
#ifndef SWIVEL_SIMD_LANE_H
#define SWIVEL_SIMD_LANE_H

#include <string.h>

#include "simd/real.h"

/* Formulas pass structs of lanes around, which stay in registers only when inlined and unrolled. */
#define LANE_INLINE static inline __attribute__((always_inline))
#define LANE_UNROLL _Pragma("GCC unroll 32")

/* Functions that stay out of their callers: for rare cases, or else built for speed. */
#define LANE_COLD static __attribute__((noinline, cold, unused))
#define LANE_APART static __attribute__((noinline, unused))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef REAL_PICK(uint32_t, uint64_t) real_bits;
#define REAL_SIGN_BIT ((real_bits)1 << (SWV_REAL_BITS - 1))

/* A register's worth of reals anywhere in memory. With memcpy, GCC may move them as integers. */
#define LOOSE_REALS(count)                                                                         \
    real __attribute__((vector_size((count) * sizeof(real)), aligned(sizeof(real)), may_alias))

#ifdef SWV_LANE_BITS
#include "simd/lane_wide.h"
#else
#include "simd/lane_single.h"
#endif

LANE_INLINE lane_bits lane_to_bits(lane a)
{
    lane_bits bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

LANE_INLINE lane lane_from_bits(lane_bits bits)
{
    lane a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

/* GCC builds a constant for an integer operation anew in each call, and loads one for a real. */
LANE_INLINE lane lane_and(lane a, lane b)
{
#ifdef SWV_SINGLE
    return SIMD(and)(a, b);
#else
    return lane_from_bits(lane_to_bits(a) & lane_to_bits(b));
#endif
}

/* a where the mask holds, else b. A single item is quicker with the compiler's own choice
 * than with a trip through the integer registers. */
LANE_INLINE lane lane_select(lane_mask mask, lane a, lane b)
{
#if LANE_COUNT == 1
    return mask ? a : b;
#elif defined(LANE_BLEND)
    return LANE_BLEND(b, a, (lane)mask);
#else
    const lane_bits keep = lane_mask_bits(mask);
    return lane_from_bits((lane_to_bits(a) & keep) | (lane_to_bits(b) & ~keep));
#endif
}

LANE_INLINE void lane_swap_if(lane_mask mask, lane *a, lane *b)
{
#if LANE_COUNT == 1 || defined(SWV_FUSED)
    const lane was_a = *a;
    *a = lane_select(mask, *b, was_a);
    *b = lane_select(mask, was_a, *b);
#else
    const lane_bits change = (lane_to_bits(*a) ^ lane_to_bits(*b)) & lane_mask_bits(mask);
    *a = lane_from_bits(lane_to_bits(*a) ^ change);
    *b = lane_from_bits(lane_to_bits(*b) ^ change);
#endif
}

/* a where the mask holds, else 0. */
LANE_INLINE lane lane_keep(lane_mask mask, lane a)
{
    return lane_and(a, lane_from_bits(lane_mask_bits(mask)));
}

/* a where a < b or a > b, and else b, with a NaN too. That is x86's own minimum and maximum. */
LANE_INLINE lane lane_least(lane a, lane b)
{
#ifdef SWV_X86_64
    return lane_min(a, b);
#else
    return lane_select(a < b, a, b);
#endif
}

LANE_INLINE lane lane_greatest(lane a, lane b)
{
#ifdef SWV_X86_64
    return lane_max(a, b);
#else
    return lane_select(a > b, a, b);
#endif
}

/* a, negated where `sign` has its sign bit set. */
LANE_INLINE lane lane_flip_by(lane a, lane sign)
{
    return lane_from_bits(lane_to_bits(a) ^ lane_to_bits(lane_and(sign, lane_splat(-(real)0))));
}

LANE_INLINE lane lane_negate_if(lane_mask mask, lane a)
{
    return lane_flip_by(a, lane_from_bits(lane_mask_bits(mask)));
}

#if LANE_COUNT > 1
typedef int32_t lane_words __attribute__((vector_size(sizeof(lane))));

/* As integers, a range of positive reals takes one comparison, once it is shifted to end at `top`.
 * Below 512 bits that is of each 32-bit word by itself. */
LANE_INLINE lane_words words_inside(lane a, real low, real high, real_bits top)
{
    const lane_bits shift = top - lane_to_bits(lane_splat(high));
    return (lane_words)(lane_to_bits(a) + shift) >
           (lane_words)(lane_to_bits(lane_splat(low)) + shift) - 1;
}
#endif

/* Whether any item is outside low..high, which are positive. It may also say so of NaN and `high`.
 * Below 512 bits only the upper 32 count, so the bounds of a double must be powers of two. */
LANE_INLINE bool lane_any_outside(lane a, real low, real high)
{
#if LANE_COUNT == 1
    return lane_any(lane_either(a > high, a < low));
#elif LANE_BITS == 512
    const lane_bits least = lane_to_bits(lane_splat(low));
    return LANE_BITS_ABOVE(lane_to_bits(a) - least, lane_to_bits(lane_splat(high)) - least) != 0;
#else
    const real below_high = high * (1 - REAL_EPSILON / 2);
    return !lane_all((lane_mask)words_inside(a, low, below_high, ~REAL_SIGN_BIT));
#endif
}

/* Whether any item of `count` lanes is further than `reach`, a few epsilon, from 1. It may also say
 * so of NaN. */
LANE_INLINE bool lanes_any_off_one(const lane *a, int count, real reach)
{
#if LANE_COUNT == 1 || LANE_BITS == 512 || defined(SWV_SINGLE)
    bool off = false;
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        off |= LANE_COUNT > 4 ? lane_any_outside(a[i], 1 - reach, 1 + reach)
                              : lane_any(lane_abs(a[i] - 1) > reach);
    return off;
#else
    /* So short a range fits in one word, so a double is inside exactly where both of its words are.
     */
    const real_bits greatest_words = (real_bits)0x7fffffff7fffffff;
    lane_words inside = ~(lane_words){0};
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        inside &= words_inside(a[i], 1 - reach, 1 + reach, greatest_words);
    return WORD_SIGNS(inside) != (1 << LANE_BITS / 32) - 1;
#endif
}

/* Exact at both ends, and between equal ones. */
LANE_INLINE lane lane_lerp(lane a, lane b, lane t)
{
    return lane_select(a == b, a, lane_madd(b, t, a * (1 - t)));
}

/* Estrin's scheme: terms are joined in pairs, and those in pairs, so that few steps wait for
 * others.
 */
LANE_INLINE lane lane_estrin(lane x, const real *c, int count)
{
    lane sums[16];
    LANE_UNROLL
    for (int i = 0; i < count; i += 2)
        sums[i / 2] =
            i + 1 < count ? lane_madd(x, lane_splat(c[i + 1]), lane_splat(c[i])) : lane_splat(c[i]);
    LANE_UNROLL
    for (int level = 0; level < 4; level++) {
        x *= x;
        LANE_UNROLL
        for (int i = 0; 2 * (i + (1 << level)) < count; i += 2 << level)
            sums[i] = lane_madd(sums[i + (1 << level)], x, sums[i]);
    }
    return sums[0];
}

/* c[0] + c[1] x + ... + c[count - 1] x^(count - 1). The first terms, which decide the rounding, are
 * always added last and one by one. */
LANE_INLINE lane lane_polynomial(lane x, const real *c, int count)
{
    const int serial = count < 8 ? count - 1 : 2;
    lane sum = lane_estrin(x, c + serial, count - serial);
    LANE_UNROLL
    for (int i = serial - 1; i >= 0; i--)
        sum = lane_madd(sum, x, lane_splat(c[i]));
    return sum;
}

#define LANE_POLYNOMIAL(x, c) lane_polynomial(x, c, (int)(sizeof(c) / sizeof(real)))

/* A scalar function of each item, for rare cases that no vector code covers. */
LANE_COLD lane lane_map(real (*function)(real), lane a)
{
    real items[LANE_COUNT];
    memcpy(items, &a, sizeof a);
    for (int i = 0; i < LANE_COUNT; i++)
        items[i] = function(items[i]);
    memcpy(&a, items, sizeof a);
    return a;
}

#endif
