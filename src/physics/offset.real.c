#include <swivel/mat4.h>
#include <swivel/shape.h>
#include <swivel/trs.h>

#include "math/block.h"
#include "math/finite.h"
#include "physics/kernels.h"
#include "simd/index_scan.h"

/* Offsets expanded at a time, so that they are still in the first cache for the product. */
enum { BLOCK = 64 };

mat4_r SWV_P(swv_shape_offset_from_geometric)(const SWV_P(swv_geometric_transform) * geometric,
                                              const mat4_r *mesh_offset)
{
    const mat4_r matrix = SWV_P(swv_geometric_transform_to_mat4)(geometric);
    return mesh_offset ? SWV_P(swv_mat4_mul)(&matrix, mesh_offset) : matrix;
}

mat4_r SWV_P(swv_shape_offset_from_pivot)(vec3_r pivot, const mat4_r *offset)
{
    mat4_r moved = offset ? *offset : SWV_P(swv_mat4_identity)();
    moved.m[12] -= pivot.x;
    moved.m[13] -= pivot.y;
    moved.m[14] -= pivot.z;
    return moved;
}

void SWV_P(swv_shape_offsets_bake)(mat4_r *offsets, size_t offsets_stride, size_t count,
                                   const mat4_r *baked)
{
    SWV_P(swv_mat4_mul_n)(offsets, offsets_stride, baked, 0, offsets, offsets_stride, count);
}

swv_status SWV_P(swv_shape_offset_bake_shared)(mat4_r *offset, const mat4_r *baked)
{
    mat4_r inverse;
    const swv_status status = SWV_P(swv_mat4_inverse_affine)(&inverse, baked);
    if (status != SWV_OK)
        return status;
    const mat4_r moved = SWV_P(swv_mat4_mul)(baked, offset);
    const mat4_r result = SWV_P(swv_mat4_mul)(&moved, &inverse);
    if (!mat4_is_finite(&result))
        return SWV_ERR_NOT_FINITE;
    *offset = result;
    return SWV_OK;
}

static bool nodes_exist(const int32_t *nodes, size_t count, size_t node_count)
{
    /* As unsigned, a negative index is above INT32_MAX. */
    return swvi_indices_are_below(nodes, sizeof *nodes, count,
                                  node_count > INT32_MAX ? (size_t)INT32_MAX + 1 : node_count);
}

swv_status SWV_P(swv_shapes_world)(mat4_r *out, const mat4_r *offsets, const int32_t *nodes,
                                   size_t count, const mat4_r *node_world, size_t node_count)
{
    if (!nodes_exist(nodes, count, node_count))
        return SWV_ERR_INDEX;
    SWV_P(swvi_world_from_offsets)(out, offsets, nodes, count, node_world);
    return SWV_OK;
}

swv_status SWV_P(swv_shapes_world_from_trs)(mat4_r *out, const trs_r *offsets, const int32_t *nodes,
                                            size_t count, const mat4_r *node_world,
                                            size_t node_count)
{
    if (!nodes_exist(nodes, count, node_count))
        return SWV_ERR_INDEX;
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        mat4_r *block = out + first;
        SWV_P(swv_trs_to_mat4_n)(block, sizeof *out, offsets + first, sizeof *offsets, size);
        SWV_P(swvi_world_from_offsets)(block, block, nodes + first, size, node_world);
    }
    return SWV_OK;
}
