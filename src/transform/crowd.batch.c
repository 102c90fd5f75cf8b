/* A row of a block is one or more whole lanes, so posing a crowd needs no shuffle at all. */
#include <swivel/crowd.h>

#define MOST_LANES SWV_BLOCK_WIDTH

#include "math/trs/trs_lanes.h"
#include "transform/block_lanes.h"
#include "transform/crowd_kernels.h"

typedef real block_row[SWV_BLOCK_WIDTH];

LANE_INLINE lane_vec3 rows_load(const block_row *rows, size_t slot)
{
    return (lane_vec3){lane_load(rows[0] + slot), lane_load(rows[1] + slot),
                       lane_load(rows[2] + slot)};
}

LANE_INLINE void rows_store(block_row *rows, size_t slot, lane_vec3 v)
{
    lane_store(rows[0] + slot, v.x);
    lane_store(rows[1] + slot, v.y);
    lane_store(rows[2] + slot, v.z);
}

LANE_INLINE lane_affine affine_block_load(const affine_block_r *block, size_t slot)
{
    return (lane_affine){
        {rows_load(block->m, slot), rows_load(block->m + 3, slot), rows_load(block->m + 6, slot)},
        rows_load(block->m + 9, slot)};
}

LANE_INLINE void affine_block_store(affine_block_r *block, size_t slot, lane_affine a)
{
    rows_store(block->m, slot, a.linear.x);
    rows_store(block->m + 3, slot, a.linear.y);
    rows_store(block->m + 6, slot, a.linear.z);
    rows_store(block->m + 9, slot, a.translation);
}

LANE_INLINE void pose_block(affine_block_r *world, size_t node, int32_t parent,
                            const trs_block_r *local)
{
    for (size_t slot = 0; slot < SWV_CROWD_WIDTH; slot += LANE_COUNT) {
        lane_affine own = trs_to_affine(load_blocks(local, (lane_step){slot, LANE_COUNT}));
        if (parent >= 0) {
            const lane_affine above = affine_block_load(&world[parent], slot);
            own = (lane_affine){mat3_mul(above.linear, own.linear),
                                affine_transform_point(above, own.translation)};
        }
        affine_block_store(&world[node], slot, own);
    }
}

KERNEL(swvi_crowd_world, ARG(affine_block_r *, world), ARG(const trs_block_r *, local),
       ARG(const int32_t *, parent), ARG(size_t, node_count), ARG(size_t, instance_count))
{
    const size_t block_count = SWV_CROWD_BLOCKS(node_count, instance_count);
    for (size_t first = 0; first < block_count; first += node_count) {
        for (size_t node = 0; node < node_count; node++)
            pose_block(world + first, node, parent[node], &local[first + node]);
    }
}

/* The index of the block that holds an instance's first node. */
LANE_INLINE size_t first_block(size_t instance, size_t node_count)
{
    return instance / SWV_CROWD_WIDTH * node_count;
}

KERNEL(swv_crowd_pack, ARG(trs_block_r *, blocks), ARG(const trs_r *, local),
       ARG(size_t, node_count), ARG(size_t, instance_count))
{
    const size_t stride = node_count * sizeof *local;
    const size_t slot_count = slots_for(instance_count);
    for (size_t slot = 0; slot < slot_count; slot += LANE_COUNT) {
        const lane_step at = step_at_slot(slot, instance_count);
        for (size_t node = 0; node < node_count; node++)
            store_blocks(&blocks[first_block(slot, node_count) + node],
                         (lane_step){slot % SWV_CROWD_WIDTH, LANE_COUNT},
                         load_trs(local + node, stride, at));
    }
}

KERNEL(swv_crowd_unpack, ARG(mat4_r *, world), ARG(const affine_block_r *, blocks),
       ARG(size_t, node_count), ARG(size_t, instance_count))
{
    const size_t stride = node_count * sizeof *world;
    FOR_LANES (at, items_between(0, instance_count)) {
        for (size_t node = 0; node < node_count; node++) {
            const affine_block_r *block = &blocks[first_block(at.first, node_count) + node];
            store_affine(world + node, stride, at,
                         affine_block_load(block, at.first % SWV_CROWD_WIDTH));
        }
    }
}
