/* Meshes and materials, each written once however many nodes need it. */
#ifndef SWIVEL_IO_GLTF_WRITE_MESH_H
#define SWIVEL_IO_GLTF_WRITE_MESH_H

#include "io/gltf/write/geometry.h"
#include "support/map.h"

/* Numbers its keys in order of first use. */
typedef struct gltf_catalog {
    swvi_map map;
    size_t count;
} gltf_catalog;

typedef struct gltf_meshes {
    gltf_out *out;
    gltf_catalog materials, geometries, meshes;
    gltf_geometry *geometry_items;
} gltf_meshes;

/* How one node shows a geometry. */
typedef struct gltf_mesh_use {
    const swv_mesh_instance *instance; /* for its material names; may be NULL */
    const double *weights;             /* one for each target, or NULL */
} gltf_mesh_use;

/* Makes room for a mesh for each node and collider of the scene. */
swv_status swvi_gltf_meshes_begin(gltf_meshes *meshes, gltf_out *out, const swv_scene *scene);

/* Sources are told apart by their pointers, so these must stay distinct. */
swv_status swvi_gltf_shared_geometry(const gltf_geometry **geometry, gltf_meshes *meshes,
                                     const gltf_geometry_source *source);

swv_status swvi_gltf_shared_mesh(uint32_t *index, gltf_meshes *meshes,
                                 const gltf_geometry *geometry, gltf_mesh_use use);

#endif
