#include <swivel/frame.h>

#include "math/frame/frame_lanes.h"
#include "math/vector/alike_lanes.h"

#if LANE_BITS == 512
/* Triples stay as they lie in memory. A register needs only the near ends of its neighbours. */
LANE_INLINE void map_flat(vec3_r *out, const vec3_r *in, lane_range items, axis_map map)
{
    const lane_bits source = {(real_bits)map.source[0], (real_bits)map.source[1],
                              (real_bits)map.source[2]};
    const lane factor = {map.factor[0], map.factor[1], map.factor[2]};
    lane_bits from[3];
    lane factors[3];
    LANE_UNROLL
    for (real_bits part = 0; part < 3; part++) {
        const lane_bits axis = (LANE_INDEX + part * LANE_COUNT) % 3;
        from[part] = LANE_INDEX - axis + lane_to_bits(lane_look_up(lane_from_bits(source), axis));
        factors[part] = lane_look_up(factor, axis);
    }
    FOR_LANES (at, items) {
        const lane_vec3 v = load_alike(in, sizeof *in, at, true);
        const lane ends = lane_blend(v.z, v.x, (lane_bits)(LANE_INDEX >= LANE_COUNT / 2));
        const lane_vec3 moved = {lane_permute(v.x, v.y, from[0]), lane_permute(v.y, ends, from[1]),
                                 lane_permute(v.z, v.y, from[2])};
        store_alike(
            out, sizeof *out, at, true,
            map_numbers(moved, (lane_vec3){factors[0], factors[1], factors[2]}, map.divisor));
    }
}
#else
/* With the order of the axes known, a change of frame is little more than a copy. */
LANE_INLINE void map_ordered(vec3_r *out, const vec3_r *in, lane_range items, axis_map map, int x,
                             int y)
{
    map.source[0] = x;
    map.source[1] = y;
    map.source[2] = 3 - x - y;
    FOR_LANES (at, items)
        store_vec3(out, sizeof *out, at, map_vec3(load_vec3(in, sizeof *in, at), map));
}

LANE_APART void map_flat(vec3_r *out, const vec3_r *in, lane_range items, axis_map map)
{
    LANE_UNROLL
    for (int order = 0; order < 6; order++) {
        const int x = order / 2, y = (x + 1 + order % 2) % 3;
        if (map.source[0] == x && map.source[1] == y)
            map_ordered(out, in, whole_steps(items.end), map, x, y);
    }
}
#endif

LANE_APART void map_others(vec3_r *out, size_t out_stride, const vec3_r *in, size_t in_stride,
                           lane_range items, axis_map map)
{
    FOR_LANES (at, items_between(items.first, items.end))
        store_vec3(out, out_stride, at, map_vec3(load_vec3(in, in_stride, at), map));
}

LANE_INLINE void map_triples(vec3_r *out, size_t out_stride, const vec3_r *in, size_t in_stride,
                             lane_range items, axis_map map)
{
    if (is_flat(items))
        map_flat(out, in, items, map);
    else
        map_others(out, out_stride, in, in_stride, items, map);
}

BATCH(swv_reframe_points_n, OUT(vec3_r, out), IN(vec3_r, points), COUNT,
      ARG(const swv_frame_change *, change))
{
    map_triples(out, out_stride, points, points_stride, items, point_map(change));
}

BATCH(swv_reframe_directions_n, OUT(vec3_r, out), IN(vec3_r, directions), COUNT,
      ARG(const swv_frame_change *, change))
{
    map_triples(out, out_stride, directions, directions_stride, items, direction_map(change));
}

BATCH(swv_reframe_axials_n, OUT(vec3_r, out), IN(vec3_r, axials), COUNT,
      ARG(const swv_frame_change *, change))
{
    map_triples(out, out_stride, axials, axials_stride, items, turn_map(change));
}

BATCH(swv_reframe_scales_n, OUT(vec3_r, out), IN(vec3_r, scales), COUNT,
      ARG(const swv_frame_change *, change))
{
    map_triples(out, out_stride, scales, scales_stride, items, scale_map(change));
}

BATCH(swv_reframe_euler_n, OUT(vec3_r, out), IN(vec3_r, angles), COUNT, ARG(swv_euler_order, order),
      ARG(const swv_frame_change *, change))
{
    map_triples(out, out_stride, angles, angles_stride, items, euler_map(order, change));
}
