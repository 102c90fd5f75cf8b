/** @file
 *  Crowds: the world matrices of many instances of one skeleton, an instance to a SIMD lane.
 *
 *  A block holds one node of SWV_CROWD_WIDTH instances. Node n of instance i is slot
 *  i % SWV_CROWD_WIDTH of block i / SWV_CROWD_WIDTH * node_count + n. Arrays must not overlap. */
#ifndef SWIVEL_CROWD_H
#define SWIVEL_CROWD_H

#include "block.h"
#include "status.h"

SWV_BEGIN_DECLS

/** The instances in a block. */
#define SWV_CROWD_WIDTH SWV_BLOCK_WIDTH

/** The length of a crowd's arrays of blocks. */
#define SWV_CROWD_BLOCKS(node_count, instance_count)                                               \
    (SWV_BLOCKS(instance_count) * (size_t)(node_count))

/** Affine matrices without their last row: m[3 * column + row][slot]. */
typedef struct swv_affine_block_f {
    float m[12][SWV_CROWD_WIDTH];
} swv_affine_block_f;

typedef struct swv_affine_block_d {
    double m[12][SWV_CROWD_WIDTH];
} swv_affine_block_d;

/** swv_hierarchy_world_f() for each instance, with the same rules and failures for parent, which
 *  has node_count entries. Rotations are normalised. A root's local transform places its instance.
 *
 *  Whole blocks are read and written. Spare slots in the last ones may hold anything and affect no
 *  instance, though ordinary transforms there are fastest. */
SWV_API swv_status swv_crowd_world_f(swv_affine_block_f *world, const swv_trs_block_f *local,
                                     const int32_t *parent, size_t node_count,
                                     size_t instance_count);
SWV_API swv_status swv_crowd_world_d(swv_affine_block_d *world, const swv_trs_block_d *local,
                                     const int32_t *parent, size_t node_count,
                                     size_t instance_count);

/** Fills blocks from local[instance * node_count + node]. Spare slots repeat the last instance. */
SWV_API void swv_crowd_pack_f(swv_trs_block_f *blocks, const swv_trs_f *local, size_t node_count,
                              size_t instance_count);
SWV_API void swv_crowd_pack_d(swv_trs_block_d *blocks, const swv_trs_d *local, size_t node_count,
                              size_t instance_count);

/** Fills world[instance * node_count + node] from blocks. */
SWV_API void swv_crowd_unpack_f(swv_mat4_f *world, const swv_affine_block_f *blocks,
                                size_t node_count, size_t instance_count);
SWV_API void swv_crowd_unpack_d(swv_mat4_d *world, const swv_affine_block_d *blocks,
                                size_t node_count, size_t instance_count);

SWV_END_DECLS

#endif
