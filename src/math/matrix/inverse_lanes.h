/* Inverses by cofactors, which are quick, and accurate for matrices of ordinary size that are far
 * from singular. Each formula marks the other items, NaN and infinite ones too, as `irregular`:
 * their results are meaningless, and elimination.h has to take over. */
#ifndef SWIVEL_MATH_MATRIX_INVERSE_LANES_H
#define SWIVEL_MATH_MATRIX_INVERSE_LANES_H

#include "math/matrix/normal_lanes.h"

/* The determinant may cancel down to this share of its terms. */
#define LEAST_VOLUME ((real)1 / 64)

LANE_INLINE lane_mat3 regular_mat3_inverse(lane_mat3 m, lane_mask *irregular)
{
    const lane_mat3 cofactors = mat3_cofactors(m);
    const lane determinant = vec3_dot(cofactors.z, m.z);
    const lane_vec3 square = mat3_column_squares(m);
    /* Overflow makes the box infinite, which fails the comparison. */
    const lane box = square.x * square.y * square.z;
    *irregular = lane_not(lane_both(determinant * determinant > box * (LEAST_VOLUME * LEAST_VOLUME),
                                    vec3_smallest(square) > LEAST_COLUMN_SQUARE));
    const lane factor = 1 / determinant;
    return mat3_transpose(mat3_scale_columns(cofactors, (lane_vec3){factor, factor, factor}));
}

/* Completes the inverse of an affine matrix from that of its 3x3 part. */
LANE_INLINE lane_affine affine_undo(lane_mat3 inverse, lane_vec3 translation, lane_mask *irregular)
{
    const lane_vec3 moved = mat3_transform(inverse, translation);
    *irregular = lane_either(*irregular, lane_not(vec3_sum_is_finite(moved)));
    return (lane_affine){inverse, {0 - moved.x, 0 - moved.y, 0 - moved.z}};
}

LANE_INLINE lane_affine regular_affine_inverse(lane_affine a, lane_mask *irregular)
{
    const lane_mat3 inverse = regular_mat3_inverse(a.linear, irregular);
    return affine_undo(inverse, a.translation, irregular);
}

/* How far the columns of a rigid matrix may be from unit length and right angles. */
#define RIGID_TOLERANCE (64 * REAL_EPSILON)

LANE_INLINE lane_affine regular_rigid_inverse(lane_affine a, lane_mask *irregular)
{
    const lane_mat3 m = a.linear;
    *irregular = lane_not(mat3_is_rigid(m, RIGID_TOLERANCE));
    return affine_undo(mat3_transpose(m), a.translation, irregular);
}

/* The 2x2 minors of two columns of a 4x4 matrix, named after their rows. */
typedef struct {
    lane xy, xz, xw, yz, yw, zw;
} lane_minors;

/* With a sign of -1 the minors, and with +1 the sums of the same products. Not fused, so that equal
 * columns give exact zeros. */
LANE_INLINE lane_minors column_minors(const lane *a, const lane *b, real sign)
{
    return (lane_minors){a[0] * b[1] + sign * (a[1] * b[0]), a[0] * b[2] + sign * (a[2] * b[0]),
                         a[0] * b[3] + sign * (a[3] * b[0]), a[1] * b[2] + sign * (a[2] * b[1]),
                         a[1] * b[3] + sign * (a[3] * b[1]), a[2] * b[3] + sign * (a[3] * b[2])};
}

/* Laplace's expansion by two columns: the determinant for a sign of -1, the permanent for +1. */
LANE_INLINE lane mat4_expand(const lane_mat4 *m, real sign)
{
    const lane_minors a = column_minors(m->m, m->m + 4, sign);
    const lane_minors b = column_minors(m->m + 8, m->m + 12, sign);
    const lane even = lane_madd(a.xy, b.zw, a.zw * b.xy) + lane_madd(a.xw, b.yz, a.yz * b.xw);
    return even + sign * lane_madd(a.xz, b.yw, a.yw * b.xz);
}

LANE_INLINE lane mat4_determinant(const lane_mat4 *m)
{
    return mat4_expand(m, -1);
}

/* Within these limits no product in a 4x4 inverse overflows, or loses bits that matter. */
#define GREATEST_ENTRY_SUM REAL_PICK(0x1p24F, 0x1p200)
#define LEAST_DETERMINANT REAL_PICK(0x1p-48F, 0x1p-400)

