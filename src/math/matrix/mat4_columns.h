/* The 4x4 product, one matrix at a time with a column to a register. */
#ifndef SWIVEL_MATH_MATRIX_MAT4_COLUMNS_H
#define SWIVEL_MATH_MATRIX_MAT4_COLUMNS_H

#include "simd/column_group.h"

typedef struct {
    column x, y, z, w;
} mat4_columns;

LANE_INLINE mat4_columns columns_load(const mat4_r *m)
{
    return (mat4_columns){column_load(m->m), column_load(m->m + 4), column_load(m->m + 8),
                          column_load(m->m + 12)};
}

LANE_INLINE void columns_store(mat4_r *out, mat4_columns m)
{
    column_store(out->m, m.x);
    column_store(out->m + 4, m.y);
    column_store(out->m + 8, m.z);
    column_store(out->m + 12, m.w);
}

/* m * diag(scale, 1). */
LANE_INLINE mat4_columns columns_scale(mat4_columns m, vec3_r scale)
{
    return (mat4_columns){column_scale(m.x, scale.x), column_scale(m.y, scale.y),
                          column_scale(m.z, scale.z), m.w};
}

/* m * (x, y, z, 0). */
LANE_INLINE column columns_direction(mat4_columns m, real x, real y, real z)
{
    return column_madd(m.z, z, column_madd(m.y, y, column_scale(m.x, x)));
}

/* m * (x, y, z, 1). */
LANE_INLINE column columns_point(mat4_columns m, real x, real y, real z)
{
    return column_madd(m.z, z, column_madd(m.y, y, column_madd(m.x, x, m.w)));
}

/* out = a * b, where out may be a or b.  */
LANE_INLINE void mat4_mul(mat4_r *out, const mat4_r *a, const mat4_r *b)
{
    const column_group x = group_repeat(a->m), y = group_repeat(a->m + 4);
    const column_group z = group_repeat(a->m + 8), w = group_repeat(a->m + 12);
    LANE_UNROLL
    for (int first = 0; first < 4; first += GROUP_COLUMNS) {
        const real *from = b->m + 4 * first;

        column_group sum = group_scale(x, factors_of_row(from, 0));
        sum = group_madd(y, factors_of_row(from, 1), sum);
        sum = group_madd(z, factors_of_row(from, 2), sum);
        group_store(out->m + 4 * first, group_madd(w, factors_of_row(from, 3), sum));
    }
}

#endif
