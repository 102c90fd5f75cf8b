/* A lane holds one real for each of LANE_COUNT items: a SIMD register in a *.batch.c file, and a
 * plain real elsewhere. A formula written on lanes is therefore both the batch and the single call.
 *
 * Lanes take + - * / with each other and with numbers. Comparisons give a lane_mask, and masks take
 * & and |. Everything else is a function here. Only src/simd names SIMDe. */
#ifndef SWIVEL_SIMD_LANE_H
#define SWIVEL_SIMD_LANE_H

#include <string.h>

#include "simd/real.h"

/* Formulas pass structs of lanes around, which stay in registers only when inlined and unrolled. */
#define LANE_INLINE static inline __attribute__((always_inline))
#define LANE_UNROLL _Pragma("GCC unroll 32")
#define LANE_COLD static __attribute__((noinline, cold, unused))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef REAL_PICK(uint32_t, uint64_t) real_bits;
#define REAL_SIGN_BIT ((real_bits)1 << (SWV_REAL_BITS - 1))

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

/* a where the mask holds, else 0. */
LANE_INLINE lane lane_keep(lane_mask mask, lane a)
{
    return lane_from_bits(lane_to_bits(a) & lane_mask_bits(mask));
}

/* a, negated where `sign` has its sign bit set. */
LANE_INLINE lane lane_flip_by(lane a, lane sign)
{
    return lane_from_bits(lane_to_bits(a) ^ (lane_to_bits(sign) & REAL_SIGN_BIT));
}

LANE_INLINE lane lane_negate_if(lane_mask mask, lane a)
{
    return lane_flip_by(a, lane_from_bits(lane_mask_bits(mask)));
}

/* c[0] + c[1] x + ... + c[count - 1] x^(count - 1). */
LANE_INLINE lane lane_polynomial(lane x, const real *c, int count)
{
    lane sum = lane_splat(c[count - 1]);
    LANE_UNROLL
    for (int i = count - 2; i >= 0; i--)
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
