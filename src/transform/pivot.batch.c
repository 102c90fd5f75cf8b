#include <swivel/pivot.h>

#include "transform/pivot_lanes.h"

KERNEL(swv_pivot_chain_to_trs_n)
(trs_r *out, size_t out_stride, const pivot_chain_r *chains, size_t chains_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_order order = load_order(&chains->order, chains_stride, at);
        const lane_chain chain = load_chain(chains, chains_stride, at);
        store_trs(out, out_stride, at, chain_to_trs(&chain, order));
    });
}

KERNEL(swv_pivot_chain_to_mat4_n)
(mat4_r *out, size_t out_stride, const pivot_chain_r *chains, size_t chains_stride, size_t count)
{
    FOR_LANES(at, count, {
        const lane_order order = load_order(&chains->order, chains_stride, at);
        const lane_chain chain = load_chain(chains, chains_stride, at);
        store_affine(out, out_stride, at, chain_to_affine(&chain, order));
    });
}

KERNEL(swv_geometric_transform_to_mat4_n)
(mat4_r *out, size_t out_stride, const geometric_transform_r *geometric, size_t geometric_stride,
 size_t count)
{
    FOR_LANES(at, count, {
        const lane_geometric transform = load_geometric(geometric, geometric_stride, at);
        store_affine(out, out_stride, at, geometric_to_affine(transform));
    });
}
