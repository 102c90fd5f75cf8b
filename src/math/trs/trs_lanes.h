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

/* Whether it asks for negative scales of a matrix that does not mirror: it names two axes. */
LANE_INLINE bool hint_turns(swv_mirror hint)
{
    const unsigned x = SWV_MIRROR_X, y = SWV_MIRROR_Y, z = SWV_MIRROR_Z;
    const unsigned pairs = 1U << (x | y) | 1U << (x | z) | 1U << (y | z);
    return pairs >> ((unsigned)hint & (x | y | z)) & 1;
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

LANE_INLINE lane_vec3 axis_of(lane_vec3 v, lane *length)
{
    *length = lane_sqrt(vec3_dot(v, v));
    return vec3_scale(v, 1 / *length);
}

LANE_INLINE lane_axes axes_of(lane_mat3 m)
{
    lane_vec3 length;
    const lane_mat3 unit = {axis_of(m.x, &length.x), axis_of(m.y, &length.y),
                            axis_of(m.z, &length.z)};
    return (lane_axes){unit, length};
}

/* Nearly all matrices have perpendicular columns of ordinary length. This marks the others. */
LANE_INLINE lane_mask axes_are_irregular(lane_axes axes)
{
    const lane_mat3 unit = axes.unit;
    const lane_vec3 length = axes.length;
    const lane_vec3 cosine = {vec3_dot(unit.y, unit.z), vec3_dot(unit.z, unit.x),
                              vec3_dot(unit.x, unit.y)};
    const lane shortest = lane_min(length.x, lane_min(length.y, length.z));
    const lane skew = vec3_dot(cosine, cosine);
    return lane_either(
        lane_either(vec3_dot(length, length) > SQUARE_MAX, shortest * shortest < SQUARE_MIN),
        skew > PERPENDICULAR_COSINE * PERPENDICULAR_COSINE);
}

/* With negative lengths where the matrix mirrors or the hint asks, so that the directions are a
 * rotation. */
LANE_INLINE lane_axes signed_axes(lane_axes axes, swv_mirror hint)
{
    const lane_mask mirrors = mat3_determinant(axes.unit) < 0;
    if (LIKELY(!lane_any(mirrors) && !hint_turns(hint)))
        return axes;
    const lane_vec3 sign = mirror_signs(mirrors, hint);
    return (lane_axes){mat3_scale_columns(axes.unit, sign), vec3_mul(axes.length, sign)};
}

/* The decomposition of a regular matrix. For an irregular one it is meaningless. */
LANE_INLINE lane_trs regular_affine_to_trs(lane_affine a, swv_mirror hint, lane_mask *irregular)
{
    lane_axes axes = axes_of(a.linear);
    *irregular = axes_are_irregular(axes);
    axes = signed_axes(axes, hint);
    return (lane_trs){a.translation, quat_from_mat3(axes.unit), axes.length};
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
