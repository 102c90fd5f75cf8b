/* Between blocks and lanes. A step is part of a block, all of one, or two neighbours. */
#ifndef SWIVEL_TRANSFORM_BLOCK_LANES_H
#define SWIVEL_TRANSFORM_BLOCK_LANES_H

#include "math/types_lanes.h"

/* Where the parts of a TRS start among the rows of a block. */
enum { TRANSLATION_ROW = 0, ROTATION_ROW = 3, SCALE_ROW = 7, TRS_ROWS = 10 };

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

/* Runs the next statement for each step `at` of the blocks that hold `count` transforms. */
#define FOR_SLOTS(at, count)                                                                       \
    FOR_LANES (at, ((lane_range){0, slots_for(count), LANE_COUNT <= SWV_BLOCK_WIDTH}))

/* Where a step starts in the first row. */
LANE_INLINE real *first_row_at(const trs_block_r *blocks, lane_step at)
{
    const size_t slot = LANE_COUNT < SWV_BLOCK_WIDTH ? at.first % SWV_BLOCK_WIDTH : 0;
    real *row = (real *)&blocks[at.first / SWV_BLOCK_WIDTH] + slot;
    /* Otherwise GCC spends a register on the offset of each further row. */
    __asm__("" : "+r"(row));
    return row;
}

/* A step that lacks its second block has the first in both halves. */
LANE_INLINE real *second_half(const real *first, lane_step at)
{
    return item_at(first, sizeof(trs_block_r), at.live > SWV_BLOCK_WIDTH);
}

LANE_INLINE void load_rows_of(lane *rows, int first_row, int count, const trs_block_r *blocks,
                              lane_step at)
{
    const real *from = first_row_at(blocks, at);
    LANE_UNROLL
    for (int i = 0; i < count; i++) {
        const int offset = (first_row + i) * SWV_BLOCK_WIDTH;
#if LANE_COUNT > SWV_BLOCK_WIDTH
        rows[i] = lane_load_halves(from + offset, second_half(from, at) + offset);
#else
        rows[i] = lane_load(from + offset);
#endif
    }
}

LANE_INLINE void store_rows_of(trs_block_r *blocks, lane_step at, int first_row, const lane *rows,
                               int count)
{
    real *to = first_row_at(blocks, at);
    LANE_UNROLL
    for (int i = 0; i < count; i++) {
        const int offset = (first_row + i) * SWV_BLOCK_WIDTH;
#if LANE_COUNT > SWV_BLOCK_WIDTH
        lane_store_halves(to + offset, second_half(to, at) + offset, rows[i]);
#else
        lane_store(to + offset, rows[i]);
#endif
    }
}

LANE_INLINE lane_trs load_blocks(const trs_block_r *blocks, lane_step at)
{
    whole_trs_fields trs;
    load_rows_of(trs.fields, 0, TRS_ROWS, blocks, at);
    return trs.value;
}

LANE_INLINE void store_blocks(trs_block_r *blocks, lane_step at, lane_trs trs)
{
    const whole_trs_fields rows = {trs};
    store_rows_of(blocks, at, 0, rows.fields, TRS_ROWS);
}

#endif
