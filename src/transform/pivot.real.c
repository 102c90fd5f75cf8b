#include <swivel/pivot.h>

#include "transform/pivot_lanes.h"

pivot_chain_r SWV_P(swv_pivot_chain_identity)(void)
{
    return (pivot_chain_r){.scaling = {1, 1, 1}, .order = SWV_EXTRINSIC_XYZ};
}

trs_r SWV_P(swv_pivot_chain_to_trs)(const pivot_chain_r *chain)
{
    return chain_to_trs(chain, chain_scaled_rotation(chain, order_splat(chain->order)));
}

mat4_r SWV_P(swv_pivot_chain_to_mat4)(const pivot_chain_r *chain)
{
    return affine_value(
        chain_to_affine(chain, chain_scaled_rotation(chain, order_splat(chain->order))));
}

mat4_r SWV_P(swv_geometric_transform_to_mat4)(const geometric_transform_r *geometric)
{
    return affine_value(geometric_to_affine(*geometric));
}
