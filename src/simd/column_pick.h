/* Loads a column with its rows in an order that is known only at run time. */
#ifndef SWIVEL_SIMD_COLUMN_PICK_H
#define SWIVEL_SIMD_COLUMN_PICK_H

#include "simd/column.h"

#if defined(SWV_LANE_BITS) && SWV_LANE_BITS >= 256
#include <simde/x86/avx2.h>

typedef REAL_PICK(simde__m128i, simde__m256i) column_order;

/* The shuffle counts in 32 bits, so a double takes two indices. */
LANE_INLINE column_order column_order_of(int a, int b, int c, int d)
{
    return REAL_PICK(simde_mm_setr_epi32(a, b, c, d),
                     simde_mm256_setr_epi32(2 * a, 2 * a + 1, 2 * b, 2 * b + 1, 2 * c, 2 * c + 1,
                                            2 * d, 2 * d + 1));
}

LANE_INLINE column column_pick(const real *from, column_order order)
{
    const column_part rows = column_load(from).part[0];
#if SWV_REAL_BITS == 32
    return (column){{simde_mm_permutevar_ps(rows, order)}};
#else
    return (column){{(column_part)simde_mm256_permutevar8x32_ps((simde__m256)rows, order)}};
#endif
}
#else
typedef struct {
    size_t row[4];
} column_order;

LANE_INLINE column_order column_order_of(int a, int b, int c, int d)
{
    return (column_order){{(size_t)a, (size_t)b, (size_t)c, (size_t)d}};
}

LANE_INLINE column column_pick(const real *from, column_order order)
{
    const real a = from[order.row[0]], b = from[order.row[1]];
    const real c = from[order.row[2]], d = from[order.row[3]];
#if LANE_COUNT == 4
    return (column){{{a, b, c, d}}};
#elif LANE_COUNT == 2
    return (column){{{a, b}, {c, d}}};
#else
    return (column){{a, b, c, d}};
#endif
}
#endif

#endif
