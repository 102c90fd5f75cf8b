/* Moving reals between the places of registers. */
#ifndef SWIVEL_SIMD_LANE_SHUFFLE_H
#define SWIVEL_SIMD_LANE_SHUFFLE_H

#include "simd/lane.h"

/* Shuffles that stay within chunks are the cheapest. */
#define CHUNK (128 / SWV_REAL_BITS)
#define LANE_CHUNKS (LANE_BITS / 128)

typedef LOOSE_REALS(CHUNK) loose_chunk;

/* The number of each place. */
#if LANE_COUNT == 2
#define LANE_INDEX ((lane_bits){0, 1})
#elif LANE_COUNT == 4
#define LANE_INDEX ((lane_bits){0, 1, 2, 3})
#elif LANE_COUNT == 8
#define LANE_INDEX ((lane_bits){0, 1, 2, 3, 4, 5, 6, 7})
#else
#define LANE_INDEX ((lane_bits){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
#endif

/* Each place gets the real that `from` names there, counting through a and then b. Below 512 bits
 * that must come to a constant, for which the compiler picks the instruction. */
LANE_INLINE lane lane_permute(lane a, lane b, lane_bits from)
{
#if LANE_BITS == 512 && (defined(__clang__) || defined(SWV_PORTABLE_512))
    return SIMD(permutex2var)(a, (lane_integers)from, b);
#elif defined(__clang__)
    lane result = a;
    LANE_UNROLL
    for (int i = 0; i < LANE_COUNT; i++)
        result[i] = from[i] < LANE_COUNT ? a[from[i] % LANE_COUNT] : b[from[i] % LANE_COUNT];
    return result;
#else
    return __builtin_shuffle(a, b, from);
#endif
}

/* b where the constant `takes_b` has all ones, else a. */
LANE_INLINE lane lane_blend(lane a, lane b, lane_bits takes_b)
{
    return lane_permute(a, b, LANE_INDEX + (takes_b & LANE_COUNT));
}

/* Every other run of `length` reals, of a and then of b. */
LANE_INLINE lane alternate_runs(lane a, lane b, int length, int odd)
{
    const real_bits size = (real_bits)length;
    return lane_permute(a, b, LANE_INDEX / size * size + LANE_INDEX + (real_bits)odd * size);
}

/* Where a register has one, two or four runs of `length` reals: run number `which` of each of as
 * many lanes, which lie `step` apart. */
LANE_INLINE lane lane_runs(const lane *lanes, int step, int length, int which)
{
    if (length == LANE_COUNT)
        return lanes[0];
    const lane low = alternate_runs(lanes[0], lanes[step], length, which % 2);
    if (2 * length == LANE_COUNT)
        return low;
    const lane high = alternate_runs(lanes[2 * step], lanes[3 * step], length, which % 2);
    return alternate_runs(low, high, length, which / 2);
}

/* In each chunk, (a[i], a[j], b[k], b[l]). Float only. */
#define LANE_SHUFFLE(a, i, j, b, k, l) SIMD(shuffle)(a, b, (i) | (j) << 2 | (k) << 4 | (l) << 6)

/* Transposes the CHUNK x CHUNK block in each chunk. */
LANE_INLINE void lane_transpose(lane out[CHUNK], const lane in[CHUNK])
{
    const lane low = SIMD(unpacklo)(in[0], in[1]);
    const lane high = SIMD(unpackhi)(in[0], in[1]);
#if CHUNK == 4
    const lane next_low = SIMD(unpacklo)(in[2], in[3]);
    const lane next_high = SIMD(unpackhi)(in[2], in[3]);
    out[0] = LANE_SHUFFLE(low, 0, 1, next_low, 0, 1);
    out[1] = LANE_SHUFFLE(low, 2, 3, next_low, 2, 3);
    out[2] = LANE_SHUFFLE(high, 0, 1, next_high, 0, 1);
    out[3] = LANE_SHUFFLE(high, 2, 3, next_high, 2, 3);
#else
    out[0] = low;
    out[1] = high;
#endif
}

