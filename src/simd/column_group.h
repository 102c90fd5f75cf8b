/* As many neighbouring columns of one matrix as fill a register: two in eight lanes, else one.
 * A group is multiplied by factors, one for each of its columns. */
#ifndef SWIVEL_SIMD_COLUMN_GROUP_H
#define SWIVEL_SIMD_COLUMN_GROUP_H

#include "simd/column.h"

#if LANE_COUNT == 8
enum { GROUP_COLUMNS = 2, FACTORS_LOAD_FREE = 0 };
typedef lane column_group;
typedef lane group_factors;

/* The column at `from` in each place of a group, or in the last place with zeros before it. The
 * column before `from` must be readable. */
LANE_INLINE column_group group_repeat(const real *from)
{
    return simde_mm256_broadcast_ps((const void *)from);
}

LANE_INLINE column_group group_last(const real *from)
{
    return simde_mm256_blend_ps(lane_splat(0), simde_mm256_loadu_ps(from - 4), 0xf0);
}

LANE_INLINE void group_store(real *to, column_group group)
{
    memcpy(to, &group, sizeof group);
}

LANE_INLINE column_group group_scale(column_group group, group_factors factors)
{
    return group * factors;
}

#define group_madd lane_madd

/* Entry k of each half, spread over that half. The instruction wants k as a literal. */
LANE_INLINE group_factors spread_in_halves(lane a, size_t k)
{
    return k == 0   ? simde_mm256_permute_ps(a, 0x00)
           : k == 1 ? simde_mm256_permute_ps(a, 0x55)
           : k == 2 ? simde_mm256_permute_ps(a, 0xaa)
                    : simde_mm256_permute_ps(a, 0xff);
}

/* One row of the group of columns at `from`. */
LANE_INLINE group_factors factors_of_row(const real *from, size_t row)
{
    return spread_in_halves(simde_mm256_loadu_ps(from), row);
}

/* Item k of a lane for each column: `first`, and the one `step` lanes further on. */
LANE_INLINE group_factors factors_of_item(const lane *first, size_t step, size_t k)
{
    const lane a = first[0], b = first[step];
    return spread_in_halves(k < 4 ? simde_mm256_permute2f128_ps(a, b, 0x20)
                                  : simde_mm256_permute2f128_ps(a, b, 0x31),
                            k % 4);
}
#else
/* With AVX2, a factor is best spread as it is loaded; see keep_in_memory. */
enum { GROUP_COLUMNS = 1, FACTORS_LOAD_FREE = LANE_COUNT * SWV_REAL_BITS == 256 };
typedef column column_group;
#define group_repeat column_load
#define group_last column_load
#define group_store column_store
#define group_scale column_scale
#define group_madd column_madd
#define factors_of_row(from, row) ((from)[row])
#define factors_of_item(first, step, k) (((const real *)(first))[k])
#endif

#endif
