/* Between TRS and matrices. */
#ifndef SWIVEL_MATH_TRS_TRS_LANES_H
#define SWIVEL_MATH_TRS_TRS_LANES_H

#include <swivel/trs.h>

#include "math/matrix/mat_lanes.h"
#include "math/quat/quat_lanes.h"

LANE_INLINE lane_affine trs_to_affine(lane_trs trs)
{
    return (lane_affine){mat3_scale_columns(quat_to_mat3(trs.rotation), trs.scale),
                         trs.translation};
}

LANE_INLINE bool mirror_is_odd(swv_mirror axes)
{
    return (axes ^ axes >> 1 ^ axes >> 2) & 1;
}

/* The sign of each axis's scale, given whether the matrix mirrors. */
LANE_INLINE lane_vec3 mirror_signs(lane_mask mirrors, swv_mirror hint)
{
    const vec3_r hinted = {hint & SWV_MIRROR_X ? -1 : 1, hint & SWV_MIRROR_Y ? -1 : 1,
                           hint & SWV_MIRROR_Z ? -1 : 1};
    const bool odd = mirror_is_odd(hint);
    return vec3_select(mirrors, vec3_splat(odd ? hinted : (vec3_r){-1, 1, 1}),
                       vec3_splat(odd ? (vec3_r){1, 1, 1} : hinted));
}

/* Columns count as perpendicular up to this cosine. It leaves room for the rounding of many
 * products, and also bounds how far the quick result can be from the polar factor. */
#define PERPENDICULAR_COSINE (16 * REAL_EPSILON)

/* The columns of a matrix, as directions and lengths. Extreme lengths give meaningless ones. */
typedef struct {
    lane_mat3 unit;
    lane_vec3 length;
} lane_axes;

LANE_INLINE lane_axes axes_of(lane_mat3 m)
{
    const lane_vec3 length = {lane_sqrt(vec3_dot(m.x, m.x)), lane_sqrt(vec3_dot(m.y, m.y)),
                              lane_sqrt(vec3_dot(m.z, m.z))};
    return (lane_axes){mat3_scale_columns(m, (lane_vec3){1 / length.x, 1 / length.y, 1 / length.z}),
                       length};
}

/* The decomposition of a matrix with perpendicular columns of ordinary length, as nearly all are.
 * `irregular` marks the others, whose result here is meaningless. */
LANE_INLINE lane_trs regular_axes_to_trs(lane_axes axes, lane_vec3 translation, swv_mirror hint,
                                         lane_mask *irregular)
{
    const lane_mat3 unit = axes.unit;
    const lane_vec3 length = axes.length;
    const lane_vec3 cosine = {vec3_dot(unit.y, unit.z), vec3_dot(unit.z, unit.x),
                              vec3_dot(unit.x, unit.y)};
    const lane shortest = lane_min(length.x, lane_min(length.y, length.z));
    const lane skew = vec3_dot(cosine, cosine);
    *irregular = (shortest * shortest < SQUARE_MIN) | (vec3_dot(length, length) > SQUARE_MAX) |
                 (skew > PERPENDICULAR_COSINE * PERPENDICULAR_COSINE);

    const lane_vec3 sign = mirror_signs(mat3_determinant(unit) < 0, hint);
    return (lane_trs){translation, quat_from_mat3(mat3_scale_columns(unit, sign)),
                      vec3_mul(length, sign)};
}

LANE_INLINE lane_trs regular_affine_to_trs(lane_affine a, swv_mirror hint, lane_mask *irregular)
{
    return regular_axes_to_trs(axes_of(a.linear), a.translation, hint, irregular);
}

/* The decomposition of any matrix, by way of its polar factor. */
trs_r SWV_P(swvi_irregular_affine_to_trs)(const mat4_r *affine, swv_mirror hint);

LANE_INLINE lane mat3_norm(lane_mat3 m)
{
    return vec3_length((lane_vec3){vec3_length(m.x), vec3_length(m.y), vec3_length(m.z)});
}

/* |actual - wanted| / |wanted|, and 0 where wanted is zero. */
LANE_INLINE lane mat3_relative_error(lane_mat3 actual, lane_mat3 wanted)
{
    const lane_mat3 error = {vec3_sub(wanted.x, actual.x), vec3_sub(wanted.y, actual.y),
                             vec3_sub(wanted.z, actual.z)};
    const lane norm = mat3_norm(wanted);
    return lane_keep(norm != 0, mat3_norm(error) / norm);
}

LANE_INLINE lane trs_residual(lane_mat3 m, lane_trs trs)
{
    return mat3_relative_error(trs_to_affine(trs).linear, m);
}

#endif
