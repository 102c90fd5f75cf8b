/* Between LANE_COUNT structs of reals, anywhere in memory, and one lane for each of their fields.
 *
 * Data moves in chunks of 128 bits, which are transposed where they stand: a register's first chunk
 * holds the first CHUNK items, and so on. No access reaches outside a struct. */
#ifndef SWIVEL_SIMD_LANE_TRANSPOSE_H
#define SWIVEL_SIMD_LANE_TRANSPOSE_H

#include "simd/lane_shuffle.h"

/* The address of each item's first field. */
typedef struct {
    real *item[LANE_COUNT];
} lane_items;

/* The chunks that start at field `first` of items k, CHUNK + k and so on. */
LANE_INLINE lane row_load(const lane_items *items, int k, int first)
{
    chunk chunks[LANE_CHUNKS];
    LANE_UNROLL
    for (int i = 0; i < LANE_CHUNKS; i++)
        chunks[i] = chunk_load(items->item[i * CHUNK + k] + first);
    return lane_join(chunks);
}

LANE_INLINE void row_store(const lane_items *items, int k, int first, lane row)
{
    LANE_UNROLL
    for (int i = 0; i < LANE_CHUNKS; i++)
        chunk_store(items->item[i * CHUNK + k] + first, lane_chunk(row, i));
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
    chunk chunks[LANE_CHUNKS];
    LANE_UNROLL
    for (int i = 0; i < LANE_CHUNKS; i++) {
        real *const *at = items->item + i * CHUNK;
#if CHUNK == 4
        chunks[i] = (chunk){at[0][field], at[1][field], at[2][field], at[3][field]};
#else
        chunks[i] = (chunk){at[0][field], at[1][field]};
#endif
    }
    fields[field] = lane_join(chunks);
}

LANE_INLINE void scatter_field(const lane_items *items, const lane *fields, int field)
{
    LANE_UNROLL
    for (int k = 0; k < LANE_COUNT; k++)
        items->item[k][field] = fields[field][k];
}

#if CHUNK == 4
/* Two floats travel as one double, which fills half a chunk in one instruction. */
typedef double chunk_halves __attribute__((vector_size(sizeof(chunk))));

LANE_INLINE chunk pairs_load(const lane_items *items, int k, int first)
{
    double low, high;
    memcpy(&low, items->item[k] + first, sizeof low);
    memcpy(&high, items->item[k + 1] + first, sizeof high);
    return (chunk)(chunk_halves){low, high};
}

LANE_INLINE void pairs_store(const lane_items *items, int k, int first, chunk pairs)
{
    const double low = ((chunk_halves)pairs)[0];
    const double high = ((chunk_halves)pairs)[1];
    memcpy(items->item[k] + first, &low, sizeof low);
    memcpy(items->item[k + 1] + first, &high, sizeof high);
}

LANE_INLINE void gather_pair(lane *fields, const lane_items *items, int first)
{
    chunk low[LANE_CHUNKS], high[LANE_CHUNKS];
    LANE_UNROLL
    for (int i = 0; i < LANE_CHUNKS; i++) {
        low[i] = pairs_load(items, 4 * i, first);
        high[i] = pairs_load(items, 4 * i + 2, first);
    }
    const lane a = lane_join(low), b = lane_join(high);
    fields[first] = LANE_SHUFFLE(a, 0, 2, b, 0, 2);
    fields[first + 1] = LANE_SHUFFLE(a, 1, 3, b, 1, 3);
}

LANE_INLINE void scatter_pair(const lane_items *items, const lane *fields, int first)
{
    const lane a = SIMD(unpacklo)(fields[first], fields[first + 1]);
    const lane b = SIMD(unpackhi)(fields[first], fields[first + 1]);
    LANE_UNROLL
    for (int i = 0; i < LANE_CHUNKS; i++) {
        pairs_store(items, 4 * i, first, lane_chunk(a, i));
        pairs_store(items, 4 * i + 2, first, lane_chunk(b, i));
    }
}

#if SWV_LANE_BITS >= 256
/* A mask keeps each load within its three floats. */
LANE_INLINE void gather_triple(lane *fields, const lane_items *items)
{
    lane rows[CHUNK], columns[CHUNK];
    LANE_UNROLL
    for (int k = 0; k < CHUNK; k++) {
        chunk chunks[LANE_CHUNKS];
        LANE_UNROLL
        for (int i = 0; i < LANE_CHUNKS; i++)
            chunks[i] = simde_mm_maskload_ps(items->item[i * CHUNK + k],
                                             simde_mm_setr_epi32(-1, -1, -1, 0));
        rows[k] = lane_join(chunks);
    }
    lane_transpose(columns, rows);
    LANE_UNROLL
    for (int i = 0; i < 3; i++)
        fields[i] = columns[i];
}
#endif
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
#if CHUNK == 4 && SWV_LANE_BITS >= 256
    } else if (count == 3) {
        gather_triple(fields, items);
#endif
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
        if (count % CHUNK == 1 && LANE_CHUNKS == 1)
            scatter_field(items, fields, count - 1);
        else if (count % CHUNK != 0)
            scatter_chunk(items, fields, count - CHUNK);
    }
}

#endif