/* Whether a determinant keeps enough of `terms`, the sum of its terms' sizes. Judging by those, a
 * long translation makes no matrix worse. */
LANE_INLINE lane_mask determinant_is_regular(lane determinant, lane terms, lane entry_sum)
{
    const lane least = lane_madd(terms, lane_splat(LEAST_VOLUME), lane_splat(LEAST_DETERMINANT));
    return lane_both(lane_abs(determinant) > least, entry_sum < GREATEST_ENTRY_SUM);
}

/* For each column, the summed sizes of its first three entries, and the size of its last. */
typedef struct {
    lane top[4], last[4];
} column_sizes;

LANE_INLINE lane top_size(const lane *column)
{
    return lane_abs(column[0]) + lane_abs(column[1]) + lane_abs(column[2]);
}

LANE_INLINE column_sizes column_sizes_of(const lane_mat4 *m)
{
    column_sizes sizes;
    LANE_UNROLL
    for (int i = 0; i < 4; i++) {
        sizes.top[i] = top_size(m->m + 4 * i);
        sizes.last[i] = lane_abs(m->m[4 * i + 3]);
    }
    return sizes;
}

LANE_INLINE lane entry_sum(column_sizes s)
{
    return ((s.top[0] + s.last[0]) + (s.top[1] + s.last[1])) +
           ((s.top[2] + s.last[2]) + (s.top[3] + s.last[3]));
}

/* Expanding along the last row bounds the terms cheaply, and closely enough for nearly all affine
 * and projective matrices. */
LANE_INLINE lane_mask is_plainly_regular(column_sizes s, lane determinant)
{
    const lane left = lane_madd(s.last[0], s.top[1], s.last[1] * s.top[0]);
    const lane right = lane_madd(s.last[2], s.top[3], s.last[3] * s.top[2]);
    const lane terms = lane_madd(left, s.top[2] * s.top[3], right * (s.top[0] * s.top[1]));
    return determinant_is_regular(determinant, terms, entry_sum(s));
}

/* The second opinion on a matrix that is not plainly regular. */
LANE_INLINE lane_mask mat4_is_regular(const lane_mat4 *m)
{
    lane_mat4 size;
    LANE_UNROLL
    for (int i = 0; i < 16; i++)
        size.m[i] = lane_abs(m->m[i]);
    return determinant_is_regular(mat4_determinant(m), mat4_expand(&size, 1),
                                  entry_sum(column_sizes_of(m)));
}

/* The vector that is perpendicular to the column c and to the two behind `minors`. */
typedef struct {
    lane m[4];
} lane_cofactors;

LANE_INLINE lane_cofactors column_cofactors(const lane *c, lane_minors minors)
{
    return (lane_cofactors){
        {lane_madd(c[3], minors.yz, lane_nmadd(c[2], minors.yw, c[1] * minors.zw)),
         lane_nmadd(c[3], minors.xz, lane_nmadd(c[0], minors.zw, c[2] * minors.xw)),
         lane_madd(c[3], minors.xy, lane_nmadd(c[1], minors.xw, c[0] * minors.yw)),
         lane_nmadd(c[2], minors.xy, lane_nmadd(c[0], minors.yz, c[1] * minors.xz))}};
}

LANE_INLINE void set_inverse_row(lane_mat4 *inverse, int row, lane_cofactors cofactors, lane factor)
{
    LANE_UNROLL
    for (int i = 0; i < 4; i++)
        inverse->m[4 * i + row] = cofactors.m[i] * factor;
}

LANE_INLINE lane_mat4 cofactor_inverse(const lane_mat4 *m, lane *determinant)
{
    const lane *c = m->m;
    const lane_minors right = column_minors(c + 8, c + 12, -1);
    const lane_cofactors first = column_cofactors(c + 4, right);
    *determinant = lane_madd(c[1], first.m[1], c[0] * first.m[0]) +
                   lane_madd(c[3], first.m[3], c[2] * first.m[2]);
    const lane factor = 1 / *determinant;
    lane_mat4 inverse;
    set_inverse_row(&inverse, 0, first, factor);
    set_inverse_row(&inverse, 1, column_cofactors(c, right), -factor);
    const lane_minors left = column_minors(c, c + 4, -1);
    set_inverse_row(&inverse, 2, column_cofactors(c + 12, left), factor);
    set_inverse_row(&inverse, 3, column_cofactors(c + 8, left), -factor);
    return inverse;
}

#endif
