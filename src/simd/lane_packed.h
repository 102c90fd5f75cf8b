/* Between LANE_COUNT structs of reals that follow each other in memory, and one lane for each of
 * their fields. They fill whole registers, which for some sizes is quicker than going by chunks. */
#ifndef SWIVEL_SIMD_LANE_PACKED_H
#define SWIVEL_SIMD_LANE_PACKED_H

#include "simd/lane_transpose.h"

#if LANE_BITS == 512
#include "simd/lane_packed_512.h"
#else
#define LANE_MASKS_TAILS 0

LANE_INLINE bool moves_packed(int count)
{
    return count == 1 || count == 3;
}

/* As rows, each half of a register holds the chunks of its own items. */
LANE_INLINE lane triple_row_load(const real *from, int row)
{
    chunk chunks[LANE_CHUNKS];
    LANE_UNROLL
    for (int i = 0; i < LANE_CHUNKS; i++)
        chunks[i] = chunk_load(from + (3 * i + row) * CHUNK);
    return lane_join(chunks);
}

LANE_INLINE void triple_rows_store(real *to, lane a, lane b, lane c)
{
#if LANE_BITS == 256
    lane_store(to, lane_join((chunk[]){lane_chunk(a, 0), lane_chunk(b, 0)}));
    lane_store(to + LANE_COUNT, SIMD(blend)(c, a, REAL_PICK(0xf0, 0xc)));
    lane_store(to + 2 * LANE_COUNT, SIMD(permute2f128)(b, c, 0x31));
#else
    lane_store(to, a);
    lane_store(to + CHUNK, b);
    lane_store(to + 2 * CHUNK, c);
#endif
}

LANE_INLINE void triples_load(lane xyz[3], const real *from)
{
    const lane a = triple_row_load(from, 0), b = triple_row_load(from, 1);
    const lane c = triple_row_load(from, 2);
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

LANE_INLINE void triples_store(real *to, const lane xyz[3])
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

/* These are for whole steps only. */
LANE_INLINE void registers_load(lane *rows, int count, const real *from, size_t live)
{
    (void)live;
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        rows[i] = lane_load(from + i * LANE_COUNT);
}

LANE_INLINE void registers_store(real *to, size_t live, const lane *rows, int count)
{
    (void)live;
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        lane_store(to + i * LANE_COUNT, rows[i]);
}

LANE_INLINE void packed_load(lane *fields, int count, const real *from, size_t live)
{
    (void)live;
    if (count == 1)
        fields[0] = lane_load(from);
    else
        triples_load(fields, from);
}

LANE_INLINE void packed_store(real *to, size_t live, const lane *fields, int count)
{
    (void)live;
    if (count == 1)
        lane_store(to, fields[0]);
    else
        triples_store(to, fields);
}
#endif

#endif
