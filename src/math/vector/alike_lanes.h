/* An operation that treats x, y and z alike need not tell them apart. Where `flat` says that a step
 * is whole and packed, its vectors go through three lanes as they lie in memory, with no shuffles.
 */
#ifndef SWIVEL_MATH_VECTOR_ALIKE_LANES_H
#define SWIVEL_MATH_VECTOR_ALIKE_LANES_H

#include "math/vector/vec3_lanes.h"

LANE_INLINE lane_vec3 load_alike(const vec3_r *base, size_t stride, lane_step at, bool flat)
{
    if (!flat)
        return load_vec3(base, stride, at);
    const real *from = (const real *)(base + at.first);
    return (lane_vec3){lane_load(from), lane_load(from + LANE_COUNT),
                       lane_load(from + 2 * LANE_COUNT)};
}

LANE_INLINE void store_alike(vec3_r *base, size_t stride, lane_step at, bool flat, lane_vec3 v)
{
    if (!flat) {
        store_vec3(base, stride, at, v);
        return;
    }
    real *to = (real *)(base + at.first);
    lane_store(to, v.x);
    lane_store(to + LANE_COUNT, v.y);
    lane_store(to + 2 * LANE_COUNT, v.z);
}

/* Each item's real, in the three places that its vector has. */
LANE_INLINE lane_vec3 spread_alike(lane a, bool flat)
{
    if (!flat)
        return (lane_vec3){a, a, a};
    return (lane_vec3){lane_permute(a, a, LANE_INDEX / 3),
                       lane_permute(a, a, (LANE_INDEX + LANE_COUNT) / 3),
                       lane_permute(a, a, (LANE_INDEX + 2 * LANE_COUNT) / 3)};
}

#endif
