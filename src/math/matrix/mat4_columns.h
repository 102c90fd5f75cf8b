/* 4x4 products and transposes, one matrix at a time with a column to a register. */
#ifndef SWIVEL_MATH_MATRIX_MAT4_COLUMNS_H
#define SWIVEL_MATH_MATRIX_MAT4_COLUMNS_H

#include "math/types_lanes.h"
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

/* out may be m. */
LANE_INLINE void mat4_transpose(mat4_r *out, const mat4_r *m)
{
#if LANE_COUNT <= 4
    lane rows[4 / LANE_COUNT][4];
    LANE_UNROLL
    for (size_t first = 0; first < 4; first += LANE_COUNT)
        lane_load_fields(rows[first / LANE_COUNT], 4, m, 4 * sizeof(real),
                         (lane_step){first, LANE_COUNT});
    LANE_UNROLL
    for (int i = 0; i < 16; i += LANE_COUNT)
        lane_store(out->m + i, rows[i % 4 / LANE_COUNT][i / 4]);
#else
    const lane first = lane_load(m->m), last = lane_load(m->m + 16 - LANE_COUNT);
    LANE_UNROLL
    for (real_bits start = 0; start < 16; start += LANE_COUNT) {
        const lane_bits entry = LANE_INDEX + start;
        lane_store(out->m + start, lane_permute(first, last, entry % 4 * 4 + entry / 4));
    }
#endif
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

/* out = a * affine. It skips the terms of the bottom row, so a's last column is added as it is.
 * With 128 bits that comes last, and the sums round as those of mat4_mul do. */
LANE_INLINE void mat4_mul_affine(mat4_r *out, const mat4_r *a, const mat4_r *affine)
{
    const column_group x = group_repeat(a->m), y = group_repeat(a->m + 4);
    const column_group z = group_repeat(a->m + 8), origin = group_last(a);
    LANE_UNROLL
    for (int first = 0; first < 4; first += GROUP_COLUMNS) {
        const real *from = affine->m + 4 * first;
        const bool moves = first + GROUP_COLUMNS == 4;
        column_group sum = moves && LANE_BITS > 128 ? group_madd(x, factors_of_row(from, 0), origin)
                                                    : group_scale(x, factors_of_row(from, 0));
        sum = group_madd(y, factors_of_row(from, 1), sum);
        sum = group_madd(z, factors_of_row(from, 2), sum);
        group_store(out->m + 4 * first,
                    moves && LANE_BITS == 128 ? group_madd(origin, lane_splat(1), sum) : sum);
    }
}

/* mat4_mul where b is nearly always affine. A register of 128 bits holds so little of the product
 * that a look at the bottom row pays. */
LANE_INLINE void mat4_mul_mostly_affine(mat4_r *out, const mat4_r *a, const mat4_r *b)
{
    static const mat4_r affine = {.m[15] = 1};
    real_bits differs = 0;
    LANE_UNROLL
    for (int i = 3; i < 16; i += 4) {
        real_bits entry, wanted;
        memcpy(&entry, &b->m[i], sizeof entry);
        memcpy(&wanted, &affine.m[i], sizeof wanted);
        differs |= entry ^ wanted;
    }
    if (LANE_BITS == 128 && LIKELY(differs == 0))
        mat4_mul_affine(out, a, b);
    else
        mat4_mul(out, a, b);
}

/* out = above * the affine matrix in lane k of `own`. */
LANE_INLINE void times_affine(mat4_r *out, const mat4_r *above, const lane_affine *own, size_t k)
{
    const column_group x = group_repeat(above->m), y = group_repeat(above->m + 4);
    const column_group z = group_repeat(above->m + 8), origin = group_last(above);
    const lane *entries = (const lane *)own;
    LANE_UNROLL
    for (int first = 0; first < 4; first += GROUP_COLUMNS) {
        const lane *rows = entries + 3 * first;
        column_group sum = first + GROUP_COLUMNS == 4
                               ? group_madd(x, factors_of_item(rows, 3, k), origin)
                               : group_scale(x, factors_of_item(rows, 3, k));
        sum = group_madd(y, factors_of_item(rows + 1, 3, k), sum);
        group_store(out->m + 4 * first, group_madd(z, factors_of_item(rows + 2, 3, k), sum));
    }
}

#endif
