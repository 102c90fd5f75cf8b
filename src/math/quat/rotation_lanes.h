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

/* Dividing, unlike multiplying by the reciprocal, gives exactly 1 along x, y and z. */
LANE_INLINE lane_heading heading_in_range(lane_vec3 v)
{
    const lane length = lane_sqrt(vec3_dot(v, v));
    return (lane_heading){{v.x / length, v.y / length, v.z / length}, length};
}

LANE_INLINE lane_heading heading_of(lane_vec3 v)
{
    const lane square = vec3_dot(v, v);
    if (UNLIKELY(any_square_is_extreme(square))) {
        const lane rescue = square_rescue(square);
        v = vec3_scale(v, rescue);
        const lane_mask zero = vec3_dot(v, v) == 0;
        v.x = lane_select(zero, lane_splat(1), v.x);
        const lane_heading scaled = heading_in_range(v);
        return (lane_heading){scaled.direction, lane_keep(lane_not(zero), scaled.length / rescue)};
    }
    return heading_in_range(v);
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
    lane_heading along;
    lane cosine;
} lane_half_turn;

LANE_INLINE lane_half_turn half_turn_of(lane_quat q)
{
    q = quat_in_range(q);
    return (lane_half_turn){heading_of(quat_vector(quat_negate_if(q.w < 0, q))), lane_abs(q.w)};
}

/* The arc tangent stays accurate near 0 and a half turn, where the arc cosine and sine do not. */
LANE_INLINE lane_axis_angle to_axis_angle(lane_half_turn half, angle_unit unit)
{
    return (lane_axis_angle){half.along.direction,
                             2 * lane_atan2_positive(half.along.length, half.cosine, unit)};
}

LANE_INLINE lane_vec3 to_rotation_vector(lane_half_turn half)
{
    const lane_axis_angle turn = to_axis_angle(half, IN_RADIANS);
    return vec3_scale(turn.axis, turn.angle);
}

/* Whether a column is further from unit length than rounding explains. */
LANE_INLINE lane_mask column_has_scale(lane_vec3 column)
{
    return lane_abs(vec3_dot(column, column) - 1) > 6 * REAL_EPSILON;
}

LANE_INLINE lane_mat3 mat3_without_scale(lane_mat3 m)
{
    const lane_mask scaled = lane_either(lane_either(column_has_scale(m.x), column_has_scale(m.y)),
                                         column_has_scale(m.z));
    if (UNLIKELY(lane_any(scaled))) {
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
