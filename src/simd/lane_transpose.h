/* Between LANE_COUNT structs of reals, anywhere in memory, and one lane for each of their fields.
 *
 * Data moves in chunks of 128 bits, which are transposed within the register's halves: item k of
 * the first CHUNK items sits in the low half, and item CHUNK + k in the high one. No access reaches
 * outside a struct. */
#ifndef SWIVEL_SIMD_LANE_TRANSPOSE_H
#define SWIVEL_SIMD_LANE_TRANSPOSE_H

#include "simd/lane.h"

#define CHUNK (128 / SWV_REAL_BITS)

typedef REAL_PICK(simde__m128, simde__m128d) chunk;

/* The address of each item's first field. */
typedef struct {
    real *item[LANE_COUNT];
} lane_items;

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
    chunk c;
    memcpy(&c, from, sizeof c);
    return c;
}

LANE_INLINE void chunk_store(real *to, chunk c)
{
    memcpy(to, &c, sizeof c);
}

/* A 128-bit lane has only the low half. */
#if SWV_LANE_BITS == 256
#define LANE_FROM_CHUNKS(low, high)                                                                \
    SIMD(insertf128)                                                                               \
    (REAL_PICK(simde_mm256_castps128_ps256, simde_mm256_castpd128_pd256)(low), high, 1)
#define LANE_LOW_CHUNK(a) REAL_PICK(simde_mm256_castps256_ps128, simde_mm256_castpd256_pd128)(a)
#define LANE_HIGH_CHUNK(a) SIMD(extractf128)(a, 1)
#else
#define LANE_FROM_CHUNKS(low, high) (low)
#define LANE_LOW_CHUNK(a) (a)
#endif

/* In each half, (a[i], a[j], b[k], b[l]). Float only. */
#define LANE_SHUFFLE(a, i, j, b, k, l) SIMD(shuffle)(a, b, (i) | (j) << 2 | (k) << 4 | (l) << 6)

/* Transposes the CHUNK x CHUNK block in each half. */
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

/* The chunks that start at field `first` of items k and CHUNK + k. */
LANE_INLINE lane row_load(const lane_items *items, int k, int first)
{
    return LANE_FROM_CHUNKS(chunk_load(items->item[k] + first),
                            chunk_load(items->item[CHUNK + k] + first));
}

LANE_INLINE void row_store(const lane_items *items, int k, int first, lane row)
{
    chunk_store(items->item[k] + first, LANE_LOW_CHUNK(row));
#if SWV_LANE_BITS == 256
    chunk_store(items->item[CHUNK + k] + first, LANE_HIGH_CHUNK(row));
#endif
}

LANE_INLINE void gather_chunk(lane *fields, const lane_items *items, int first)
{
    lane rows[CHUNK];
    LANE_UNROLL
    for (int k = 0; k < CHUNK; k++)
        rows[k] = row_load(items, k, first);
    lane_transpose(fields + first, rows);
}

LANE_INLINE void scatter_chunk(const lane_items *items, const lane *fields, int first)
{
    lane rows[CHUNK];
    lane_transpose(rows, fields + first);
    LANE_UNROLL
    for (int k = 0; k < CHUNK; k++)
        row_store(items, k, first, rows[k]);
}

LANE_INLINE void gather_field(lane *fields, const lane_items *items, int field)
{
    real *const *at = items->item;
#if LANE_COUNT == 8
    fields[field] = (lane){at[0][field], at[1][field], at[2][field], at[3][field],
                           at[4][field], at[5][field], at[6][field], at[7][field]};
#elif LANE_COUNT == 4
    fields[field] = (lane){at[0][field], at[1][field], at[2][field], at[3][field]};
#else
    fields[field] = (lane){at[0][field], at[1][field]};
#endif
}

LANE_INLINE void scatter_field(const lane_items *items, const lane *fields, int field)
{
    LANE_UNROLL
    for (int k = 0; k < LANE_COUNT; k++)
        items->item[k][field] = fields[field][k];
}

#if CHUNK == 4
/* Two floats travel as one double, which fills half a chunk in one instruction. */
LANE_INLINE chunk pairs_load(const lane_items *items, int k, int first)
{
    double low, high;
    memcpy(&low, items->item[k] + first, sizeof low);
    memcpy(&high, items->item[k + 1] + first, sizeof high);
    return simde_mm_castpd_ps(simde_mm_set_pd(high, low));
}

LANE_INLINE void pairs_store(const lane_items *items, int k, int first, chunk pairs)
{
    const double low = simde_mm_castps_pd(pairs)[0];
    const double high = simde_mm_castps_pd(pairs)[1];
    memcpy(items->item[k] + first, &low, sizeof low);
    memcpy(items->item[k + 1] + first, &high, sizeof high);
}

LANE_INLINE void gather_pair(lane *fields, const lane_items *items, int first)
{
    const lane a = LANE_FROM_CHUNKS(pairs_load(items, 0, first), pairs_load(items, 4, first));
    const lane b = LANE_FROM_CHUNKS(pairs_load(items, 2, first), pairs_load(items, 6, first));
    fields[first] = LANE_SHUFFLE(a, 0, 2, b, 0, 2);
    fields[first + 1] = LANE_SHUFFLE(a, 1, 3, b, 1, 3);
}

