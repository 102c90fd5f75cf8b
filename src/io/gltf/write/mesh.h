/* Meshes, each written once however many nodes need it. */
#ifndef SWIVEL_IO_GLTF_WRITE_MESH_H
#define SWIVEL_IO_GLTF_WRITE_MESH_H

#include "io/gltf/document/kept.h"
#include "io/gltf/write/geometry.h"
#include "io/gltf/write/looks.h"

typedef struct gltf_meshes {
    gltf_out *out;
    const gltf_kept *kept; /* or NULL */
    gltf_looks looks;
    swvi_catalog named_materials, geometries, meshes, arrays;
    uint8_t *verdicts; /* by the source's accessor: 0 until it is known, 1 if sound, 2 if sloppy */
    bool has_bare_names;
} gltf_meshes;

/* How one node shows a mesh. Any of these may be NULL. */
typedef struct gltf_mesh_use {
    const swv_mesh_instance *instance;     /* for its material names */
    const swvi_material *const *materials; /* for those */
    double scale;                          /* as in swvi_mesh; 0 for the source's change of unit */
    const double *weights;                 /* one for each target */
    const swvi_joint_map *skin;
    bool only_collides;
} gltf_mesh_use;

static inline gltf_mesh_use swvi_gltf_use_of(const swv_scene *scene, size_t node)
{
    return (gltf_mesh_use){swv_scene_node_mesh(scene, node),
                           .materials =
                               scene->nodes.materials ? scene->nodes.materials[node] : NULL,
                           .only_collides = scene->nodes.flags[node] & SWVI_ONLY_COLLIDES};
}

swv_status swvi_gltf_meshes_begin(gltf_meshes *meshes, gltf_out *out, const gltf_kept *kept);

/* For one of a scene's meshes. One with no origin needs a point. */
swv_status swvi_gltf_out_mesh(uint32_t *id, gltf_meshes *meshes, const swv_scene_mesh *mesh,
                              gltf_mesh_use use);

swv_status swvi_gltf_out_geometry_mesh(uint32_t *id, gltf_meshes *meshes,
                                       const gltf_geometry *geometry, gltf_mesh_use use);

/* One of the source's meshes, primitive by primitive, with new data only where `mesh` has changed.
 * That and the skin may be NULL. */
swv_status swvi_gltf_carry_mesh(uint32_t *id, gltf_meshes *meshes, size_t index,
                                const swv_scene_mesh *mesh, const swvi_joint_map *skin);

/* Those of the source that nothing has used. Progress counts every mesh's points. */
swv_status swvi_gltf_out_spare_meshes(gltf_meshes *meshes, const swv_scene *scene,
                                      swvi_progress *progress);

#endif
