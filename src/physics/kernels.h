/* The loops behind public calls that check or combine them. */
#ifndef SWIVEL_PHYSICS_KERNELS_H
#define SWIVEL_PHYSICS_KERNELS_H

#include "simd/real.h"

/* For indices that are known to be in range. */
void SWV_P(swvi_world_from_offsets)(mat4_r *out, const mat4_r *offsets, const int32_t *nodes,
                                    size_t count, const mat4_r *node_world);

/* Adds to *failures. */
void SWV_P(swvi_body_pose_n)(rigid_r *out, size_t out_stride, const mat4_r *world,
                             size_t world_stride, size_t count, size_t *failures);

#endif
