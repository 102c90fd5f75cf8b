/* The parts of swvi_gltf_write. Nodes keep the scene's numbers. */
#ifndef SWIVEL_IO_GLTF_WRITE_SCENE_H
#define SWIVEL_IO_GLTF_WRITE_SCENE_H

#include "io/gltf/write_mesh.h"
#include "scene/convert_plan.h"

typedef struct gltf_out_node {
    uint32_t top; /* its top-level ancestor, or itself */
    uint32_t first_child, next_sibling;
    uint32_t mesh, skin;
    size_t first_collider, collider_count;
    bool is_grouped; /* top-level, but put under the common root that a skin needs */
} gltf_out_node;

typedef struct gltf_writer {
    swvi_plan *plan;
    const swv_scene *scene;
    gltf_out out;
    gltf_meshes meshes;
    gltf_out_node *nodes;
    swvi_map skin_numbers; /* from a skin's key to the first node with it */
    struct gltf_out_skin *skins;
    uint32_t *joint_of_node; /* all GLTF_OUT_NONE between skins */
} gltf_writer;

typedef struct gltf_out_skin {
    const swv_scene_skin *source;
    uintptr_t key[2]; /* the addresses of the source and of the mesh */
    uint32_t index;
    gltf_joint_map map;
} gltf_out_skin;

/* The skin of a node that has one, for vertices put through its anchor's mesh matrix. */
swv_status swvi_gltf_out_skin(const gltf_out_skin **skin, gltf_writer *writer, size_t node);

/* The weight of each of a mesh's targets, in-betweens included, from that of each morph. */
swv_status swvi_gltf_target_weights(double *targets, const swv_scene_mesh *mesh,
                                    const double *morph_weights, double *scratch);

/* Keys for all the morph targets of a node, as glTF animates them together. */
typedef struct gltf_weight_keys {
    float *times;
    double *values;
    size_t count; /* 0 if the animation drives none of the node's morphs */
    bool stepped;
} gltf_weight_keys;

swv_status swvi_gltf_weight_keys(gltf_weight_keys *keys, swvi_arena *arena, const swvi_plan *plan,
                                 const swvi_plan_animation *animation,
                                 const swv_mesh_instance *instance);

/* Drops the times without which every track keeps within the tolerance. tracks is by the mesh's
 * morph, with NULL for one that is still. */
swv_status swvi_gltf_thin_weight_times(gltf_weight_keys *keys, swvi_arena *arena,
                                       const swv_scene_mesh *mesh, const swv_track_f *const *tracks,
                                       double tolerance);

/* Follows the nodes, as only those with a mesh can have weights. */
swv_status swvi_gltf_out_animation(gltf_writer *writer, const swvi_plan_animation *animation);

/* Each gives GLTF_OUT_NONE for a node that has none. */
uint32_t swvi_gltf_out_camera(gltf_writer *writer, size_t node);
uint32_t swvi_gltf_out_light(gltf_writer *writer, size_t node);

/* The BLENDER_physics member of the extensions of a node that has colliders. */
swv_status swvi_gltf_out_body(swvi_json *json, gltf_writer *writer, size_t node);

#endif
