/* A scene in the making. Readers, passes and the public builder all fill one. */
#ifndef SWIVEL_SCENE_BUILD_BUILD_H
#define SWIVEL_SCENE_BUILD_BUILD_H

#include <swivel/io.h>

#include "scene/scene.h"
#include "support/encoding.h"
#include "support/stages.h"

/* The share of the remaining work that each stage of a load is taken to be. */
#define SWVI_READING_SHARE 0.1
#define SWVI_PARSING_SHARE 0.4
#define SWVI_DECODING_SHARE 0.9

typedef struct swvi_build {
    swv_scene *scene;
    swv_load_options options; /* with the defaults filled in */
    swvi_decoder names;       /* for options.encoding */
    swvi_report report;
    swvi_stages stages;
    uint64_t stored_keys; /* so far: once each, however many tracks share them */
    swvi_arena scratch;   /* released when the build ends, however it ends */
    struct {
        size_t meshes, channels, colliders, animations;
    } room; /* as for swvi_arena_grow */
} swvi_build;

/* Begins an empty scene or else, with no options, one that is like the base. That one has lists of
 * its own, whose items may be changed. It shares all that they point to, and also its nodes. End
 * the build whatever the result. */
swv_status swvi_build_begin(swvi_build *build, const swv_scene *base,
                            const swv_load_options *options, swv_error *error);

/* Gives the scene if status is SWV_OK, and otherwise frees it and explains a want of memory. */
swv_status swvi_build_end(swv_scene **out, swvi_build *build, swv_status status);

/* Makes the nodes the scene's own, to be changed, with these columns among them. */
swv_status swvi_build_columns(swvi_build *build, unsigned wanted);

/* Nodes. */

/* A node as the file lists it. */
typedef struct swvi_node_outline {
    const char *name;  /* in the scene's arena */
    const char *place; /* for messages */
    int32_t parent;    /* an index into the outlines, or -1 */
    swv_node_kind kind;
    int32_t node; /* set by swvi_build_nodes: its index in the scene */
} swvi_node_outline;

/* Gives an empty scene these nodes, sorted parents first, and refuses cycles and excess depth. They
 * all have the same form, with the columns for it; the reader then writes their transforms. */
swv_status swvi_build_nodes(swvi_build *build, swvi_node_outline *outlines, size_t count,
                            swv_node_form form);

/* Appends an empty with an identity TRS. The name must last. */
swv_status swvi_build_node(size_t *node, swvi_build *build, const char *name, int32_t parent);
/* The same, named after `model` with a suffix. */
swv_status swvi_build_helper(size_t *node, swvi_build *build, size_t model, const char *suffix,
                             int32_t parent);

/* Each gives a node that form. */
swv_status swvi_build_node_trs(swvi_build *build, size_t node, const swv_trs_d *trs);
swv_status swvi_build_node_matrix(swvi_build *build, size_t node, const swv_mat4_d *affine);

/* A node that is hidden alone, but has no child that is shown, needs no more than SWVI_HIDDEN. */
swv_status swvi_build_hide_whole_trees(swvi_build *build);

/* After nodes were added, moved or given SWVI_ROLE_REMOVED: sorts them as swvi_build_nodes does,
 * and renumbers all that refers to them. Tracks, colliders and bodies go with their nodes; no skin
 * may use one that goes. *order, unless NULL, receives the old number of each node, in scratch. */
swv_status swvi_build_settle(const uint32_t **order, swvi_build *build);

/* The other lists. */

/* The name must last. Making room first refuses too many before any is added. */
swv_status swvi_build_channel_room(swvi_build *build, size_t more);
swv_status swvi_build_blend_channel(swvi_build *build, const char *name, double weight);
/* *out is valid until the next call. */
swv_status swvi_build_animation(swv_animation **out, swvi_build *build, const char *name);

#endif
