/* Between blocks and lanes. A file whose lanes could be wider than a block caps them with
 * MOST_LANES, unless it only uses load_blocks. */
#ifndef SWIVEL_TRANSFORM_BLOCK_LANES_H
#define SWIVEL_TRANSFORM_BLOCK_LANES_H

#include "math/types_lanes.h"

typedef real block_row[SWV_BLOCK_WIDTH];

LANE_INLINE size_t slots_for(size_t count)
{
    return SWV_BLOCKS(count) * SWV_BLOCK_WIDTH;
}

/* The items of an ordinary array that go with the slots from `slot` on. Spare slots get the last.
 */
LANE_INLINE lane_step step_at_slot(size_t slot, size_t count)
{
    return step_from(slot < count ? slot : count - 1, items_between(0, count));
}

#if LANE_COUNT <= SWV_BLOCK_WIDTH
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

LANE_INLINE lane_quat quat_rows_load(const block_row *rows, size_t slot)
{
    const lane_vec3 axis = rows_load(rows, slot);
    return (lane_quat){axis.x, axis.y, axis.z, lane_load(rows[3] + slot)};
}

LANE_INLINE void quat_rows_store(block_row *rows, size_t slot, lane_quat q)
{
    rows_store(rows, slot, (lane_vec3){q.x, q.y, q.z});
    lane_store(rows[3] + slot, q.w);
}

LANE_INLINE lane_trs trs_block_load(const trs_block_r *block, size_t slot)
{
    return (lane_trs){rows_load(block->translation, slot), quat_rows_load(block->rotation, slot),
                      rows_load(block->scale, slot)};
}

LANE_INLINE void trs_block_store(trs_block_r *block, size_t slot, lane_trs trs)
{
    rows_store(block->translation, slot, trs.translation);
    quat_rows_store(block->rotation, slot, trs.rotation);
    rows_store(block->scale, slot, trs.scale);
}

LANE_INLINE lane_trs load_blocks(const trs_block_r *blocks, lane_step at)
{
    return trs_block_load(&blocks[at.first / SWV_BLOCK_WIDTH], at.first % SWV_BLOCK_WIDTH);
}

LANE_INLINE void store_blocks(trs_block_r *blocks, lane_step at, lane_trs trs)
{
    trs_block_store(&blocks[at.first / SWV_BLOCK_WIDTH], at.first % SWV_BLOCK_WIDTH, trs);
}
#else
LANE_INLINE lane_trs load_blocks(const trs_block_r *blocks, lane_step at)
{
    const trs_block_r *low = &blocks[at.first / SWV_BLOCK_WIDTH];
    const trs_block_r *high = low + (at.live > SWV_BLOCK_WIDTH);
    whole_trs_fields trs;
    LANE_UNROLL
    for (int row = 0; row < 10; row++)
        trs.fields[row] = lane_load_halves((const real *)low + row * SWV_BLOCK_WIDTH,
                                           (const real *)high + row * SWV_BLOCK_WIDTH);
    return trs.value;
}
#endif

#endif
