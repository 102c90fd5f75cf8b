/** @file
 *  Blocks: eight transforms side by side, which SIMD code reads without shuffling. A pose has a
 *  joint in each slot, and a crowd an instance.
 *
 *  The layout is the same on every target. Blocks need only their numbers' alignment, but are
 *  fastest on a multiple of 64 bytes. */
#ifndef SWIVEL_BLOCK_H
#define SWIVEL_BLOCK_H

#include "types.h"

SWV_BEGIN_DECLS

/** The slots in a block. */
#define SWV_BLOCK_WIDTH 8

/** The blocks that hold count transforms. */
#define SWV_BLOCKS(count) (((size_t)(count) + SWV_BLOCK_WIDTH - 1) / SWV_BLOCK_WIDTH)

/** Local transforms, indexed [component][slot]. */
typedef struct swv_trs_block_f {
    float translation[3][SWV_BLOCK_WIDTH];
    float rotation[4][SWV_BLOCK_WIDTH]; /**< x, y, z, w. */
    float scale[3][SWV_BLOCK_WIDTH];
} swv_trs_block_f;

typedef struct swv_trs_block_d {
    double translation[3][SWV_BLOCK_WIDTH];
    double rotation[4][SWV_BLOCK_WIDTH];
    double scale[3][SWV_BLOCK_WIDTH];
} swv_trs_block_d;

/** The transform in slot index % SWV_BLOCK_WIDTH of block index / SWV_BLOCK_WIDTH. */
SWV_API swv_trs_f swv_blocks_get_f(const swv_trs_block_f *blocks, size_t index);
SWV_API swv_trs_d swv_blocks_get_d(const swv_trs_block_d *blocks, size_t index);

/** Replaces that transform. */
SWV_API void swv_blocks_set_f(swv_trs_block_f *blocks, size_t index, const swv_trs_f *trs);
SWV_API void swv_blocks_set_d(swv_trs_block_d *blocks, size_t index, const swv_trs_d *trs);

/** Fills SWV_BLOCKS(count) blocks from a packed array. Spare slots repeat the last transform. */
SWV_API void swv_blocks_pack_f(swv_trs_block_f *blocks, const swv_trs_f *trs, size_t count);
SWV_API void swv_blocks_pack_d(swv_trs_block_d *blocks, const swv_trs_d *trs, size_t count);

/** Fills a packed array from blocks. */
SWV_API void swv_blocks_unpack_f(swv_trs_f *trs, const swv_trs_block_f *blocks, size_t count);
SWV_API void swv_blocks_unpack_d(swv_trs_d *trs, const swv_trs_block_d *blocks, size_t count);

SWV_END_DECLS

#endif
