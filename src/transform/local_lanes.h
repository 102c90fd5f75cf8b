/* From world matrices back to local ones. */
#ifndef SWIVEL_TRANSFORM_LOCAL_LANES_H
#define SWIVEL_TRANSFORM_LOCAL_LANES_H

#include "math/matrix/inverse_lanes.h"

/* parent^-1 * world, from the inverse of the parent's 3x3 part. The origins are subtracted first,
 * which is exact for neighbours however far out they are. */
LANE_INLINE lane_affine affine_below(lane_mat3 parent_inverse, lane_vec3 parent_origin,
                                     lane_affine world)
{
    return (lane_affine){
        mat3_mul(parent_inverse, world.linear),
        mat3_transform(parent_inverse, vec3_sub(world.translation, parent_origin))};
}

#endif
