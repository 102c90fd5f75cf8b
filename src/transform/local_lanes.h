/* From world matrices back to local ones. */
#ifndef SWIVEL_TRANSFORM_LOCAL_LANES_H
#define SWIVEL_TRANSFORM_LOCAL_LANES_H

#include <swivel/status.h>

#include "math/inverse_lanes.h"

/* parent^-1 * world, from the inverse of the parent's 3x3 part. The origins are subtracted first,
 * which is exact for neighbours however far out they are. */
LANE_INLINE lane_affine affine_below(lane_mat3 parent_inverse, lane_vec3 parent_origin,
                                     lane_affine world)
{
    return (lane_affine){
        mat3_mul(parent_inverse, world.linear),
        mat3_transform(parent_inverse, vec3_sub(world.translation, parent_origin))};
}

/* The kernel for the `count` nodes from `first` on, last one first, so that local may be world.
 * local starts at node `first`; if it is NULL the nodes are only checked. A failure is written to
 * `status`. */
void SWV_P(locals_from_world)(mat4_r *local, const mat4_r *world, const int32_t *parent,
                              size_t first, size_t count, swv_status *status);

#endif
