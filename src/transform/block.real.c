#include <swivel/block.h>
#include <swivel/crowd.h>

#include <string.h>

#include "simd/real.h"

enum { ROWS = sizeof(trs_r) / sizeof(real) };

/* The first number of a transform. Each of the others is a row further on. */
static real *slot_of(const trs_block_r *blocks, size_t index)
{
    return (real *)&blocks[index / SWV_BLOCK_WIDTH] + index % SWV_BLOCK_WIDTH;
}

trs_r SWV_P(swv_blocks_get)(const trs_block_r *blocks, size_t index)
{
    real numbers[ROWS];
    for (size_t row = 0; row < ROWS; row++)
        numbers[row] = slot_of(blocks, index)[row * SWV_BLOCK_WIDTH];
    trs_r trs;
    memcpy(&trs, numbers, sizeof trs);
    return trs;
}

void SWV_P(swv_blocks_set)(trs_block_r *blocks, size_t index, const trs_r *trs)
{
    real numbers[ROWS];
    memcpy(numbers, trs, sizeof numbers);
    for (size_t row = 0; row < ROWS; row++)
        slot_of(blocks, index)[row * SWV_BLOCK_WIDTH] = numbers[row];
}

void SWV_P(swv_blocks_pack)(trs_block_r *blocks, const trs_r *trs, size_t count)
{
    SWV_P(swv_crowd_pack)(blocks, trs, 1, count);
}

void SWV_P(swv_blocks_unpack)(trs_r *trs, const trs_block_r *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        trs[i] = SWV_P(swv_blocks_get)(blocks, i);
}
