/* Surface normals through a matrix. */
#ifndef SWIVEL_MATH_NORMAL_LANES_H
#define SWIVEL_MATH_NORMAL_LANES_H

#include "math/mat_lanes.h"

LANE_INLINE lane vec3_smallest(lane_vec3 v)
{
    return lane_min(v.x, lane_min(v.y, v.z));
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

/* shortest / length, with 0 / 0 as 1. */
LANE_INLINE lane share_of_length(lane shortest, lane length)
{
    return lane_select(length == shortest, lane_splat(1), shortest / length);
}

/* The cofactors times the sign of the determinant, over the lengths of the two longest columns.
 * Working on unit columns keeps every scale in range. */
LANE_INLINE lane_mat3 mat3_normal_matrix(lane_mat3 m)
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

LANE_INLINE lane_vec3 normal_transform(lane_mat3 normal_matrix, lane_vec3 normal)
{
    return vec3_normalize(mat3_transform(normal_matrix, normal));
}

#endif
