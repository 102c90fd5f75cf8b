/* The AVX-512 instructions that lanes use, since SIMDe lacks some. avx512_portable.h has the same
 * names. Include lane.h, not this. */
#ifndef SWIVEL_SIMD_AVX512_H
#define SWIVEL_SIMD_AVX512_H

#include <immintrin.h>

typedef REAL_PICK(__m512, __m512d) lane;
typedef __m512i lane_integers;
typedef REAL_PICK(__mmask16, __mmask8) lane_places;

#define SIMD(op) REAL_PICK(_mm512_##op##_ps, _mm512_##op##_pd)
#define LANE_SIGNS(a) REAL_PICK(_mm512_movepi32_mask, _mm512_movepi64_mask)((lane_integers)(a))
#define LANE_BITS_ABOVE(a, b)                                                                      \
    REAL_PICK(_mm512_cmpgt_epu32_mask, _mm512_cmpgt_epu64_mask)                                    \
    ((lane_integers)(a), (lane_integers)(b))
#define CHUNK_WIDEN REAL_PICK(_mm512_castps128_ps512, _mm512_castpd128_pd512)
#define CHUNK_REPEAT REAL_PICK(_mm512_broadcast_f32x4, _mm512_broadcast_f64x2)
#define COLUMN_REPEAT _mm512_broadcast_f64x4
#if SWV_REAL_BITS == 32
#define CHUNK_INSERT _mm512_insertf32x4
#define CHUNK_EXTRACT _mm512_extractf32x4_ps
#else
#define CHUNK_INSERT _mm512_insertf64x2
#define CHUNK_EXTRACT _mm512_extractf64x2_pd
#endif

/* Compilers would load it again for each use. */
#define LANE_HOLD(a) __asm__("" : "+v"(a))

/* These touch only the reals that have a bit in `places`. The others load as 0. */
#define lane_load_some(from, places) SIMD(maskz_loadu)((lane_places)(places), from)
#define lane_store_some(to, places, a) SIMD(mask_storeu)(to, (lane_places)(places), a)

#if SWV_REAL_BITS == 32
LANE_INLINE lane lane_load_halves(const real *low, const real *high)
{
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(low)), _mm256_loadu_ps(high),
                              1);
}

/* The low half is stored last. */
LANE_INLINE void lane_store_halves(real *low, real *high, lane a)
{
    _mm256_storeu_ps(high, _mm512_extractf32x8_ps(a, 1));
    _mm256_storeu_ps(low, _mm512_castps512_ps256(a));
}
#endif

/* Each place gets the real of `a` that `from` names there, at run time. */
#define lane_look_up(a, from) SIMD(permutexvar)((lane_integers)(from), a)

#endif
