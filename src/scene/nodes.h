/* A scene's nodes: a column for each attribute, in the form that the core's batches take. */
#ifndef SWIVEL_SCENE_NODES_H
#define SWIVEL_SCENE_NODES_H

#include <swivel/scene.h>
#include <swivel/scene_mesh.h>

#include "scene/look.h"
#include "support/memory.h"

/* What a node is for, where it is no part of the model. */
typedef uint8_t swvi_node_role;
enum {
    SWVI_ROLE_NONE = 0,
    SWVI_ROLE_VIEWPORT, /* a view of the tool that wrote the file, or the helper of one */
    SWVI_ROLE_TARGET,   /* what a camera or light looks at; it holds nothing either */
    SWVI_ROLE_STAND_IN, /* an empty left where the exporter dropped a camera or light */
    SWVI_ROLE_REMOVED   /* only while a scene is being built */
};

/* Facts about a node, joined by |. */
enum {
    SWVI_HIDDEN = 1,         /* with all that is below it, as stored */
    SWVI_OUTSIDE = 2,        /* the chosen scene of its file */
    SWVI_PINNED = 4,         /* data that is not understood may depend on its space */
    SWVI_PINNED_LOCAL = 8,   /* and on its local transform, as it stands in for another node */
    SWVI_HIDDEN_ALONE = 16,  /* while something below it is shown */
    SWVI_WAS_SLOPPY = 32,    /* its stored rotation was not of unit length */
    SWVI_HAS_SHAPE = 64,     /* its file gives it a KHR or OMI collider or trigger */
    SWVI_ONLY_COLLIDES = 128 /* its mesh is named as one that serves for nothing else */
};

typedef struct swvi_nodes {
    size_t count;
    size_t room; /* in each column; 0 while they are another scene's */
    const char **names;
    int32_t *parents;
    swv_node_kind *kinds;
    swvi_node_role *roles;
    uint8_t *forms; /* of swv_node_form */
    uint8_t *flags;
    /* Each of the rest is NULL if no node needs it. */
    swv_pivot_chain_d *chains;
    swv_inherit_mode *inherit_modes;
    swv_geometric_transform_d *geometric;
    swv_trs_d *trs; /* a node with a matrix has its nearest TRS here */
    const swv_mat4_d **matrices;
    const swv_scene_camera **cameras;
    swv_light_kind *lights;
    swv_mesh_instance *instances;           /* with a NULL mesh for none */
    const swvi_material *const **materials; /* one for each of its instance's names, or NULL */
    const swvi_beam **beams;
    const swvi_property **properties;
    swvi_gaze *gazes;
    swvi_origin *origins;
} swvi_nodes;

/* Columns, to be joined by |. */
enum {
    SWVI_CHAINS = 1 << 0,
    SWVI_INHERIT_MODES = 1 << 1,
    SWVI_GEOMETRIC = 1 << 2,
    SWVI_TRS = 1 << 3,
    SWVI_MATRICES = 1 << 4,
    SWVI_CAMERAS = 1 << 5,
    SWVI_LIGHTS = 1 << 6,
    SWVI_INSTANCES = 1 << 7,
    SWVI_ORIGINS = 1 << 8,
    SWVI_MATERIALS = 1 << 9,
    SWVI_BEAMS = 1 << 10,
    SWVI_PROPERTIES = 1 << 11,
    SWVI_GAZES = 1 << 12
};

/* These return false if out of memory. A blank node is a top-level empty, with an identity TRS. */

/* Adds those that are missing, with blank entries. The first six are always added. */
bool swvi_nodes_add_columns(swvi_nodes *nodes, swvi_arena *arena, unsigned wanted);

/* Copies the chosen nodes, or for NULL the first ones, with room for more. out may be all. Parents
 * keep their old numbers. */
bool swvi_nodes_pick(swvi_nodes *out, swvi_arena *arena, const swvi_nodes *all,
                     const uint32_t *chosen, size_t count, size_t room);

bool swvi_nodes_append_blank(swvi_nodes *nodes, swvi_arena *arena);

/* An entry of a column that may be missing. */
const swv_pivot_chain_d *swvi_node_chain(const swvi_nodes *nodes, size_t node);
const swv_geometric_transform_d *swvi_node_geometric(const swvi_nodes *nodes, size_t node);

#define SWVI_SHEAR_SUFFIX "_Shear"
#define SWVI_GEOMETRY_SUFFIX "_Geometry"

/* By their names, which are all that a file keeps of that. */
bool swvi_is_shear_helper(const swvi_nodes *nodes, size_t node);
bool swvi_is_geometry_helper(const swvi_nodes *nodes, size_t node);

static inline swv_inherit_mode swvi_node_inherit_mode(const swvi_nodes *nodes, size_t node)
{
    return nodes->inherit_modes ? nodes->inherit_modes[node] : SWV_INHERIT_PLAIN;
}

static inline swvi_origin swvi_node_origin(const swvi_nodes *nodes, size_t node)
{
    return nodes->origins ? nodes->origins[node] : (swvi_origin){0};
}

static inline void swvi_node_mark(const swvi_nodes *nodes, size_t node, uint32_t marks)
{
    if (nodes->origins)
        nodes->origins[node].marks |= marks;
}

#endif
