/* A scene's mesh under a matrix. */
#ifndef SWIVEL_SCENE_BUILD_MESH_TRANSFORM_H
#define SWIVEL_SCENE_BUILD_MESH_TRANSFORM_H

#include "scene/scene.h"
#include "support/catalog.h"

/* Meshes that shared an array, and go through the same matrix, still do. Start from {.arena} for
 * the new meshes and {.made.arena} for scratch. */
typedef struct swvi_mesh_mover {
    swvi_arena *arena;
    swvi_catalog made;
} swvi_mesh_mover;

/* Directions are not normalised, so each keeps its proportion to its morphs' deltas. Under a mirror
 * the polygons are reversed. Fails, with no message, for memory or with SWV_ERR_NOT_FINITE. */
swv_status swvi_transform_mesh(swv_scene_mesh **out, swvi_mesh_mover *mover,
                               const swv_scene_mesh *mesh, const swv_mat4_d *affine);

#endif
