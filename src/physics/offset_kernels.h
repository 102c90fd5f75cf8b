/* The batch behind swv_shapes_world, for indices that are known to be in range. */
#ifndef SWIVEL_PHYSICS_OFFSET_KERNELS_H
#define SWIVEL_PHYSICS_OFFSET_KERNELS_H

#include "simd/real.h"

void SWV_P(swvi_world_from_offsets)(mat4_r *out, const mat4_r *offsets, const int32_t *nodes,
                                    size_t count, const mat4_r *node_world);

#endif
