/* What bake.real.c and bake.batch.c share. */
#ifndef SWIVEL_MESH_BAKE_KERNELS_H
#define SWIVEL_MESH_BAKE_KERNELS_H

#include <swivel/bake.h>

#include "mesh/vertex_lanes.h"

typedef struct {
    vec3_r position, normal;
} oriented_point_r;

void SWV_P(swvi_bake_oriented_points)(oriented_point_r *out, size_t out_stride,
                                      const oriented_point_r *points, size_t points_stride,
                                      size_t count, const mat4_r *affine);
void SWV_P(swvi_bake_tangents)(tangent_r *out, size_t out_stride, const tangent_r *tangents,
                               size_t tangents_stride, size_t count, const mat4_r *affine);

/* Each delta becomes m * delta / |m * base|, or m * delta where that length is 0. */
void SWV_P(swvi_bake_direction_deltas)(vec3_r *deltas, size_t deltas_stride, const vec3_r *bases,
                                       size_t bases_stride, size_t count, const mat3_r *m);

#endif
