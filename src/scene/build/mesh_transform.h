/* A scene's mesh under a matrix. */
#ifndef SWIVEL_SCENE_BUILD_MESH_TRANSFORM_H
#define SWIVEL_SCENE_BUILD_MESH_TRANSFORM_H

#include <swivel/bounds.h>

#include "scene/scene.h"
#include "support/catalog.h"

/* Meshes that shared an array, and go through the same matrix, still do. Start from {.arena} for
 * the new meshes and {.made.arena} for scratch. */
typedef struct swvi_mesh_mover {
    swvi_arena *arena;
    swvi_catalog made;
} swvi_mesh_mover;

static inline swv_bounds_d swvi_mesh_box(const swv_scene_mesh *mesh)
{
    return swv_bounds_of_points_d(mesh->points, sizeof *mesh->points, mesh->point_count);
}

/* By how much it scales a length, where that has no direction. */
double swvi_mean_scale(const swv_mat4_d *affine);

/* Whether floats would lose the shape of what is in a box, as it lies so far from its origin. The
 * matrix may be NULL, and the tolerance 0 for the default. */
bool swvi_find_far_centre(swv_vec3_d *centre, swv_bounds_d box, const swv_mat4_d *affine,
                          double tolerance);

/* Directions are not normalised, so each keeps its proportion to its morphs' deltas. Under a mirror
 * the polygons are reversed. Fails, with no message, for memory or with SWV_ERR_NOT_FINITE. */
swv_status swvi_transform_mesh(swv_scene_mesh **out, swvi_mesh_mover *mover,
                               const swv_scene_mesh *mesh, const swv_mat4_d *affine);

#endif
