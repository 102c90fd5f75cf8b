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
    *irregular = lane_not((determinant * determinant > box * (LEAST_VOLUME * LEAST_VOLUME)) &
                          (vec3_smallest(square) > LEAST_COLUMN_SQUARE));
    const lane factor = 1 / determinant;
    return mat3_transpose(mat3_scale_columns(cofactors, (lane_vec3){factor, factor, factor}));
}

LANE_INLINE lane_mask vec3_sum_is_finite(lane_vec3 v)
{
    return lane_abs(v.x + v.y + v.z) <= REAL_MAX;
}

/* Completes the inverse of an affine matrix from that of its 3x3 part. */
LANE_INLINE lane_affine affine_undo(lane_mat3 inverse, lane_vec3 translation, lane_mask *irregular)
{
    const lane_vec3 moved = mat3_transform(inverse, translation);
    *irregular |= lane_not(vec3_sum_is_finite(moved));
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
    const lane_vec3 stretch = vec3_sub(mat3_column_squares(m), vec3_splat((vec3_r){1, 1, 1}));
    const lane_vec3 lean = {vec3_dot(m.y, m.z), vec3_dot(m.z, m.x), vec3_dot(m.x, m.y)};
    *irregular = lane_not(vec3_dot(stretch, stretch) + vec3_dot(lean, lean) <=
                          RIGID_TOLERANCE * RIGID_TOLERANCE);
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

/* Judges by the terms of the determinant, since a long translation makes no matrix worse. */
LANE_INLINE lane_mask mat4_is_regular(const lane_mat4 *m, lane determinant)
{
    lane_mat4 size;
    lane sum = lane_splat(0);
    LANE_UNROLL
    for (int i = 0; i < 16; i++)
        size.m[i] = lane_abs(m->m[i]);
    LANE_UNROLL
    for (int i = 0; i < 16; i += 4)
        sum += (size.m[i] + size.m[i + 1]) + (size.m[i + 2] + size.m[i + 3]);
    const lane least =
        lane_madd(mat4_expand(&size, 1), lane_splat(LEAST_VOLUME), lane_splat(LEAST_DETERMINANT));
    return (sum < GREATEST_ENTRY_SUM) & (lane_abs(determinant) > least);
}

/* One row of a 4x4 inverse: the vector perpendicular to the column c and the two behind `minors`.
 */
LANE_INLINE void inverse_row(lane *row, const lane *c, lane_minors minors, lane factor)
{
    row[0] = lane_madd(c[3], minors.yz, lane_nmadd(c[2], minors.yw, c[1] * minors.zw)) * factor;
    row[4] = lane_nmadd(c[3], minors.xz, lane_nmadd(c[0], minors.zw, c[2] * minors.xw)) * factor;
    row[8] = lane_madd(c[3], minors.xy, lane_nmadd(c[1], minors.xw, c[0] * minors.yw)) * factor;
    row[12] = lane_nmadd(c[2], minors.xy, lane_nmadd(c[0], minors.yz, c[1] * minors.xz)) * factor;
}

LANE_INLINE lane_mat4 regular_mat4_inverse(const lane_mat4 *m, lane_mask *irregular)
{
    const lane_minors left = column_minors(m->m, m->m + 4, -1);
    const lane_minors right = column_minors(m->m + 8, m->m + 12, -1);
    const lane determinant = mat4_determinant(m);
    const lane factor = 1 / determinant;
    *irregular = lane_not(mat4_is_regular(m, determinant));
    lane_mat4 inverse;
    inverse_row(inverse.m, m->m + 4, right, factor);
    inverse_row(inverse.m + 1, m->m, right, -factor);
    inverse_row(inverse.m + 2, m->m + 12, left, factor);
    inverse_row(inverse.m + 3, m->m + 8, left, -factor);
    return inverse;
}

#endif
