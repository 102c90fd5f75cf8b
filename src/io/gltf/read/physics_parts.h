/* What the readers of the physics extensions share. Nodes are numbered as in the file. */
#ifndef SWIVEL_IO_GLTF_READ_PHYSICS_PARTS_H
#define SWIVEL_IO_GLTF_READ_PHYSICS_PARTS_H

#include <swivel/scene_physics.h>

#include "io/gltf/document/document.h"
#include "scene/build/collider_mesh.h"

typedef struct gltf_physics {
    const gltf_document *document;
    swvi_array colliders;          /* of swv_collider */
    struct gltf_subtree *subtrees; /* by node; NULL until one is asked for */
    size_t subtree_visits;
} gltf_physics;

/* The KHR or the OMI extensions: one model, with other names and defaults. */
typedef struct gltf_dialect {
    swv_collider_source source;
    const char *body_extension, *shape_extension;
    double round_radius, capsule_length, cylinder_height; /* defaults */
    gltf_collection shapes;
    struct gltf_shape *read_shapes; /* by shape; NULL until one is asked for */
    struct gltf_motion *motions;    /* by the scene's node; NULL if no node has any */
} gltf_dialect;

/* With nothing read yet. */
extern const gltf_dialect swvi_gltf_khr_dialect, swvi_gltf_omi_dialect;

/* A collider on this node with every default, to be filled in and added. */
swv_collider swvi_gltf_new_collider(const gltf_physics *physics, swv_collider_source source,
                                    size_t node);
swv_status swvi_gltf_add_collider(gltf_physics *physics, const swv_collider *collider);

/* The scene's mesh for a required reference; NULL under SWV_LOAD_SKIP_MESHES. */
swv_status swvi_gltf_collider_mesh(const swv_scene_mesh **out, const gltf_document *document,
                                   gltf_value reference);

/* The same for the meshes of a node and its descendants, joined in that node's space. */
swv_status swvi_gltf_subtree_mesh(const swv_scene_mesh **out, gltf_physics *physics,
                                  gltf_value reference);

swv_status swvi_gltf_read_blender_gravity(const gltf_document *document);
swv_status swvi_gltf_read_blender_body(gltf_physics *physics, size_t node);

/* For every node, before any collider of the dialect. */
swv_status swvi_gltf_read_motions(gltf_dialect *dialect, const gltf_document *document);
swv_status swvi_gltf_read_rigid_collider(gltf_physics *physics, gltf_dialect *dialect, size_t node);

/* A listed capsule's or cylinder's numbers, defaults included. Set has_caps first. */
swv_status swvi_gltf_read_taper(swvi_taper *taper, const gltf_dialect *dialect,
                                gltf_value parameters);

/* Gives a collider the listed shape that `reference` names. One that is no collider of ours, a
 * plane, sets *supported to false, with a warning. */
swv_status swvi_gltf_listed_shape(swv_collider *collider, bool *supported, gltf_dialect *dialect,
                                  const gltf_document *document, gltf_value reference);

#endif