/* LANE_COUNT reals as they lie in memory. */
LANE_INLINE lane lane_load(const real *from)
{
    return SIMD(loadu)(from);
}

LANE_INLINE void lane_store(real *to, lane a)
{
    SIMD(storeu)(to, a);
}

LANE_INLINE chunk chunk_load(const real *from)
{
    return *(const loose_chunk *)from;
}

LANE_INLINE void chunk_store(real *to, chunk c)
{
    *(loose_chunk *)to = c;
}

/* The instructions want their places as literals. */
LANE_INLINE lane lane_join(const chunk chunks[LANE_CHUNKS])
{
#if LANE_BITS == 512
    const lane low = CHUNK_INSERT(CHUNK_WIDEN(chunks[0]), chunks[1], 1);
    return CHUNK_INSERT(CHUNK_INSERT(low, chunks[2], 2), chunks[3], 3);
#elif LANE_BITS == 256
    return SIMD(insertf128)(
        REAL_PICK(simde_mm256_castps128_ps256, simde_mm256_castpd128_pd256)(chunks[0]), chunks[1],
        1);
#else
    return chunks[0];
#endif
}

/* The chunk at `from` in each chunk of a lane. */
LANE_INLINE lane chunk_repeat(const real *from)
{
#if LANE_BITS == 512
    return CHUNK_REPEAT(chunk_load(from));
#elif LANE_BITS == 256
    return REAL_PICK(simde_mm256_broadcast_ps, simde_mm256_broadcast_pd)((const void *)from);
#else
    return lane_load(from);
#endif
}

/* Real k of each chunk, spread over that chunk. */
LANE_INLINE lane spread_in_chunks(lane a, size_t k)
{
#if CHUNK == 4 && defined(__SSE2__) && !defined(__AVX__)
    /* Only the shuffle of integers leaves its operand as it is. */
    return (lane)(k == 0   ? simde_mm_shuffle_epi32((simde__m128i)a, 0x00)
                  : k == 1 ? simde_mm_shuffle_epi32((simde__m128i)a, 0x55)
                  : k == 2 ? simde_mm_shuffle_epi32((simde__m128i)a, 0xaa)
                           : simde_mm_shuffle_epi32((simde__m128i)a, 0xff));
#elif defined(__SSE2__) && !defined(__AVX__)
    return (lane)(k == 0 ? simde_mm_shuffle_epi32((simde__m128i)a, 0x44)
                         : simde_mm_shuffle_epi32((simde__m128i)a, 0xee));
#else
    return lane_permute(a, a, LANE_INDEX / CHUNK * CHUNK + (real_bits)k);
#endif
}

LANE_INLINE chunk lane_chunk(lane a, int place)
{
#if LANE_BITS == 512
    return place == 0   ? CHUNK_EXTRACT(a, 0)
           : place == 1 ? CHUNK_EXTRACT(a, 1)
           : place == 2 ? CHUNK_EXTRACT(a, 2)
                        : CHUNK_EXTRACT(a, 3);
#elif LANE_BITS == 256
    return place == 0 ? REAL_PICK(simde_mm256_castps256_ps128, simde_mm256_castpd256_pd128)(a)
                      : SIMD(extractf128)(a, 1);
#else
    (void)place;
    return a;
#endif
}

#if defined(SWV_X86_64) && CHUNK == 4
/* From two registers that hold two floats each. Left to itself, GCC joins them through memory. */
LANE_INLINE chunk chunk_of_pairs(double first, double second)
{
    simde__m128d low = simde_mm_set_sd(first), high = simde_mm_set_sd(second);
    __asm__("" : "+x"(low), "+x"(high));
    return (chunk)simde_mm_unpacklo_pd(low, high);
}
#endif

#endif
