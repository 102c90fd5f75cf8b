/* The transforms along paths down a scene's hierarchy, at any moment and at every frame. */
#ifndef SWIVEL_SCENE_EDIT_PATHS_H
#define SWIVEL_SCENE_EDIT_PATHS_H

#include "scene/build/tracks.h"
#include "scene/keys/fit.h"
#include "scene/keys/motion.h"

typedef struct swvi_paths {
    swvi_build *build;
    const swv_scene *scene;
    swvi_walker walker;      /* its members are the nodes that decide the frames */
    swv_inherit_mode *modes; /* plain where a node's own always comes to the same */
    int32_t *climb;
    uint64_t cost; /* of one frame */
    swvi_array fitted;
} swvi_paths;

/* Release the paths even if this fails. */
swv_status swvi_paths_begin(swvi_paths *paths, swvi_build *build, const swv_scene *scene,
                            swv_progress observer);
void swvi_paths_release(swvi_paths *paths);

/* The inverse of an affine matrix. Tools store a scale of zero as 1e-12, so that fails too. */
swv_status swvi_undo(swv_mat4_d *out, const swv_mat4_d *matrix);

/* A node's own transform, with no regard for its inherit mode. */
swv_mat4_d swvi_own_matrix(const swv_scene *scene, size_t node, swvi_moment moment);

/* From a node's space to that of `top`, which is an ancestor or the node itself. -1 is the world.
 */
swv_mat4_d swvi_path_matrix(const swvi_paths *paths, int32_t top, int32_t node, swvi_moment moment);

/* Adds what the animation drives of such a path to the members. */
void swvi_paths_clear(swvi_paths *paths);
swv_status swvi_paths_add(swvi_paths *paths, const swv_animation *animation, int32_t top,
                          int32_t node);

/* An animation's range and all its keys, and the members' frames within that. */
swvi_clip swvi_whole_clip(const swv_animation *animation);
swv_status swvi_paths_line(swvi_timeline *out, swvi_paths *paths, const swvi_clip *clip);

/* Lists a track that has these values at every frame, but for rounding. The channel's tolerance is
 * not read. With `unless`, a track that would only hold that value is left out. */
swv_status swvi_paths_keep(swvi_track_list *list, swvi_paths *paths, swvi_channel channel,
                           size_t target, swvi_origin origin, const double *unless);

#endif
