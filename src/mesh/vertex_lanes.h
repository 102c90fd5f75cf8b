/* Vertices through a matrix. */
#ifndef SWIVEL_MESH_VERTEX_LANES_H
#define SWIVEL_MESH_VERTEX_LANES_H

#include <swivel/vertices.h>

#include "math/matrix/normal_lanes.h"

typedef SWV_P(swv_tangent) tangent_r;
typedef SWV_P(swv_vertices) vertices_r;
typedef SWV_P(swv_const_vertices) const_vertices_r;

typedef struct {
    lane_vec3 direction;
    lane sign;
} lane_tangent;

#if LANE_COUNT > 1
LANE_LOAD_AND_STORE(tangent, lane_tangent, tangent_r)
#endif

LANE_INLINE lane_tangent tangent_transform(lane_mat3 m, lane_mask mirrors, lane_tangent tangent)
{
    return (lane_tangent){vec3_normalize(mat3_transform(m, tangent.direction)),
                          lane_negate_if(mirrors, tangent.sign)};
}

#endif
