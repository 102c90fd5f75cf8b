/* The crowd kernel trusts its parents, which crowd.real.c checks. */
#ifndef SWIVEL_TRANSFORM_CROWD_KERNELS_H
#define SWIVEL_TRANSFORM_CROWD_KERNELS_H

#include <swivel/crowd.h>

#include "simd/real.h"

typedef SWV_P(swv_affine_block) affine_block_r;

void SWV_P(swvi_crowd_world)(affine_block_r *world, const trs_block_r *local, const int32_t *parent,
                             size_t node_count, size_t instance_count);

#endif
