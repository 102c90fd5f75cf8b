/* Products, inverses and blends of TRS. */
#ifndef SWIVEL_MATH_TRS_ALGEBRA_LANES_H
#define SWIVEL_MATH_TRS_ALGEBRA_LANES_H

#include "math/quat/slerp_lanes.h"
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
    const lane_quat turn = quat_ensure_unit(a.rotation);
    return (lane_trs){vec3_add(quat_rotate(turn, vec3_mul(a.scale, b.translation)), a.translation),
                      quat_mul(turn, quat_ensure_unit(b.rotation)), vec3_mul(a.scale, b.scale)};
}

/* The inverse part by part, right to the same extent. */
LANE_INLINE lane_trs trs_inverse_parts(lane_trs trs)
{
    const lane_quat back = quat_conjugate(quat_ensure_unit(trs.rotation));
    const lane_vec3 scale = {1 / trs.scale.x, 1 / trs.scale.y, 1 / trs.scale.z};
    const lane_vec3 moved = vec3_mul(quat_rotate(back, trs.translation), scale);
    return (lane_trs){{0 - moved.x, 0 - moved.y, 0 - moved.z}, back, scale};
}

LANE_INLINE lane_trs trs_interpolate(lane_trs a, lane_trs b, lane t)
{
    return (lane_trs){vec3_lerp(a.translation, b.translation, t),
                      quat_slerp(a.rotation, b.rotation, t), vec3_lerp(a.scale, b.scale, t)};
}

#endif
