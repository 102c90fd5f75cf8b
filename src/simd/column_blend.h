/* Weighted sums of columns that stay in registers from the weight to the store. */
#ifndef SWIVEL_SIMD_COLUMN_BLEND_H
#define SWIVEL_SIMD_COLUMN_BLEND_H

#include "simd/column.h"

typedef real_bits column_part_bits __attribute__((vector_size(sizeof(column_part))));

/* The dot product in every place, summed in the same order on every target. */
LANE_INLINE column_part column_dot_spread(column a, column b)
{
#if LANE_COUNT == 2
    const column_part low = a.part[0] * b.part[0], high = a.part[1] * b.part[1];
    return (low + (column_part){low[1], low[0]}) + (high + (column_part){high[1], high[0]});
#else
    const column_part terms = a.part[0] * b.part[0];
    const column_part pairs = terms + (column_part){terms[1], terms[0], terms[3], terms[2]};
    return pairs + (column_part){pairs[2], pairs[3], pairs[0], pairs[1]};
#endif
}

/* The weight in every place, negated if c points away from the pivot. */
LANE_INLINE column_part column_side(column c, column pivot, real weight)
{
    const column_part_bits away = (column_part_bits)(column_dot_spread(c, pivot) < 0);
    return (column_part)((column_part_bits)COLUMN_SPLAT(weight) ^ (away & REAL_SIGN_BIT));
}

#endif
