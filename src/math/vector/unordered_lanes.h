/* Where a batch reads one array of vectors and writes one, it does not matter which lane an item
 * gets. With 512 bits, each x then keeps its place, and only y and z move. */
#ifndef SWIVEL_MATH_VECTOR_UNORDERED_LANES_H
#define SWIVEL_MATH_VECTOR_UNORDERED_LANES_H

#include "math/vector/alike_lanes.h"

#if LANE_BITS == 512
/* The places at which register `row` of a step has that axis. */
LANE_INLINE lane_bits has_axis(real_bits row, real_bits axis)
{
    return (lane_bits)((LANE_INDEX + row * LANE_COUNT) % 3 == axis);
}

LANE_INLINE lane axis_beside_x(lane_vec3 rows, real_bits axis)
{
    const lane_bits x =
        LANE_INDEX + (has_axis(1, 0) & LANE_COUNT) + (has_axis(2, 0) & 2 * LANE_COUNT);
    const lane_bits wanted = x + axis;
    return lane_permute(lane_blend(rows.x, rows.y, has_axis(1, axis)), rows.z,
                        wanted % LANE_COUNT + wanted / (2 * LANE_COUNT) * LANE_COUNT);
}

LANE_INLINE lane row_around_x(lane_vec3 v, real_bits row)
{
    const lane_bits axis = (LANE_INDEX + row * LANE_COUNT) % 3;
    const lane yz =
        lane_permute(v.y, v.z, (LANE_INDEX - axis) % LANE_COUNT + axis / 2 * LANE_COUNT);
    return lane_blend(yz, v.x, has_axis(row, 0));
}
#endif

/* `flat` is as for load_alike. */
LANE_INLINE lane_vec3 load_unordered(const vec3_r *base, size_t stride, lane_step at, bool flat)
{
    lane_vec3 v = load_alike(base, stride, at, flat && LANE_BITS == 512);
#if LANE_BITS == 512
    if (flat)
        v = (lane_vec3){lane_blend(lane_blend(v.x, v.y, has_axis(1, 0)), v.z, has_axis(2, 0)),
                        axis_beside_x(v, 1), axis_beside_x(v, 2)};
#endif
    return v;
}

LANE_INLINE void store_unordered(vec3_r *base, size_t stride, lane_step at, bool flat, lane_vec3 v)
{
#if LANE_BITS == 512
    if (flat)
        v = (lane_vec3){row_around_x(v, 0), row_around_x(v, 1), row_around_x(v, 2)};
#endif
    store_alike(base, stride, at, flat && LANE_BITS == 512, v);
}

#endif
