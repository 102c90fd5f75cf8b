/* Surface normals through a matrix. */
#ifndef SWIVEL_MATH_MATRIX_NORMAL_LANES_H
#define SWIVEL_MATH_MATRIX_NORMAL_LANES_H

#include "math/matrix/mat_lanes.h"

LANE_INLINE lane vec3_smallest(lane_vec3 v)
{
    return lane_min(v.x, lane_min(v.y, v.z));
}

/* A product of three squares above this does not underflow. */
#define LEAST_COLUMN_SQUARE REAL_PICK(0x1p-36F, 0x1p-300)

LANE_INLINE lane_vec3 mat3_column_squares(lane_mat3 m)
{
    return (lane_vec3){vec3_dot(m.x, m.x), vec3_dot(m.y, m.y), vec3_dot(m.z, m.z)};
}

/* Whether the columns have unit length and right angles. They may still mirror. */
LANE_INLINE lane_mask mat3_is_rigid(lane_mat3 m, real tolerance)
{
    const lane_vec3 stretch = vec3_sub(mat3_column_squares(m), vec3_splat((vec3_r){1, 1, 1}));
    const lane_vec3 lean = {vec3_dot(m.y, m.z), vec3_dot(m.z, m.x), vec3_dot(m.x, m.y)};
    return vec3_dot(stretch, stretch) + vec3_dot(lean, lean) <= tolerance * tolerance;
}

/* The same for columns that do not mirror: z is then the cross product of the others. */
LANE_INLINE lane_mask mat3_is_rotation(lane_mat3 m, real tolerance)
{
    const lane_vec3 plane = {vec3_dot(m.x, m.x) - 1, vec3_dot(m.y, m.y) - 1, vec3_dot(m.x, m.y)};
    const lane_vec3 normal = vec3_cross_add(m.y, m.x, m.z);
    return vec3_dot(plane, plane) + vec3_dot(normal, normal) <= tolerance * tolerance;
}

/* The inverse transpose times the determinant. */
LANE_INLINE lane_mat3 mat3_cofactors(lane_mat3 m)
{
    return (lane_mat3){vec3_cross(m.y, m.z), vec3_cross(m.z, m.x), vec3_cross(m.x, m.y)};
}

/* Zero columns stay zero. */
LANE_INLINE lane_mat3 mat3_unit_columns(lane_mat3 m)
{
    return (lane_mat3){vec3_normalize(m.x), vec3_normalize(m.y), vec3_normalize(m.z)};
}

/* At unit length the columns' determinant can neither vanish nor overflow. */
LANE_INLINE lane_mask mat3_mirrors(lane_mat3 m)
{
    return mat3_determinant(mat3_unit_columns(m)) < 0;
}

/* shortest / length, with 0 / 0 as 1. */
LANE_INLINE lane share_of_length(lane shortest, lane length)
{
    return lane_select(length == shortest, lane_splat(1), shortest / length);
}

/* mat3_normal_matrix by way of unit columns, which keeps every scale in range. */
LANE_INLINE lane_mat3 extreme_normal_matrix(lane_mat3 m)
{
    const lane_mat3 unit = mat3_unit_columns(m);
    const lane_vec3 length = {vec3_length(m.x), vec3_length(m.y), vec3_length(m.z)};
    const lane shortest = vec3_smallest(length);
    const lane_vec3 weight = {share_of_length(shortest, length.x),
                              share_of_length(shortest, length.y),
                              share_of_length(shortest, length.z)};
    const lane sign = lane_negate_if(mat3_determinant(unit) < 0, lane_splat(1));
    return mat3_scale_columns(mat3_cofactors(unit), vec3_scale(weight, sign));
}

/* The cofactors times the sign of the determinant, over the lengths of the two longest columns. */
LANE_INLINE lane_mat3 ordinary_normal_matrix(lane_mat3 m)
{
    const lane_mat3 cofactors = mat3_cofactors(m);
    const lane_vec3 square = mat3_column_squares(m);
    const lane factor =
        lane_negate_if(vec3_dot(cofactors.z, m.z) < 0,
                       lane_sqrt(vec3_smallest(square) / (square.x * square.y * square.z)));
    return mat3_scale_columns(cofactors, (lane_vec3){factor, factor, factor});
}

LANE_INLINE lane_mask columns_are_extreme(lane_mat3 m)
{
    const lane_vec3 square = mat3_column_squares(m);
    return lane_either(square.x + square.y + square.z > 1 / LEAST_COLUMN_SQUARE,
                       vec3_smallest(square) < LEAST_COLUMN_SQUARE);
}

LANE_APART lane_mat3 any_normal_matrix(lane_mat3 m)
{
    const lane_mask extreme = columns_are_extreme(m);
    const lane_mat3 careful = extreme_normal_matrix(m), quick = ordinary_normal_matrix(m);
    return (lane_mat3){vec3_select(extreme, careful.x, quick.x),
                       vec3_select(extreme, careful.y, quick.y),
                       vec3_select(extreme, careful.z, quick.z)};
}

LANE_INLINE lane_mat3 mat3_normal_matrix(lane_mat3 m)
{
    return UNLIKELY(lane_any(columns_are_extreme(m))) ? any_normal_matrix(m)
                                                      : ordinary_normal_matrix(m);
}

LANE_INLINE lane_vec3 normal_transform(lane_mat3 normal_matrix, lane_vec3 normal)
{
    return vec3_normalize(mat3_transform(normal_matrix, normal));
}

/* The same where each normal has a matrix of its own, m times `factor`, with one root instead of
 * two. `irregular` marks the matrices that are flat or far from unit size, whose results are
 * meaningless. */
LANE_INLINE lane_vec3 regular_normal(lane_mat3 m, lane factor, lane_vec3 normal,
                                     lane_mask *irregular)
{
    const lane_mat3 cofactors = mat3_cofactors(m);
    const lane_vec3 turned = mat3_transform(cofactors, normal);
    const lane square = vec3_dot(turned, turned), determinant = vec3_dot(cofactors.z, m.z);
    const lane volume = lane_abs(determinant), least = lane_min(square, volume);
    *irregular = lane_not(lane_both(least > SQUARE_MIN, square + volume < SQUARE_MAX));
    return vec3_scale(turned, lane_flip_by(1 / lane_sqrt(square), determinant * factor));
}

#endif
