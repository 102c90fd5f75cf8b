/* The public builder: checks on a caller's data, in front of the build that readers fill. */
#ifndef SWIVEL_SCENE_BUILDER_STATE_H
#define SWIVEL_SCENE_BUILDER_STATE_H

#include <swivel/builder.h>

#include "scene/build/tracks.h"
#include "support/catalog.h"

/* What is still to be added to one animation. */
typedef struct swvi_new_tracks {
    swvi_track_list plain;
    swvi_track *curved;
    size_t curved_count, curved_room;
} swvi_new_tracks;

struct swv_builder {
    swvi_build build;
    swv_status status; /* of the first call that failed */
    swv_error error;
    size_t old_animation_count;
    swvi_new_tracks *tracks; /* by animation */
    size_t tracks_room;
    swvi_catalog keyed, bodies;
};

/* Runs a step unless an earlier one has failed. */
#define SWVI_BUILDER_STEP(builder, step)                                                           \
    ((builder) && (builder)->status == SWV_OK ? (void)((builder)->status = (step)) : (void)0)

/* Fails with a message that starts with `what "name": `. */
swv_status swvi_builder_fail(swv_builder *builder, swv_status status, const char *what,
                             const char *name, const char *format, ...) SWVI_PRINTF(5);
#define SWVI_FAIL_NODE(builder, status, node, ...)                                                 \
    swvi_builder_fail(builder, status, "node", (builder)->build.scene->nodes.names[node],          \
                      __VA_ARGS__)

/* Fails unless the index is below the count. `use` is the call. */
swv_status swvi_builder_find(swv_builder *builder, const char *use, const char *what, size_t index,
                             size_t count);

/* The same for a node, whose columns become the scene's own, with these among them. `data` is what
 * the call was given, and must not be NULL. */
swv_status swvi_builder_node(swv_builder *builder, const char *use, size_t node, const void *data,
                             unsigned columns);

/* `what` is the node's. */
swv_status swvi_builder_check_affine(swv_builder *builder, size_t node, const char *what,
                                     const swv_mat4_d *m);

/* In the scene's arena. NULL stands for "". */
swv_status swvi_builder_name(const char **name, swv_builder *builder);

/* The steps of finishing. The second follows the sorting of the nodes. */
swv_status swvi_builder_finish_animations(swv_builder *builder);
swv_status swvi_builder_bind_skins(swv_builder *builder);

#endif
