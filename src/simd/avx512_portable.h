/* What avx512.h has, real by real, so that a CPU without AVX-512 can test the 512-bit lanes. */
#ifndef SWIVEL_SIMD_AVX512_PORTABLE_H
#define SWIVEL_SIMD_AVX512_PORTABLE_H

typedef real lane __attribute__((vector_size(64)));
typedef real_bits lane_integers __attribute__((vector_size(64)));
typedef real portable_chunk __attribute__((vector_size(16)));
typedef real portable_column __attribute__((vector_size(4 * sizeof(real))));

enum { PER_CHUNK = 16 / sizeof(real) };

#define SIMD(op) portable_##op
#define LANE_SIGNS(a) portable_signs((lane_integers)(a))
#define LANE_BITS_ABOVE(a, b) LANE_SIGNS((a) > (b))
#define LANE_HOLD(a) (void)(a)
#define CHUNK_WIDEN(c) portable_insert((lane){0}, c, 0)
#define CHUNK_INSERT portable_insert
#define CHUNK_EXTRACT portable_extract
#define CHUNK_REPEAT portable_repeat_chunk
#define COLUMN_REPEAT portable_repeat
#define lane_look_up(a, from) portable_permutex2var(a, (from) % LANE_COUNT, a)

#define PORTABLE static __attribute__((noinline, unused))

/* Defines a function that gives `value` in each place i. */
#define EACH_PLACE(name, parameters, value)                                                        \
    PORTABLE lane name parameters                                                                  \
    {                                                                                              \
        lane result = {0};                                                                         \
        for (unsigned i = 0; i < LANE_COUNT; i++)                                                  \
            result[i] = value;                                                                     \
        return result;                                                                             \
    }

#define IN_CHUNK(a, place) (a)[i - i % PER_CHUNK + (place)]

EACH_PLACE(portable_set1, (real value), value)
EACH_PLACE(portable_loadu, (const real *from), from[i])
EACH_PLACE(lane_load_some, (const real *from, unsigned places), places >> i & 1 ? from[i] : 0)
EACH_PLACE(lane_load_halves, (const real *low, const real *high),
           (i < LANE_COUNT / 2 ? low : high)[i % (LANE_COUNT / 2)])
EACH_PLACE(portable_fmadd, (lane a, lane b, lane c), REAL_MATH(fma)(a[i], b[i], c[i]))
EACH_PLACE(portable_fnmadd, (lane a, lane b, lane c), REAL_MATH(fma)(-a[i], b[i], c[i]))
EACH_PLACE(portable_sqrt, (lane a), REAL_MATH(sqrt)(a[i]))
EACH_PLACE(portable_min, (lane a, lane b), a[i] < b[i] ? a[i] : b[i])
EACH_PLACE(portable_max, (lane a, lane b), a[i] > b[i] ? a[i] : b[i])
EACH_PLACE(portable_unpacklo, (lane a, lane b), IN_CHUNK(i % 2 ? b : a, i % PER_CHUNK / 2))
EACH_PLACE(portable_unpackhi, (lane a, lane b),
           IN_CHUNK(i % 2 ? b : a, (i % PER_CHUNK + PER_CHUNK) / 2))
EACH_PLACE(portable_shuffle, (lane a, lane b, unsigned places),
           IN_CHUNK(i % 4 < 2 ? a : b, places >> i % 4 * 2 & 3))
EACH_PLACE(portable_permutex2var, (lane a, lane_integers from, lane b),
           (from[i] & LANE_COUNT ? b : a)[from[i] % LANE_COUNT])
EACH_PLACE(portable_insert, (lane a, portable_chunk c, unsigned place),
           i / PER_CHUNK == place ? c[i % PER_CHUNK] : a[i])
EACH_PLACE(portable_repeat_chunk, (portable_chunk c), c[i % PER_CHUNK])
EACH_PLACE(portable_repeat, (portable_column c), c[i % 4])

PORTABLE portable_chunk portable_extract(lane a, unsigned place)
{
    portable_chunk c;
    memcpy(&c, (const real *)&a + place * PER_CHUNK, sizeof c);
    return c;
}

PORTABLE void lane_store_some(real *to, unsigned places, lane a)
{
    for (unsigned i = 0; i < LANE_COUNT; i++) {
        if (places >> i & 1)
            to[i] = a[i];
    }
}

PORTABLE void lane_store_halves(real *low, real *high, lane a)
{
    memcpy(high, (const real *)&a + LANE_COUNT / 2, sizeof a / 2);
    memcpy(low, &a, sizeof a / 2);
}

#define portable_storeu(to, a) lane_store_some(to, ~0U, a)

PORTABLE unsigned portable_signs(lane_integers a)
{
    unsigned signs = 0;
    for (unsigned i = 0; i < LANE_COUNT; i++)
        signs |= (unsigned)(a[i] >> (SWV_REAL_BITS - 1)) << i;
    return signs;
}

#endif
