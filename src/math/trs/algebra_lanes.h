/* Products, inverses and blends of TRS. */
#ifndef SWIVEL_MATH_TRS_ALGEBRA_LANES_H
#define SWIVEL_MATH_TRS_ALGEBRA_LANES_H

#include "math/trs/rigid_lanes.h"
#include "math/trs/trs_lanes.h"

/* Up to the rounding that a decomposition leaves. Only such a scale commutes with every rotation.
 */
LANE_INLINE lane_mask scale_is_uniform(lane_vec3 s)
{
    return lane_abs(s.y - s.x) + lane_abs(s.z - s.x) <= lane_abs(s.x) * (4 * REAL_EPSILON);
}

/* a * b part by part. The translation is always right, and the rest if a's scale is uniform. */
LANE_INLINE lane_trs trs_mul_parts(lane_trs a, lane_trs b)
{
    const lane_rigid product =
        rigid_mul((lane_rigid){a.translation, a.rotation},
                  (lane_rigid){vec3_mul(a.scale, b.translation), b.rotation});
    return (lane_trs){product.position, product.rotation, vec3_mul(a.scale, b.scale)};
}

/* The inverse part by part, right to the same extent. */
LANE_INLINE lane_trs trs_inverse_parts(lane_trs trs)
{
    const lane_rigid back = rigid_inverse((lane_rigid){trs.translation, trs.rotation});
    const lane_vec3 scale = {1 / trs.scale.x, 1 / trs.scale.y, 1 / trs.scale.z};
    return (lane_trs){vec3_mul(back.position, scale), back.rotation, scale};
}

/* `back` is the inverse of a TRS's 3x3 part. Subtracting first keeps the digits of a point near an
 * object that is far from the origin. */
LANE_INLINE lane_vec3 untransform_point(lane_mat3 back, lane_vec3 origin, lane_vec3 point)
{
    return mat3_transform(back, vec3_sub(point, origin));
}

LANE_INLINE lane_trs trs_interpolate(lane_trs a, lane_trs b, lane t)
{
    return (lane_trs){vec3_lerp(a.translation, b.translation, t),
                      quat_slerp(a.rotation, b.rotation, t), vec3_lerp(a.scale, b.scale, t)};
}

#endif
