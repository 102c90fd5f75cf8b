/* The inside of a scene. Readers fill it through build.h. */
#ifndef SWIVEL_SCENE_SCENE_H
#define SWIVEL_SCENE_SCENE_H

#include <stddef.h>
#include <stdint.h>

#include <swivel/scene.h>
#include <swivel/scene_mesh.h>
#include <swivel/scene_physics.h>

#include "scene/animation/animation.h"
#include "support/memory.h"
#include "support/report.h"

/* What a node is for, where it is no part of the model. */
typedef uint8_t swvi_node_role;
enum {
    SWVI_ROLE_NONE = 0,
    SWVI_ROLE_VIEWPORT, /* a view of the tool that wrote the file; it has no child and no mesh */
    SWVI_ROLE_TARGET,   /* what a camera or light looks at; it holds nothing either */
    SWVI_ROLE_STAND_IN  /* an empty left where the exporter dropped a camera or light */
};

/* One array per attribute, parents first, in the form that the core's batches take. */
typedef struct swvi_nodes {
    size_t count;
    const char **names;
    int32_t *parents;
    swv_node_kind *kinds;
    swvi_node_role *roles;
    swv_pivot_chain_d *chains;
    swv_inherit_mode *inherit_modes;
    swv_geometric_transform_d *geometric;
    /* Set where the nodes are plain: the chains and geometric transforms are then identities, and
     * the inherit modes plain. A node with a matrix has its nearest TRS here. */
    swv_trs_d *trs;
    const swv_mat4_d **matrices;      /* set with trs; NULL for a node that has none */
    const swv_scene_camera **cameras; /* may be NULL, as may each */
    swv_light_kind *lights;           /* may be NULL */
} swvi_nodes;

typedef struct swvi_meshes {
    size_t count;
    swv_scene_mesh *items;
    swv_mesh_instance *instances; /* by node, with a NULL mesh for none; or NULL for no mesh */
} swvi_meshes;

typedef struct swvi_blend_channels {
    size_t count;
    const char **names;
    double *weights; /* as stored; 1 is 100% */
} swvi_blend_channels;

typedef struct swvi_physics {
    size_t collider_count;
    const swv_collider *colliders;
    bool has_gravity;
    double gravity;
} swvi_physics;

/* What it takes to open a glTF 2.0 file again. All zero unless it was kept. */
typedef struct swvi_source {
    swvi_text content;
    const char *path; /* NULL for memory or a stream */
    swv_load_options options;
} swvi_source;

struct swv_scene {
    swvi_heap heap;
    swvi_arena arena;   /* owns all that the scene points to */
    uint64_t max_items; /* as in swv_load_options */
    swv_format format;
    uint32_t format_version;
    swv_frame frame;
    swvi_nodes nodes;
    swvi_meshes meshes;
    swvi_blend_channels blend_channels;
    swvi_animations animations;
    swvi_physics physics;
    swvi_warnings warnings;
    swvi_source source;
};

static inline bool swvi_is_gltf(const swv_scene *scene)
{
    return scene->format == SWV_FORMAT_GLTF_BINARY || scene->format == SWV_FORMAT_GLTF_TEXT;
}

/* An empty scene, allocated from heap and holding a copy of it. NULL if out of memory. */
swv_scene *swvi_scene_create(swvi_heap *heap);

#endif
