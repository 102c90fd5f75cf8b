/* Four reals of one item, such as a matrix column, for work that goes item by item. */
#ifndef SWIVEL_SIMD_COLUMN_H
#define SWIVEL_SIMD_COLUMN_H

#include "simd/lane.h"

/* A column is one register, or two where a register holds only two reals. */
#if LANE_COUNT > 4
typedef REAL_PICK(simde__m128, simde__m256d) column_part;
#define COLUMN_SPLAT REAL_PICK(simde_mm_set1_ps, simde_mm256_set1_pd)
#define COLUMN_MADD REAL_PICK(simde_mm_fmadd_ps, simde_mm256_fmadd_pd)
#else
typedef lane column_part;
#define COLUMN_SPLAT lane_splat
#define COLUMN_MADD lane_madd
#endif

enum { COLUMN_PART_SIZE = LANE_COUNT < 4 ? LANE_COUNT : 4, COLUMN_PARTS = 4 / COLUMN_PART_SIZE };

#if LANE_COUNT == 1
typedef real loose_part;
#else
typedef LOOSE_REALS(COLUMN_PART_SIZE) loose_part;
#endif

typedef struct {
    column_part part[COLUMN_PARTS];
} column;

LANE_INLINE column column_load(const real *from)
{
    column c;
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++)
        c.part[i] = ((const loose_part *)from)[i];
    return c;
}

LANE_INLINE void column_store(real *to, column c)
{
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++)
        ((loose_part *)to)[i] = c.part[i];
}

#if LANE_COUNT > 1
LANE_INLINE real column_entry(column c, int row)
{
    return c.part[row / COLUMN_PART_SIZE][row % COLUMN_PART_SIZE];
}

/* Only the first three rows. */
LANE_INLINE void column_store_xyz(real *to, column c)
{
    const real xy[2] = {c.part[0][0], c.part[0][1]};
    memcpy(to, xy, sizeof xy);
    to[2] = column_entry(c, 2);
}
#endif

/* For a factor that is in every place already. */
LANE_INLINE column column_scale_spread(column c, column_part factor)
{
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++)
        c.part[i] *= factor;
    return c;
}

LANE_INLINE column column_scale(column c, real factor)
{
    return column_scale_spread(c, COLUMN_SPLAT(factor));
}

LANE_INLINE column column_mul(column a, column b)
{
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++)
        a.part[i] *= b.part[i];
    return a;
}

/* c * factor + sum. */
LANE_INLINE column column_madd_spread(column c, column_part factor, column sum)
{
    LANE_UNROLL
    for (int i = 0; i < COLUMN_PARTS; i++)
        sum.part[i] = COLUMN_MADD(c.part[i], factor, sum.part[i]);
    return sum;
}

LANE_INLINE column column_madd(column c, real factor, column sum)
{
    return column_madd_spread(c, COLUMN_SPLAT(factor), sum);
}

#if LANE_COUNT > 1
/* c with `last` in its fourth row. */
LANE_INLINE column column_with_last(column c, real last)
{
#if SWV_LANE_BITS >= 256
    c.part[0] =
        REAL_PICK(simde_mm_blend_ps, simde_mm256_blend_pd)(c.part[0], COLUMN_SPLAT(last), 8);
#elif LANE_COUNT == 2
    c.part[1] = (lane){c.part[1][0], last};
#else
    const lane_bits fourth = {0, 0, 0, ~(real_bits)0};
    c.part[0] = (lane)(((lane_bits)c.part[0] & ~fourth) | ((lane_bits)lane_splat(last) & fourth));
#endif
    return c;
}
#endif

#endif
