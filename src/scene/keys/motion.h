/* Walking the nodes that an animation reaches, parents first, with each one's local transform at
 * all of its frames. */
#ifndef SWIVEL_SCENE_KEYS_MOTION_H
#define SWIVEL_SCENE_KEYS_MOTION_H

#include "scene/keys/timeline.h"
#include "scene/pose/reach.h"
#include "support/progress.h"

/* A scale for each frame of a timeline, or with a step of 0 one for all. */
typedef struct swvi_scales {
    const swv_vec3_d *values;
    size_t step;
} swvi_scales;

/* How much of a node's scale its children undo. */
typedef enum swvi_undone { SWVI_UNDONE_NOT, SWVI_UNDONE_PROPORTIONS, SWVI_UNDONE_ALL } swvi_undone;

/* A node's scale as in swv_inherit_state, in one clip. A factor that is the same on all axes
 * cancels further down, so it is left out of what a node inherits. */
typedef struct swvi_scaling {
    const swvi_driven *driven; /* or NULL */
    swv_inherit_mode mode;     /* plain where the node's own comes to the same */
    swvi_undone undone;
    bool is_one, inherited_is_even, is_even, inherited_varies, varies;
    bool vanishes; /* where it is undone, and at this time */
    double vanish_time;
    /* Nodes that undo a changing scale share their frames with its owner, which leads their list.
     */
    int32_t leader, next;
    const swvi_timeline *line;    /* a leader's */
    swvi_scales inherited, total; /* if it is undone */
} swvi_scaling;

/* The arrays are by frame, and last until the next node's visit. */
typedef struct swvi_motion {
    size_t node;
    const swvi_timeline *line;
    const swvi_scaling *own, *parent;
    swv_trs_d *local;    /* before its inherit mode */
    swv_trs_d *geometry; /* NULL unless the geometric transform departs from the stored one */
} swvi_motion;

/* Which nodes are wanted at every frame. The others may come at just the first. */
typedef enum swvi_walk_depth {
    SWVI_WALK_SHEAR,   /* those that may need a helper */
    SWVI_WALK_EXTENTS, /* also those whose translation or scale may change */
    SWVI_WALK_ALL
} swvi_walk_depth;

typedef struct swvi_walker {
    const swv_scene *scene;
    swvi_report *report;
    swvi_reach reach;
    swvi_scaling *scalings; /* by node */
    uint64_t samples;       /* of what moves, over all walks */
    swvi_progress progress; /* the caller advances it; long walks repeat its report */
    uint64_t next_poll;
    swvi_arena shared; /* for one walk */
    swvi_array frames, angles, members, room, transforms;
} swvi_walker;

typedef swv_status swvi_motion_visitor(void *user, const swvi_motion *motion);

/* Release the walker even if this fails. */
swv_status swvi_walker_begin(swvi_walker *walker, swvi_arena *arena, const swv_scene *scene,
                             swvi_report *report);
void swvi_walker_release(swvi_walker *walker);

/* Sets the walker's reach, which for the stored pose is everything. A failure that has no message
 * yet, the visitor's too, gets one that names the node. */
swv_status swvi_walk(swvi_walker *walker, const swvi_clip *clip, swvi_walk_depth depth,
                     swvi_motion_visitor *visit, void *user);

/* The timeline of one blend channel, which lasts until the next call. */
swv_status swvi_walker_weight_line(swvi_timeline *out, swvi_walker *walker, const swvi_clip *clip,
                                   const swvi_driven *driven);
/* The same for the walker's members, whose motions are multiplied together. Each frame counts for
 * `cost` samples. */
swv_status swvi_walker_add_member(swvi_walker *walker, const swvi_driven *driven);
swv_status swvi_walker_mixed_line(swvi_timeline *out, swvi_walker *walker, const swvi_clip *clip,
                                  uint64_t cost);
/* Counts samples against the limit, and polls the progress. */
swv_status swvi_walker_spend(swvi_walker *walker, uint64_t samples);
/* Gives a failure of baking its message. */
swv_status swvi_walker_blame(const swvi_walker *walker, swv_status status, const char *what,
                             const char *name);

/* scaling.c */

/* Fills the scalings of the nodes in reach, but for their values. */
void swvi_plan_scalings(swvi_walker *walker, const swv_animation *animation);
swv_vec3_d swvi_own_scale_at(const swv_scene *scene, size_t node, swvi_moment moment);
bool swvi_track_is_still(const swv_animation *animation, const swvi_track *track);
/* Holds the spans in which a scale that is undone changes so much that the blend of it, times the
 * blend of its inverse, would be far from 1. */
void swvi_hold_collapses(swvi_array *frames, const swv_animation *animation,
                         const swvi_scaling *scaling);
/* Keeps the scales of a node for the children that undo them, and lifts those from zero. */
swv_status swvi_keep_scales(swvi_scaling *own, swvi_arena *arena, const swvi_motion *motion);
/* What a node inherits at a frame. */
swv_vec3_d swvi_inherited_scale(const swvi_motion *motion, size_t frame);

/* The node as a plain child at a frame, as near as one TRS gets. *shear receives how far off its
 * axes then are, as a share of their length. */
swv_trs_d swvi_nearest_local(double *shear, const swv_scene *scene, const swvi_motion *motion,
                             size_t frame);
/* The same with no loss, as the child of a helper. */
swv_status swvi_split_local(swv_trs_d *helper, swv_trs_d *node, const swv_scene *scene,
                            const swvi_motion *motion, size_t frame);

#endif
