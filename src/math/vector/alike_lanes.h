/* An operation that treats x, y and z alike need not tell them apart. Where `flat` allows, the
 * vectors of a step go through three lanes as they lie in memory, with no shuffles. */
#ifndef SWIVEL_MATH_VECTOR_ALIKE_LANES_H
#define SWIVEL_MATH_VECTOR_ALIKE_LANES_H

#include "math/vector/vec3_lanes.h"

LANE_INLINE lane_vec3 load_alike(const vec3_r *base, size_t stride, lane_step at, bool flat)
{
    if (!flat)
        return load_vec3(base, stride, at);
    vec3_fields rows;
    registers_load(rows.fields, 3, (const real *)(base + at.first), at.live);
    return rows.value;
}

LANE_INLINE void store_alike(vec3_r *base, size_t stride, lane_step at, bool flat, lane_vec3 v)
{
    if (flat)
        registers_store((real *)(base + at.first), at.live, (lane[]){v.x, v.y, v.z}, 3);
    else
        store_vec3(base, stride, at, v);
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
