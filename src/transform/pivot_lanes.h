/* The pivot chain and the geometric transform. */
#ifndef SWIVEL_TRANSFORM_PIVOT_LANES_H
#define SWIVEL_TRANSFORM_PIVOT_LANES_H

#include <swivel/pivot.h>

#include "math/euler/from_euler_lanes.h"
#include "math/matrix/mat_lanes.h"

typedef SWV_P(swv_pivot_chain) pivot_chain_r;
typedef SWV_P(swv_geometric_transform) geometric_transform_r;

#if LANE_COUNT == 1
typedef pivot_chain_r lane_chain;
typedef geometric_transform_r lane_geometric;
#else
typedef struct {
    lane_vec3 translation, rotation_offset, rotation_pivot;
    lane_vec3 pre_rotation_deg, rotation_deg, post_rotation_deg;
    lane_vec3 scaling_offset, scaling_pivot, scaling;
} lane_chain;

typedef struct {
    lane_vec3 translation, rotation_deg, scaling;
} lane_geometric;

LANE_LOAD_AND_STORE(chain, lane_chain, pivot_chain_r)
LANE_LOAD_AND_STORE(geometric, lane_geometric, geometric_transform_r)
#endif

/* Pre-, post- and geometric rotations have one order, whatever the node's. */
LANE_INLINE lane_quat scaled_fixed_rotation(lane_vec3 degrees)
{
    return scaled_quat_from_euler_deg(degrees, order_splat(SWV_EXTRINSIC_XYZ));
}

/* Q = Rpre * R * Rpost^-1, not at unit length. */
LANE_INLINE lane_quat chain_scaled_rotation(const lane_chain *chain, lane_order order)
{
    const lane_quat pre = scaled_fixed_rotation(chain->pre_rotation_deg);
    const lane_quat own = scaled_quat_from_euler_deg(chain->rotation_deg, order);
    const lane_quat post = scaled_fixed_rotation(chain->post_rotation_deg);
    return quat_mul(quat_mul(pre, own), quat_conjugate(post));
}

/* T + Roff + Rp + Q (Soff + Sp - S Sp - Rp). The pivots' part is summed first, so that where it
 * cancels, T comes through exactly. */
LANE_INLINE lane_vec3 chain_translation(const lane_chain *chain, lane_mat3 rotation)
{
    const lane_vec3 scaled =
        vec3_sub(chain->scaling_pivot, vec3_mul(chain->scaling, chain->scaling_pivot));
    const lane_vec3 arm = vec3_add(vec3_sub(chain->scaling_offset, chain->rotation_pivot), scaled);
    const lane_vec3 turned =
        affine_transform_point((lane_affine){rotation, chain->rotation_pivot}, arm);
    return vec3_add(chain->translation, vec3_add(chain->rotation_offset, turned));
}

/* These two take q from chain_scaled_rotation. */
LANE_INLINE lane_trs chain_to_trs(const lane_chain *chain, lane_quat q)
{
    return (lane_trs){chain_translation(chain, quat_in_range_to_mat3(q)), quat_to_unit(q),
                      chain->scaling};
}

LANE_INLINE lane_affine chain_to_affine(const lane_chain *chain, lane_quat q)
{
    const lane_mat3 rotation = quat_in_range_to_mat3(q);
    return (lane_affine){mat3_scale_columns(rotation, chain->scaling),
                         chain_translation(chain, rotation)};
}

LANE_INLINE lane_affine geometric_to_affine(lane_geometric geometric)
{
    const lane_mat3 rotation = quat_in_range_to_mat3(scaled_fixed_rotation(geometric.rotation_deg));
    return (lane_affine){mat3_scale_columns(rotation, geometric.scaling), geometric.translation};
}

#endif
