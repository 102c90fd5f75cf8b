/* Shortest arc, look-at and swing-twist. */
#ifndef SWIVEL_MATH_QUAT_DIRECTION_LANES_H
#define SWIVEL_MATH_QUAT_DIRECTION_LANES_H

#include "math/matrix/mat_lanes.h"
#include "math/quat/quat_lanes.h"
#include "math/vector/exact_cross_lanes.h"

/* A half turn, not normalised, about a perpendicular to v. Vectors in the level plane of a Y-up
 * world turn about Y. */
LANE_INLINE lane_quat half_turn_across(lane_vec3 v)
{
    const lane zero = lane_splat(0);
    return quat_select(lane_abs(v.x) > lane_abs(v.z), (lane_quat){-v.y, v.x, zero, zero},
                       (lane_quat){zero, v.z, -v.y, zero});
}

/* The quaternion is (sin, 1 + cos) of the angle, at any scale. Past a right angle that sum would
 * cancel, and sin^2 / (1 - cos) stands in for it. */
LANE_INLINE lane_quat quat_shortest_arc(lane_vec3 from, lane_vec3 to)
{
    from = vec3_near_unit(from);
    to = vec3_near_unit(to);
    const lane_vec3 axis = vec3_exact_cross(from, to);
    const lane cosine = vec3_dot(from, to);
    const lane sine2 = vec3_dot(axis, axis);
    const lane sum = lane_sqrt(lane_madd(cosine, cosine, sine2)) + lane_abs(cosine);
    lane_quat q = {axis.x, axis.y, axis.z, lane_select(cosine < 0, sine2 / sum, sum)};

    const lane_mask no_axis = (sine2 < SQUARE_MIN) & (cosine <= 0);
    if (UNLIKELY(lane_any(no_axis))) {
        const lane_quat identity = quat_splat((quat_r){0, 0, 0, 1});
        q = quat_select(no_axis, quat_select(cosine < 0, half_turn_across(from), identity), q);
    }
    return quat_to_unit(q);
}

/* A line of sight and the direction to its side, neither normalised. */
typedef struct {
    lane_vec3 forward, side;
    lane_mask usable; /* finite, and with an up that is not along the line */
} lane_sight;

/* Vectors count as parallel up to this sine, which rounding alone can give them. */
#define PARALLEL_SINE (2 * REAL_EPSILON)

LANE_INLINE lane_sight sight_along(lane_vec3 forward, lane_vec3 up)
{
    forward = vec3_near_unit(forward);
    up = vec3_near_unit(up);
    const lane_vec3 side = vec3_exact_cross(up, forward);
    const lane least =
        vec3_dot(forward, forward) * vec3_dot(up, up) * (PARALLEL_SINE * PARALLEL_SINE);
    return (lane_sight){forward, side, vec3_dot(side, side) > least};
}

/* The rotation that turns +Z along the line of sight, and +X to its side. */
LANE_INLINE lane_mat3 sight_axes(lane_sight sight)
{
    const lane_vec3 x = vec3_normalize(sight.side);
    const lane_vec3 z = vec3_normalize(sight.forward);
    return (lane_mat3){x, vec3_cross(z, x), z};
}

LANE_INLINE lane_quat quat_look_at(lane_sight world, lane_mat3 local_axes)
{
    return quat_from_mat3(mat3_mul(sight_axes(world), mat3_transpose(local_axes)));
}

typedef struct {
    lane_quat swing, twist;
} lane_swing_twist;

/* The twist is q's projection on the rotations about the axis. Where that is only rounding noise,
 * q is all swing. */
LANE_INLINE lane_swing_twist quat_swing_twist(lane_quat q, lane_vec3 axis)
{
    q = quat_ensure_unit(q);
    axis = vec3_normalize(axis);
    const lane_vec3 along = vec3_scale(axis, vec3_dot(quat_vector(q), axis));
    lane_quat twist = {along.x, along.y, along.z, q.w};
    const lane_mask noise = quat_dot(twist, twist) < REAL_EPSILON * REAL_EPSILON;
    if (UNLIKELY(lane_any(noise)))
        twist =
            quat_select(noise, quat_negate_if(q.w < 0, quat_splat((quat_r){0, 0, 0, 1})), twist);
    twist = quat_to_unit(twist);
    lane_quat swing = quat_mul(q, quat_conjugate(twist));
    swing.w = lane_abs(swing.w); /* negative only by rounding */
    return (lane_swing_twist){swing, twist};
}

#endif
