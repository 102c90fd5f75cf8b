/* What skin.real.c and skin.batch.c share. */
#ifndef SWIVEL_MESH_SKIN_KERNELS_H
#define SWIVEL_MESH_SKIN_KERNELS_H

#include <swivel/skin.h>

#include "mesh/vertex_lanes.h"

typedef SWV_P(swv_skin) skin_r;
typedef SWV_P(swv_dual_joint) dual_joint_r;

/* The skin is valid, and has its joint_size and fallback set. */
void SWV_P(skin_checked)(const vertices_r *out, const const_vertices_r *in, size_t count,
                         const skin_r *skin);

#endif
