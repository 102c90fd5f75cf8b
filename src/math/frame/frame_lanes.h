/* Triples through a change of frame. Each kind has its map, worked out once per call. */
#ifndef SWIVEL_MATH_FRAME_FRAME_LANES_H
#define SWIVEL_MATH_FRAME_FRAME_LANES_H

#include "math/euler/orders.h"
#include "math/frame/axes.h"
#include "math/vector/vec3_lanes.h"

/* new[i] = old[source[i]] * factor[i] / divisor. */
typedef struct {
    int source[3];
    real factor[3], divisor;
} axis_map;

LANE_INLINE axis_map signed_map(const swv_frame_change *change, real factor, real divisor)
{
    axis_map map = {.divisor = divisor};
    LANE_UNROLL
    for (int i = 0; i < 3; i++) {
        map.source[i] = axis_index(change->source[i]);
        map.factor[i] = (real)axis_sign(change->source[i]) * factor;
    }
    return map;
}

LANE_INLINE axis_map point_map(const swv_frame_change *change)
{
    return signed_map(change, (real)change->multiplier, (real)change->divisor);
}

LANE_INLINE axis_map direction_map(const swv_frame_change *change)
{
    return signed_map(change, 1, 1);
}

/* A mirror reverses the sense of a turn, so its axis gains the determinant's sign. */
LANE_INLINE axis_map turn_map(const swv_frame_change *change)
{
    return signed_map(change, (real)change_determinant(change), 1);
}

LANE_INLINE axis_map scale_map(const swv_frame_change *change)
{
    axis_map map = direction_map(change);
    map.factor[0] = map.factor[1] = map.factor[2] = 1;
    return map;
}

/* With a repeated axis the angles are stored by letter, so they keep their places. */
static inline axis_map euler_map(swv_euler_order order, const swv_frame_change *change)
{
    if (!euler_order_is_valid(order))
        return signed_map(change, REAL_NAN, 1);
    const euler_axes axes = euler_axes_of(order);
    const axis_map turn = turn_map(change);
    if (axes.first != axes.last)
        return turn;
    real sign[3] = {0};
    for (int i = 0; i < 3; i++)
        sign[turn.source[i]] = turn.factor[i];
    return (axis_map){{0, 1, 2}, {sign[axes.first], sign[axes.middle], sign[axes.last]}, 1};
}

/* Adding 0 turns -0 into 0, and changes nothing else. */
LANE_INLINE lane_vec3 map_numbers(lane_vec3 v, lane_vec3 factors, real divisor)
{
    v = vec3_mul(v, factors);
    if (divisor != 1)
        v = (lane_vec3){v.x / divisor, v.y / divisor, v.z / divisor};
    return (lane_vec3){v.x + 0, v.y + 0, v.z + 0};
}

LANE_INLINE lane_vec3 map_vec3(lane_vec3 v, axis_map map)
{
    const lane old[3] = {v.x, v.y, v.z};
    return map_numbers((lane_vec3){old[map.source[0]], old[map.source[1]], old[map.source[2]]},
                       vec3_splat((vec3_r){map.factor[0], map.factor[1], map.factor[2]}),
                       map.divisor);
}

#endif
