/* What the readers of the physics extensions share. Nodes are numbered as in the file. */
#ifndef SWIVEL_IO_GLTF_READ_PHYSICS_H
#define SWIVEL_IO_GLTF_READ_PHYSICS_H

#include "io/gltf/document/dialect.h"
#include "io/gltf/read/parts.h"
#include "scene/build/colliders.h"
#include "scene/physics/subtree.h"

/* The shapes of the KHR or the OMI extensions. Start from {.source}. */
typedef struct gltf_shapes {
    swv_collider_source source;
    gltf_collection list;
    swvi_collider *read; /* by shape; NULL until one is asked for */
} gltf_shapes;

/* The scene's mesh for a required reference; NULL under SWV_LOAD_SKIP_MESHES. */
swv_status swvi_gltf_collider_mesh(const swv_scene_mesh **out, const gltf_document *document,
                                   gltf_value reference);

/* Gives a collider, which has only its source, the listed shape that `reference` names. One of an
 * unknown type leaves its shape's type at GLTF_UNKNOWN_SHAPE. */
enum { GLTF_UNKNOWN_SHAPE = -1, GLTF_FAULTY_SHAPE = -2 };
swv_status swvi_gltf_listed_shape(swvi_collider *collider, gltf_shapes *shapes,
                                  const gltf_document *document, gltf_value reference);

/* Gives the colliders of one dialect their groups and masks. references has, for each that is
 * shown, its reference to a filter, which may be absent. */
swv_status swvi_gltf_set_filters(const gltf_document *document, swv_collider_source source,
                                 const gltf_value *references);

swv_status swvi_gltf_read_blender_gravity(const gltf_document *document);
swv_status swvi_gltf_read_blender_body(const gltf_document *document, size_t node);

#endif
