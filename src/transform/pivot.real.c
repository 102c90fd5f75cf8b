#include <swivel/pivot.h>

#include "simd/dispatch.h"
#include "transform/pivot_lanes.h"

pivot_chain_r SWV_P(swv_pivot_chain_identity)(void)
{
    return (pivot_chain_r){.scaling = {1, 1, 1}, .order = SWV_EXTRINSIC_XYZ};
}

trs_r SWV_P(swv_pivot_chain_to_trs)(const pivot_chain_r *chain)
{
    return chain_to_trs(chain, order_splat(chain->order));
}

mat4_r SWV_P(swv_pivot_chain_to_mat4)(const pivot_chain_r *chain)
{
    return affine_value(chain_to_affine(chain, order_splat(chain->order)));
}

mat4_r SWV_P(swv_geometric_transform_to_mat4)(const geometric_transform_r *geometric)
{
    return affine_value(geometric_to_affine(*geometric));
}

void SWV_P(swv_pivot_chain_to_trs_n)(trs_r *out, size_t out_stride, const pivot_chain_r *chains,
                                     size_t chains_stride, size_t count)
{
    DISPATCH(swv_pivot_chain_to_trs_n)(out, out_stride, chains, chains_stride, count);
}

void SWV_P(swv_pivot_chain_to_mat4_n)(mat4_r *out, size_t out_stride, const pivot_chain_r *chains,
                                      size_t chains_stride, size_t count)
{
    DISPATCH(swv_pivot_chain_to_mat4_n)(out, out_stride, chains, chains_stride, count);
}

void SWV_P(swv_geometric_transform_to_mat4_n)(mat4_r *out, size_t out_stride,
                                              const geometric_transform_r *geometric,
                                              size_t geometric_stride, size_t count)
{
    DISPATCH(swv_geometric_transform_to_mat4_n)
    (out, out_stride, geometric, geometric_stride, count);
}
