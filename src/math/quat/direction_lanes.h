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

/* The cross and the dot product of two vectors: their angle's sine and cosine, at any one scale. */
typedef struct {
    lane_vec3 axis;
    lane cosine, sine2;
} lane_arc;

LANE_INLINE lane_arc arc_of(lane_vec3 axis, lane cosine)
{
    return (lane_arc){axis, cosine, vec3_dot(axis, axis)};
}

/* Whether vec3_close_cross is as good as the exact one here, and the vectors need no scaling. */
LANE_INLINE lane_mask arc_is_ordinary(lane_arc arc)
{
    const lane lengths2 = lane_madd(arc.cosine, arc.cosine, arc.sine2);
    const lane least =
        lane_madd(lengths2, lane_splat(REAL_PICK(0x1p-14F, 0x1p-40)), lane_splat(SQUARE_MIN));
    return lane_both(arc.sine2 > least, lengths2 < SQUARE_MAX);
}

/* The quaternion is (sin, 1 + cos) of the angle. Past a right angle that sum would cancel, and
 * sin^2 / (1 - cos) stands in for it. */
LANE_INLINE lane_quat scaled_arc_quat(lane_arc arc)
{
    const lane sum = lane_sqrt(lane_madd(arc.cosine, arc.cosine, arc.sine2)) + lane_abs(arc.cosine);
    return (lane_quat){arc.axis.x, arc.axis.y, arc.axis.z,
                       lane_select(arc.cosine < 0, arc.sine2 / sum, sum)};
}

/* For vectors that are nearly in line, or of extreme length. */
LANE_APART lane_quat careful_arc_quat(lane_vec3 from, lane_vec3 to)
{
    from = vec3_near_unit(from);
    to = vec3_near_unit(to);
    const lane_arc arc = arc_of(vec3_exact_cross(from, to), vec3_dot(from, to));
    const lane_quat identity = quat_splat((quat_r){0, 0, 0, 1});
    return quat_select(lane_both(arc.sine2 < SQUARE_MIN, arc.cosine <= 0),
                       quat_select(arc.cosine < 0, half_turn_across(from), identity),
                       scaled_arc_quat(arc));
}

/* At a length that is in range. */
LANE_INLINE lane_quat scaled_shortest_arc(lane_vec3 from, lane_vec3 to)
{
    const lane_arc arc = arc_of(vec3_close_cross(from, to), vec3_dot(from, to));
    const lane_mask ordinary = arc_is_ordinary(arc);
    const lane_quat q = scaled_arc_quat(arc);
    return LIKELY(lane_all(ordinary)) ? q : quat_select(ordinary, q, careful_arc_quat(from, to));
}

/* A line of sight and the direction to its side, neither normalised. */
typedef struct {
    lane_vec3 forward, side;
    lane_mask usable; /* finite, and with an up that is not along the line */
} lane_sight;

/* Vectors count as parallel up to this sine, which rounding alone can give them. */
#define PARALLEL_SINE (2 * REAL_EPSILON)

LANE_APART lane_sight careful_sight(lane_vec3 forward, lane_vec3 up)
{
    forward = vec3_near_unit(forward);
    up = vec3_near_unit(up);
    const lane_vec3 side = vec3_exact_cross(up, forward);
    const lane least =
        vec3_dot(forward, forward) * vec3_dot(up, up) * (PARALLEL_SINE * PARALLEL_SINE);
    return (lane_sight){forward, side, vec3_dot(side, side) > least};
}

LANE_INLINE lane_mask side_is_ordinary(lane_vec3 side, lane_vec3 forward, lane_vec3 up)
{
    return arc_is_ordinary(arc_of(side, vec3_dot(forward, up)));
}

LANE_INLINE lane_sight sight_along(lane_vec3 forward, lane_vec3 up)
{
    const lane_vec3 side = vec3_close_cross(up, forward);
    const lane_mask ordinary = side_is_ordinary(side, forward, up);
    if (LIKELY(lane_all(ordinary)))
        return (lane_sight){forward, side, ordinary};
    const lane_sight careful = careful_sight(forward, up);
    return (lane_sight){vec3_select(ordinary, forward, careful.forward),
                        vec3_select(ordinary, side, careful.side), careful.usable};
}

/* The rotation that turns +Z along the line of sight, and +X to its side. */
LANE_INLINE lane_mat3 sight_axes(lane_sight sight)
{
    const lane_vec3 x = vec3_normalize(sight.side);
    const lane_vec3 z = vec3_normalize(sight.forward);
    return (lane_mat3){x, vec3_cross(z, x), z};
}

LANE_INLINE lane_quat quat_look_at(lane_mat3 world_axes, lane_mat3 local_axes)
{
    return quat_from_mat3(mat3_mul(world_axes, mat3_transpose(local_axes)));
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
