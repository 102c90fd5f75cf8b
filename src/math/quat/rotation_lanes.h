/* A quaternion to and from axis and angle, and from a matrix with scale. */
#ifndef SWIVEL_MATH_QUAT_ROTATION_LANES_H
#define SWIVEL_MATH_QUAT_ROTATION_LANES_H

#include <swivel/rotation.h>

#include "math/quat/quat_lanes.h"
#include "simd/trig_lanes.h"

typedef SWV_P(swv_axis_angle) axis_angle_r;

#if LANE_COUNT == 1
typedef axis_angle_r lane_axis_angle;
#else
typedef struct {
    lane_vec3 axis;
    lane angle;
} lane_axis_angle;

LANE_LOAD_AND_STORE(axis_angle, lane_axis_angle, axis_angle_r)
#endif

/* A vector as its unit direction and its length. Zero has the direction +x. */
typedef struct {
    lane_vec3 direction;
    lane length;
} lane_heading;

/* A heading before its divisions: v / divisor is the direction. An extreme vector is scaled, so
 * there the divisor is not its length. */
typedef struct {
    lane_vec3 v;
    lane divisor, length;
} lane_measured;

LANE_INLINE lane_measured measured(lane_vec3 v)
{
    const lane square = vec3_dot(v, v);
    if (UNLIKELY(any_square_is_extreme(square))) {
        const lane rescue = square_rescue(square);
        v = vec3_scale(v, rescue);
        const lane_mask zero = vec3_dot(v, v) == 0;
        v.x = lane_select(zero, lane_splat(1), v.x);
        const lane size = lane_sqrt(vec3_dot(v, v));
        return (lane_measured){v, size, lane_keep(lane_not(zero), size / rescue)};
    }
    const lane size = lane_sqrt(square);
    return (lane_measured){v, size, size};
}

/* Dividing, unlike multiplying by the reciprocal, gives exactly 1 along x, y and z. */
LANE_INLINE lane_vec3 direction_of(lane_measured m)
{
    return (lane_vec3){m.v.x / m.divisor, m.v.y / m.divisor, m.v.z / m.divisor};
}

LANE_INLINE lane_heading heading_of(lane_vec3 v)
{
    const lane_measured m = measured(v);
    return (lane_heading){direction_of(m), m.length};
}

LANE_INLINE lane_quat quat_from_half_angle(lane_vec3 unit_axis, lane_sincos half)
{
    const lane_vec3 v = vec3_scale(unit_axis, half.sin);
    return (lane_quat){v.x, v.y, v.z, half.cos};
}

LANE_INLINE lane_quat quat_from_axis_angle(lane_vec3 axis, lane angle)
{
    const lane_heading along = heading_of(axis);
    const lane half = lane_keep(along.length != 0, angle / 2);
    return quat_from_half_angle(along.direction, lane_sincos_rad(half));
}

LANE_INLINE lane_quat quat_from_axis_angle_deg(lane_vec3 axis, lane degrees)
{
    const lane_heading along = heading_of(axis);
    degrees = degrees_in_range(degrees);
    const lane_sincos half = lane_half_angle_ratio_deg(lane_keep(along.length != 0, degrees));
    return quat_to_unit(quat_from_half_angle(along.direction, half));
}

LANE_INLINE lane_quat quat_from_rotation_vector(lane_vec3 v)
{
    const lane_heading half = heading_of(vec3_scale(v, lane_splat((real)0.5)));
    return quat_from_half_angle(half.direction, lane_sincos_rad(half.length));
}

/* A rotation's axis, and the sine and cosine of half its angle at any one scale. */
typedef struct {
    lane_measured along;
    lane cosine;
} lane_half_turn;

LANE_INLINE lane_half_turn half_turn_of(lane_quat q)
{
    const lane_vec3 v = quat_vector(quat_negate_if(q.w < 0, q));
    const lane square = vec3_dot(v, v);
    if (LIKELY(!any_square_is_extreme(square)))
        return (lane_half_turn){measured(v), lane_abs(q.w)};
    /* A huge w does no harm, and scaling down for it could lose the vector part. */
    const lane whole = quat_dot(q, q);
    q = quat_rescue((lane_quat){v.x, v.y, v.z, lane_abs(q.w)},
                    lane_select(whole > 1, lane_greatest(square, lane_splat(1)), whole));
    return (lane_half_turn){measured(quat_vector(q)), q.w};
}

/* The arc tangent stays accurate near 0 and a half turn, where the arc cosine and sine do not. */
LANE_INLINE lane_axis_angle to_axis_angle(lane_half_turn half, angle_unit unit)
{
    return (lane_axis_angle){direction_of(half.along),
                             2 * lane_atan2_positive(half.along.length, half.cosine, unit)};
}

LANE_INLINE lane_vec3 to_rotation_vector(lane_half_turn half)
{
    const lane_axis_angle turn = to_axis_angle(half, IN_RADIANS);
    return vec3_scale(turn.axis, turn.angle);
}

/* How far from 1 rounding may leave the squared length of a rotation's column. */
#define COLUMN_SQUARE_REACH (6 * REAL_EPSILON)

LANE_INLINE lane_mask column_has_scale(lane_vec3 axis)
{
    return lane_abs(vec3_dot(axis, axis) - 1) > COLUMN_SQUARE_REACH;
}

LANE_INLINE lane_mat3 mat3_without_scale(lane_mat3 m)
{
    const lane squares[] = {vec3_dot(m.x, m.x), vec3_dot(m.y, m.y), vec3_dot(m.z, m.z)};
    if (UNLIKELY(lanes_any_off_one(squares, 3, COLUMN_SQUARE_REACH))) {
        const lane_mask scaled = lane_either(
            lane_either(column_has_scale(m.x), column_has_scale(m.y)), column_has_scale(m.z));
        m = (lane_mat3){vec3_select(scaled, heading_of(m.x).direction, m.x),
                        vec3_select(scaled, heading_of(m.y).direction, m.y),
                        vec3_select(scaled, heading_of(m.z).direction, m.z)};
    }
    return m;
}

LANE_INLINE lane_affine quat_to_affine(lane_quat q)
{
    return (lane_affine){quat_to_mat3(q), vec3_splat((vec3_r){0, 0, 0})};
}

#endif
