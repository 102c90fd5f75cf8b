/* Quaternion formulas. */
#ifndef SWIVEL_MATH_QUAT_QUAT_LANES_H
#define SWIVEL_MATH_QUAT_QUAT_LANES_H

#include "math/vector/vec3_lanes.h"

LANE_INLINE lane_quat quat_splat(quat_r q)
{
    return (lane_quat){lane_splat(q.x), lane_splat(q.y), lane_splat(q.z), lane_splat(q.w)};
}

LANE_INLINE lane_quat quat_select(lane_mask mask, lane_quat a, lane_quat b)
{
    return (lane_quat){lane_select(mask, a.x, b.x), lane_select(mask, a.y, b.y),
                       lane_select(mask, a.z, b.z), lane_select(mask, a.w, b.w)};
}

LANE_INLINE lane_vec3 quat_vector(lane_quat q)
{
    return (lane_vec3){q.x, q.y, q.z};
}

LANE_INLINE lane_quat quat_scale(lane_quat q, lane factor)
{
    return (lane_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

LANE_INLINE lane_quat quat_sub(lane_quat a, lane_quat b)
{
    return (lane_quat){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

/* q * factor + sum. */
LANE_INLINE lane_quat quat_madd(lane_quat q, lane factor, lane_quat sum)
{
    return (lane_quat){lane_madd(q.x, factor, sum.x), lane_madd(q.y, factor, sum.y),
                       lane_madd(q.z, factor, sum.z), lane_madd(q.w, factor, sum.w)};
}

LANE_INLINE lane_quat quat_lerp(lane_quat a, lane_quat b, lane t)
{
    return (lane_quat){lane_lerp(a.x, b.x, t), lane_lerp(a.y, b.y, t), lane_lerp(a.z, b.z, t),
                       lane_lerp(a.w, b.w, t)};
}

LANE_INLINE lane_mask quat_equals(lane_quat a, lane_quat b)
{
    return lane_both(lane_both(a.x == b.x, a.y == b.y), lane_both(a.z == b.z, a.w == b.w));
}

LANE_INLINE lane_quat quat_negate_if(lane_mask mask, lane_quat q)
{
    return (lane_quat){lane_negate_if(mask, q.x), lane_negate_if(mask, q.y),
                       lane_negate_if(mask, q.z), lane_negate_if(mask, q.w)};
}

LANE_INLINE lane quat_dot(lane_quat a, lane_quat b)
{
    return lane_madd(a.y, b.y, a.x * b.x) + lane_madd(a.w, b.w, a.z * b.z);
}

/* For the choice between q and -q. It is not fused, and sums as column_dot_spread does, so that at
 * a half turn every function on every target goes the same way round. */
LANE_INLINE lane quat_side(lane_quat a, lane_quat b)
{
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

/* Whichever of q and -q is nearer to `other`. */
LANE_INLINE lane_quat quat_on_side_of(lane_quat q, lane_quat other)
{
    return quat_negate_if(quat_side(q, other) < 0, q);
}

LANE_INLINE lane_quat quat_conjugate(lane_quat q)
{
    return (lane_quat){-q.x, -q.y, -q.z, q.w};
}

LANE_INLINE lane_quat quat_mul(lane_quat a, lane_quat b)
{
    const lane_vec3 u = quat_vector(a);
    const lane_vec3 v = quat_vector(b);
    const lane_vec3 xyz = vec3_cross_add(u, v, vec3_madd(u, b.w, vec3_scale(v, a.w)));
    const lane w = lane_nmadd(a.z, b.z, lane_nmadd(a.y, b.y, lane_nmadd(a.x, b.x, a.w * b.w)));
    return (lane_quat){xyz.x, xyz.y, xyz.z, w};
}

/* For unit q, q v q* reduces to two cross products. */
LANE_INLINE lane_vec3 quat_rotate(lane_quat q, lane_vec3 v)
{
    const lane_vec3 axis = quat_vector(q);
    const lane_vec3 t = vec3_cross_add(axis, v, vec3_scale(v, q.w));
    return vec3_cross_add(vec3_add(axis, axis), t, v);
}

/* The same rotation at a length whose square is safe to compute. Zero becomes the identity. */
LANE_INLINE lane_quat quat_rescue(lane_quat q, lane square)
{
    q = quat_scale(q, square_rescue(square));
    q.w = lane_select(quat_dot(q, q) == 0, lane_splat(1), q.w);
    return q;
}

LANE_INLINE lane_quat quat_in_range(lane_quat q)
{
    const lane square = quat_dot(q, q);
    return UNLIKELY(any_square_is_extreme(square)) ? quat_rescue(q, square) : q;
}

/* For a q that is known to be in range. The root of the reciprocal, not the reverse, rounds the
 * root of 1/2 correctly. */
LANE_INLINE lane_quat quat_to_unit(lane_quat q)
{
    return quat_scale(q, lane_sqrt(1 / quat_dot(q, q)));
}

LANE_INLINE lane_quat quat_normalize(lane_quat q)
{
    return quat_to_unit(quat_in_range(q));
}

#define UNIT_SQUARE_REACH (3 * REAL_EPSILON)

LANE_INLINE lane_mask square_is_off_unit(lane square)
{
    return lane_abs(square - 1) > UNIT_SQUARE_REACH;
}

LANE_INLINE lane_quat unit_where_off(lane_quat q, lane square)
{
    return quat_select(square_is_off_unit(square), quat_normalize(q), q);
}

/* Normalises, but a q whose length is 1 up to rounding keeps its bits and costs little. */
LANE_INLINE lane_quat quat_ensure_unit(lane_quat q)
{
    const lane square = quat_dot(q, q);
    return UNLIKELY(lanes_any_off_one(&square, 1, UNIT_SQUARE_REACH)) ? unit_where_off(q, square)
                                                                      : q;
}

/* The same for two, with one branch. */
LANE_INLINE void quats_ensure_unit(lane_quat *a, lane_quat *b)
{
    const lane squares[] = {quat_dot(*a, *a), quat_dot(*b, *b)};
    if (UNLIKELY(lanes_any_off_one(squares, 2, UNIT_SQUARE_REACH))) {
        *a = unit_where_off(*a, squares[0]);
        *b = unit_where_off(*b, squares[1]);
    }
}

/* quat_ensure_unit for the result of a blend, which seldom has unit length. */
LANE_INLINE lane_quat quat_settle(lane_quat q)
{
    q = quat_in_range(q);
    const lane square = quat_dot(q, q);
    return quat_scale(
        q, lane_select(square_is_off_unit(square), lane_sqrt(1 / square), lane_splat(1)));
}

/* The turn from a to b, the shorter way, in a's own axes: conj(a) b. Its vector part is also that
 * of conj(a) (b - a), where nothing is left to cancel, so a tiny angle keeps its relative accuracy.
 * Both factors are negated here, which takes one change of sign instead of three. */
LANE_INLINE lane_quat quat_local_step(lane_quat a, lane_quat b)
{
    quats_ensure_unit(&a, &b);
    const lane dot = quat_side(a, b);
    lane_quat step =
        quat_mul((lane_quat){a.x, a.y, a.z, -a.w}, quat_sub(a, quat_negate_if(dot < 0, b)));
    step.w = lane_abs(dot);
    return step;
}

/* The same turn in the space that a and b lead to: b conj(a). */
LANE_INLINE lane_quat quat_world_step(lane_quat a, lane_quat b)
{
    return quat_conjugate(quat_local_step(quat_conjugate(a), quat_conjugate(b)));
}

/* The squared length, from sums that the matrix needs anyway. */
LANE_INLINE lane matrix_divisor(lane_quat q)
{
    return (q.w * q.w + q.x * q.x) + (q.y * q.y + q.z * q.z);
}

/* The rotation matrix of a q that is in range, at any length. Nothing is fused, and the diagonal
 * is not written as 1 - ..., so that the terms of right angles cancel exactly. */
LANE_INLINE lane_mat3 quat_in_range_to_mat3(lane_quat q)
{
    const lane xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z, ww = q.w * q.w;
    const lane xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    const lane wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    const lane one = 1 / matrix_divisor(q);
    const lane two = one + one;
    return (lane_mat3){
        {((ww + xx) - (yy + zz)) * one, (xy + wz) * two, (xz - wy) * two},
        {(xy - wz) * two, ((ww - xx) + (yy - zz)) * one, (yz + wx) * two},
        {(xz + wy) * two, (yz - wx) * two, ((ww - xx) - (yy - zz)) * one},
    };
}

LANE_INLINE lane_mat3 quat_to_mat3(lane_quat q)
{
    const lane square = matrix_divisor(q);
    return quat_in_range_to_mat3(UNLIKELY(any_square_is_extreme(square)) ? quat_rescue(q, square)
                                                                         : q);
}

/* The quaternion of a rotation matrix, times its own largest component, which loses the fewest bits
 * (Shepperd, 1978). The four cases differ only in signs and in order: that component is x or y
 * where `early` holds, and x or z where `first` does. */
LANE_INLINE lane_quat scaled_quat_from_mat3(lane_mat3 m)
{
    const lane_mask early = m.z.z < 0;
    const lane lean = lane_negate_if(early, m.x.x) + m.y.y;
    const lane_mask first = lean < 0;
    lane_quat q = {m.y.z - lane_negate_if(first, lane_negate_if(early, m.z.y)),
                   m.z.x - lane_negate_if(first, m.x.z), m.x.y - lane_negate_if(early, m.y.x),
                   (1 + lane_abs(m.z.z)) + lane_abs(lean)};
    lane_swap_if(early, &q.x, &q.z);
    lane_swap_if(early, &q.y, &q.w);
    lane_swap_if(first, &q.x, &q.y);
    lane_swap_if(first, &q.z, &q.w);
    return q;
}

LANE_INLINE lane upper_unit_factor(lane_quat q)
{
    return lane_negate_if(q.w < 0, lane_sqrt(1 / quat_dot(q, q)));
}

/* quat_to_unit, with w >= 0. */
LANE_INLINE lane_quat quat_to_upper_unit(lane_quat q)
{
    return quat_scale(q, upper_unit_factor(q));
}

LANE_INLINE lane_quat quat_from_mat3(lane_mat3 m)
{
    return quat_to_upper_unit(scaled_quat_from_mat3(m));
}

#endif
