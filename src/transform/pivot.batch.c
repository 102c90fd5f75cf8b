#include <swivel/pivot.h>

#include "transform/pivot_lanes.h"

LANE_INLINE lane_quat scaled_rotations(const pivot_chain_r *chains, size_t stride, lane_step at)
{
    const lane_chain chain = load_chain(chains, stride, at);
    return chain_scaled_rotation(&chain, load_order(&chains->order, stride, at));
}

LONG_BATCH(swv_pivot_chain_to_trs_n, OUT(trs_r, out), IN(pivot_chain_r, chains), COUNT)
{
    FOR_LANES_STAGED(at, items, lane_quat, q, scaled_rotations(chains, chains_stride, at), {
        const lane_chain chain = load_chain(chains, chains_stride, at);
        store_trs(out, out_stride, at, chain_to_trs(&chain, *q));
    });
}

LONG_BATCH(swv_pivot_chain_to_mat4_n, OUT(mat4_r, out), IN(pivot_chain_r, chains), COUNT)
{
    FOR_LANES_STAGED(at, items, lane_quat, q, scaled_rotations(chains, chains_stride, at), {
        const lane_chain chain = load_chain(chains, chains_stride, at);
        store_affine(out, out_stride, at, chain_to_affine(&chain, *q));
    });
}

LONG_BATCH(swv_geometric_transform_to_mat4_n, OUT(mat4_r, out),
           IN(geometric_transform_r, geometric), COUNT)
{
    FOR_LANES (at, items) {
        const lane_geometric transform = load_geometric(geometric, geometric_stride, at);
        store_affine(out, out_stride, at, geometric_to_affine(transform));
    }
}
