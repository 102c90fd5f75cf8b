/* What the files of skinning share. */
#ifndef SWIVEL_MESH_SKIN_KERNELS_H
#define SWIVEL_MESH_SKIN_KERNELS_H

#include <swivel/skin.h>

#include "mesh/vertex_lanes.h"

typedef SWV_P(swv_skin) skin_r;
typedef SWV_P(swv_dual_joint) dual_joint_r;

/* Checks the influences of `count` vertices. `complete` becomes the skin with its joint_size set.
 */
swv_status SWV_P(swvi_check_influences)(skin_r *complete, const skin_r *skin, size_t count);

/* Skins the vertices from `first` up to `end`, by influences that are known to be valid. With
 * `normalised`, each vertex's weights are also known to sum to 1. */
swv_status SWV_P(swvi_skin_range)(const vertices_r *out, const const_vertices_r *in, size_t first,
                                  size_t end, skin_r skin, bool normalised);

/* The kernel of that. The skin has its fallback set. */
void SWV_P(swvi_skin_checked)(const vertices_r *out, const const_vertices_r *in, size_t first,
                              size_t end, const skin_r *skin, bool normalised);

#endif
