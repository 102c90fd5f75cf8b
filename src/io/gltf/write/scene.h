/* The parts of swvi_gltf_write. Nodes keep the scene's numbers. */
#ifndef SWIVEL_IO_GLTF_WRITE_SCENE_H
#define SWIVEL_IO_GLTF_WRITE_SCENE_H

#include "io/gltf/write/mesh.h"
#include "scene/convert/plan.h"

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
    swvi_array joint_lists;  /* of gltf_joint_list, by the output's skin */
} gltf_writer;

typedef struct gltf_joint_list {
    size_t count;
    const uint32_t *nodes;
    const swv_mat4_d *inverse_binds;
} gltf_joint_list;

typedef struct gltf_out_skin {
    const swv_scene_skin *source;
    uintptr_t key[2]; /* the addresses of the source and of the mesh */
    uint32_t index;
    gltf_joint_map map;
} gltf_out_skin;

/* The skin of a node that has one, for vertices put through its anchor's mesh matrix. */
swv_status swvi_gltf_out_skin(const gltf_out_skin **skin, gltf_writer *writer, size_t node);

/* Follows the nodes. Writes their skins, with every bone that is in none added to one. */
swv_status swvi_gltf_out_skins(gltf_writer *writer);

/* The weight of each of a mesh's targets, in-betweens included, from that of each morph. */
swv_status swvi_gltf_target_weights(double *targets, const swv_scene_mesh *mesh,
                                    const double *morph_weights, double *scratch);

/* Keys for all the morph targets of a node, as glTF animates them together. There are none if the
 * animation, whose keys are baked, drives none of the node's morphs. */
swv_status swvi_gltf_weight_keys(swv_sampler_d *out, swvi_arena *arena,
                                 const swv_animation *animation, const swv_mesh_instance *instance,
                                 double tolerance);

/* The times of those keys. */
typedef struct gltf_weight_keys {
    float *times;
    size_t count;
    bool stepped;
} gltf_weight_keys;

/* Drops the times without which every track keeps within the tolerance. tracks is by the mesh's
 * morph, with NULL for one that is still. */
swv_status swvi_gltf_thin_weight_times(gltf_weight_keys *keys, swvi_arena *arena,
                                       const swv_scene_mesh *mesh, const swv_track_f *const *tracks,
                                       double tolerance);

/* Follows the nodes, as only those with a mesh can have weights. */
swv_status swvi_gltf_out_animations(gltf_writer *writer, swvi_progress *progress);

/* Each gives GLTF_OUT_NONE for a node that has none. */
uint32_t swvi_gltf_out_camera(gltf_writer *writer, size_t node);
uint32_t swvi_gltf_out_light(gltf_writer *writer, size_t node);

/* The BLENDER_physics member of the extensions of a node that has colliders. */
swv_status swvi_gltf_out_body(swvi_json *json, gltf_writer *writer, size_t node);

#endif