LANE_INLINE void scatter_pair(const lane_items *items, const lane *fields, int first)
{
    const lane a = SIMD(unpacklo)(fields[first], fields[first + 1]);
    const lane b = SIMD(unpackhi)(fields[first], fields[first + 1]);
    pairs_store(items, 0, first, LANE_LOW_CHUNK(a));
    pairs_store(items, 2, first, LANE_LOW_CHUNK(b));
#if SWV_LANE_BITS == 256
    pairs_store(items, 4, first, LANE_HIGH_CHUNK(a));
    pairs_store(items, 6, first, LANE_HIGH_CHUNK(b));
#endif
}
#else
#define gather_pair gather_chunk
#define scatter_pair scatter_chunk
#endif

/* Loads `count` fields, a compile-time constant, from each item. Fields left over after the whole
 * chunks come with one that overlaps the last. Loads of unused fields are optimised away. */
LANE_INLINE void lane_gather(lane *fields, int count, const lane_items *items)
{
    if (count == 1) {
        gather_field(fields, items, 0);
    } else if (count < CHUNK) {
        gather_pair(fields, items, count - 2);
        gather_pair(fields, items, 0);
    } else {
        if (count % CHUNK != 0)
            gather_chunk(fields, items, count - CHUNK);
        LANE_UNROLL
        for (int first = 0; first + CHUNK <= count; first += CHUNK)
            gather_chunk(fields, items, first);
    }
}

LANE_INLINE void lane_scatter(const lane_items *items, const lane *fields, int count)
{
    if (count == 1) {
        scatter_field(items, fields, 0);
    } else if (count < CHUNK) {
        scatter_pair(items, fields, 0);
        if (count == 3)
            scatter_pair(items, fields, 1);
    } else {
        LANE_UNROLL
        for (int first = 0; first + CHUNK <= count; first += CHUNK)
            scatter_chunk(items, fields, first);
        if (count % CHUNK != 0)
            scatter_chunk(items, fields, count - CHUNK);
    }
}

/* Packed triples fill three whole registers. As rows, each half holds the chunks of its own items.
 */
LANE_INLINE void triple_rows_load(lane rows[3], const real *from)
{
    LANE_UNROLL
    for (int i = 0; i < 3; i++)
        rows[i] =
            LANE_FROM_CHUNKS(chunk_load(from + i * CHUNK), chunk_load(from + (3 + i) * CHUNK));
}

LANE_INLINE void triple_rows_store(real *to, lane a, lane b, lane c)
{
#if SWV_LANE_BITS == 256
    lane_store(to, LANE_FROM_CHUNKS(LANE_LOW_CHUNK(a), LANE_LOW_CHUNK(b)));
    lane_store(to + LANE_COUNT, SIMD(blend)(c, a, REAL_PICK(0xf0, 0xc)));
    lane_store(to + 2 * LANE_COUNT, SIMD(permute2f128)(b, c, 0x31));
#else
    chunk_store(to, a);
    chunk_store(to + CHUNK, b);
    chunk_store(to + 2 * CHUNK, c);
#endif
}

LANE_INLINE void gather_packed_triples(lane xyz[3], const real *from)
{
    lane rows[3];
    triple_rows_load(rows, from);
    const lane a = rows[0], b = rows[1], c = rows[2];
#if CHUNK == 4
    const lane xy = LANE_SHUFFLE(b, 2, 3, c, 1, 2);
    const lane yz = LANE_SHUFFLE(a, 1, 2, b, 0, 1);
    xyz[0] = LANE_SHUFFLE(a, 0, 3, xy, 0, 2);
    xyz[1] = LANE_SHUFFLE(yz, 0, 2, xy, 1, 3);
    xyz[2] = LANE_SHUFFLE(yz, 1, 3, c, 0, 3);
#else
    xyz[0] = SIMD(shuffle)(a, b, LANE_COUNT == 4 ? 10 : 2);
    xyz[1] = SIMD(shuffle)(a, c, LANE_COUNT == 4 ? 5 : 1);
    xyz[2] = SIMD(shuffle)(b, c, LANE_COUNT == 4 ? 10 : 2);
#endif
}

LANE_INLINE void scatter_packed_triples(real *to, const lane xyz[3])
{
#if CHUNK == 4
    const lane xy = LANE_SHUFFLE(xyz[0], 0, 2, xyz[1], 0, 2);
    const lane yz = LANE_SHUFFLE(xyz[1], 1, 3, xyz[2], 1, 3);
    const lane zx = LANE_SHUFFLE(xyz[2], 0, 2, xyz[0], 1, 3);
    triple_rows_store(to, LANE_SHUFFLE(xy, 0, 2, zx, 0, 2), LANE_SHUFFLE(yz, 0, 2, xy, 1, 3),
                      LANE_SHUFFLE(zx, 1, 3, yz, 1, 3));
#else
    triple_rows_store(to, SIMD(unpacklo)(xyz[0], xyz[1]),
                      SIMD(shuffle)(xyz[2], xyz[0], LANE_COUNT == 4 ? 10 : 2),
                      SIMD(unpackhi)(xyz[1], xyz[2]));
#endif
}

#endif
