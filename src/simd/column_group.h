/* As many neighbouring columns of one matrix as fill a register: one, two or four. A group is
 * multiplied by factors, one for each of its columns. */
#ifndef SWIVEL_SIMD_COLUMN_GROUP_H
#define SWIVEL_SIMD_COLUMN_GROUP_H

#include "simd/column.h"
#include "simd/lane_shuffle.h"

#define GROUPS_ARE_LANES (SWV_REAL_BITS == 32 || LANE_COUNT > 4)

#if GROUPS_ARE_LANES
enum { GROUP_COLUMNS = LANE_COUNT / 4 };
typedef lane column_group;

/* The column at `from` in each place of a group. */
LANE_INLINE column_group group_repeat(const real *from)
{
#if CHUNK == 4
    return chunk_repeat(from);
#else
    return COLUMN_REPEAT(column_load(from).part[0]);
#endif
}

/* The last group of a matrix, with -0 in all but its last column: adding that changes no bit. */
LANE_INLINE column_group group_last(const mat4_r *m)
{
    return lane_blend(lane_splat(-(real)0), lane_load(m->m + 16 - LANE_COUNT),
                      (lane_bits)(LANE_INDEX + 4 >= LANE_COUNT));
}

#define group_store lane_store
#define group_scale(group, factors) (lane)((group) * (factors))
#define group_madd lane_madd

/* Entry k of each column, spread over that column. */
LANE_INLINE lane spread_in_columns(lane a, size_t k)
{
    if (CHUNK == 4)
        return spread_in_chunks(a, k);
    return lane_permute(a, a, LANE_INDEX / 4 * 4 + (real_bits)k);
}

/* One row of the group of columns at `from`. */
LANE_INLINE lane factors_of_row(const real *from, size_t row)
{
    return spread_in_columns(lane_load(from), row);
}

/* Item k of a lane for each column: `first`, the one `step` lanes further on, and so on. */
LANE_INLINE lane factors_of_item(const lane *first, int step, size_t k)
{
    return spread_in_columns(lane_runs(first, step, 4, (int)k / 4), k % 4);
}
#else
enum { GROUP_COLUMNS = 1 };
typedef column column_group;
#define group_repeat column_load
#define group_last(matrix) column_load((matrix)->m + 12)
#define group_store column_store
#define group_scale column_scale_spread
#define group_madd column_madd_spread

/* With AVX2, a factor is best spread as it is loaded. */
LANE_INLINE lane factors_of_row(const real *from, size_t row)
{
    if (LANE_COUNT == 4)
        return lane_splat(from[row]);
    return spread_in_chunks(lane_load(from + row / 2 * 2), row % 2);
}

#define factors_of_item(first, step, k) lane_splat(((const real *)(first))[k])
#endif

#endif
