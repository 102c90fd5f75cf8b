/* Angular velocity, and limits on turning. */
#ifndef SWIVEL_MATH_QUAT_SPIN_LANES_H
#define SWIVEL_MATH_QUAT_SPIN_LANES_H

#include <swivel/spin.h>

#include "math/quat/direction_lanes.h"
#include "math/quat/measure_lanes.h"
#include "math/quat/rotation_lanes.h"
#include "math/quat/slerp_lanes.h"

typedef SWV_P(swv_swing_twist_limit) limit_r;

#if LANE_COUNT == 1
typedef limit_r lane_limit;
#else
typedef struct {
    lane_vec3 axis;
    lane max_swing, min_twist, max_twist;
} lane_limit;

LANE_LOAD_AND_STORE(limit, lane_limit, limit_r)
#endif

LANE_INLINE lane_vec3 velocity_of(lane_half_turn step, real time)
{
    return vec3_scale(to_rotation_vector(step), lane_splat(time == 0 ? 0 : 1 / time));
}

LANE_INLINE lane_quat quat_integrate(lane_quat q, lane_vec3 velocity, real time)
{
    const lane_quat turn = quat_from_rotation_vector(vec3_scale(velocity, lane_splat(time)));
    return quat_ensure_unit(quat_mul(turn, quat_ensure_unit(q)));
}

LANE_INLINE lane_quat quat_rotate_towards(lane_quat from, lane_quat to, lane max_angle)
{
    const lane angle = quat_angle_between(from, to);
    max_angle = lane_greatest(lane_splat(0), max_angle);
    return quat_slerp(from, to, lane_select(angle <= max_angle, lane_splat(1), max_angle / angle));
}

/* The angle by which a twist passes the nearer end of its range, with a sign, or else 0. A range
 * without an end gives NaN on the way, which compares as within it. */
LANE_INLINE lane twist_excess(lane_quat twist, lane_limit limit)
{
    const lane angle = 2 * lane_atan2(vec3_dot(quat_vector(twist), vec3_normalize(limit.axis)),
                                      twist.w, IN_RADIANS);
    const lane middle = (limit.min_twist + limit.max_twist) / 2;
    const lane turns = nearest_quarters(angle - middle, 1 / (2 * REAL_PI)).count;
    const lane nearest = lane_nmadd(turns, lane_splat(2 * REAL_PI), angle);
    return lane_select(nearest > limit.max_twist, nearest - limit.max_twist,
                       lane_keep(nearest < limit.min_twist, nearest - limit.min_twist));
}

LANE_INLINE lane_quat quat_limit(lane_quat q, lane_limit limit)
{
    q = quat_ensure_unit(q);
    const lane_swing_twist parts = quat_swing_twist(q, limit.axis);
    const lane excess = twist_excess(parts.twist, limit);
    const lane_quat twist = quat_mul(parts.twist, quat_from_axis_angle(limit.axis, -excess));

    const lane_heading lean = heading_of(quat_vector(parts.swing));
    const lane_sincos most = sincos_in_range(
        lane_least(lane_greatest(limit.max_swing, lane_splat(0)), lane_splat(REAL_PI)) / 2);
    const lane_mask leans_too_far =
        lane_both(lean.length * most.cos > parts.swing.w * most.sin, limit.max_swing < REAL_PI);
    const lane_quat swing =
        quat_select(leans_too_far, quat_from_half_angle(lean.direction, most), parts.swing);
    return quat_select(lane_either(leans_too_far, excess != 0), quat_mul(swing, twist), q);
}

#endif
