/* What bake.real.c and bake.batch.c share. */
#ifndef SWIVEL_MESH_BAKE_KERNELS_H
#define SWIVEL_MESH_BAKE_KERNELS_H

#include <swivel/bake.h>

#include "mesh/vertex_lanes.h"

/* Each delta becomes m * delta / |m * base|, or m * delta where that length is 0. */
void SWV_P(bake_direction_deltas)(vec3_r *deltas, size_t deltas_stride, const vec3_r *bases,
                                  size_t bases_stride, size_t count, const mat3_r *m);

#endif
