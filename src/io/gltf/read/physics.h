/* What the readers of the physics extensions share. Nodes are numbered as in the file. */
#ifndef SWIVEL_IO_GLTF_READ_PHYSICS_H
#define SWIVEL_IO_GLTF_READ_PHYSICS_H

#include "io/gltf/document/dialect.h"
#include "io/gltf/read/parts.h"
#include "scene/build/colliders.h"

/* The shapes of the KHR or the OMI extensions. Start from {.source}. */
typedef struct gltf_shapes {
    swv_collider_source source;
    gltf_collection list;
    swvi_collider *read; /* by shape; NULL until one is asked for */
} gltf_shapes;

/* Start from {.document}. */
typedef struct gltf_physics {
    const gltf_document *document;
    struct gltf_subtree *subtrees; /* by node; NULL until one is asked for */
    size_t subtree_visits;
} gltf_physics;

/* The scene's mesh for a required reference; NULL under SWV_LOAD_SKIP_MESHES. */
swv_status swvi_gltf_collider_mesh(const swv_scene_mesh **out, const gltf_document *document,
                                   gltf_value reference);

/* Gives a collider the meshes of a node and its descendants, joined in that node's space. */
swv_status swvi_gltf_subtree_mesh(swvi_collider *collider, gltf_physics *physics,
                                  gltf_value reference);

/* Gives a collider, which has only its source, the listed shape that `reference` names. */
swv_status swvi_gltf_listed_shape(swvi_collider *collider, gltf_shapes *shapes,
                                  const gltf_document *document, gltf_value reference);

swv_status swvi_gltf_read_blender_gravity(const gltf_document *document);
swv_status swvi_gltf_read_blender_body(const gltf_document *document, size_t node);

#endif
