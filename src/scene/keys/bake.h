/* Baking a scene's animations to plain keys: survey them, fix the stored pose, then bake each. All
 * is in the scene's own frame. */
#ifndef SWIVEL_SCENE_KEYS_BAKE_H
#define SWIVEL_SCENE_KEYS_BAKE_H

#include <swivel/baked_keys.h>

#include "scene/keys/fit.h"
#include "scene/keys/motion.h"
#include "scene/keys/sizes.h"

/* What one node may become, from the top down: a helper that undoes its parent's scale, the node
 * itself, and a child for a geometric transform that moves. */
typedef enum swvi_part {
    SWVI_PART_HELPER,
    SWVI_PART_NODE,
    SWVI_PART_GEOMETRY,
    SWVI_PART_COUNT
} swvi_part;

/* What the surveys have shown of a node. The caller may clear the last two. */
typedef struct swvi_node_needs {
    double shear, shear_time; /* the worst, as in swvi_nearest_local */
    const swv_animation *shear_animation;
    bool undoes_zero;
    double zero_time;
    bool has_helper, has_geometry;
} swvi_node_needs;

typedef struct swvi_baked_track {
    uint32_t target; /* a node or, for SWV_TRACK_WEIGHT, a blend channel */
    swvi_part part;
    swv_track_d keys;
    /* If the keys are not within the tolerance at every frame: how far off they are, as a share of
     * the node's size, and when. Else 0. */
    double miss, miss_time;
    bool by_rounding; /* of their values to floats, and not for want of keys */
} swvi_baked_track;

typedef struct swvi_baker {
    swvi_walker walker;
    swv_bake_keys_options options; /* its frame is not used */
    double length_factor;          /* the unit of the result in the scene's; 0 if that varies */
    bool as_floats;
    swvi_arena arena;
    swvi_sizes sizes; /* measured once they are needed */
    swvi_node_needs *needs;
    swv_trs_d *stored[SWVI_PART_COUNT]; /* by node; set where the node has that part */
    struct swvi_extent *extents;
    swvi_array fitted, split;
    swvi_array tracks; /* of swvi_baked_track, from the last bake */
} swvi_baker;

/* Set options, length_factor and as_floats first. Release the baker even if this fails. */
swv_status swvi_baker_begin(swvi_baker *baker, swvi_heap *heap, const swv_scene *scene,
                            swvi_report *report);
void swvi_baker_release(swvi_baker *baker);

/* Adds to the needs what an animation, or for NULL the stored pose, shows. */
swv_status swvi_baker_survey(swvi_baker *baker, const swv_animation *animation);
/* Fills `stored`, for the parts that the needs now give each node. */
swv_status swvi_baker_pose_stored(swvi_baker *baker);
/* Fills `tracks`, with keys in the arena. A channel that the animation does not key has a track
 * only if it departs from the stored pose. Advances the walker's progress by SWVI_PROGRESS_STEP. */
swv_status swvi_baker_bake(swvi_baker *baker, const swv_animation *animation, swvi_arena *arena);

/* For the steps above. The last gives each part's transforms by frame, or NULL for a part that
 * stays as stored or is not there. */
swv_status swvi_baker_measure(swvi_baker *baker);
swvi_clip swvi_baker_clip(const swvi_baker *baker, const swv_animation *animation);
swv_status swvi_baker_split(const swv_trs_d *parts[SWVI_PART_COUNT], swvi_baker *baker,
                            const swvi_motion *motion);

/* budget.c: sharing a distance in the world among the nodes of a chain. */

typedef struct swvi_allowance {
    double distance, angle;
} swvi_allowance;

/* A node in one clip. Lengths are the most that they come to in the world. */
typedef struct swvi_extent {
    double basis, stretch; /* of a unit length, before and after its scale */
    double link_stretch;   /* of a unit of its translation */
    double link, path;     /* from its parent, and across all of its own positions */
    double lever;          /* to the farthest thing that it moves */
    uint32_t movers_below; /* the most on any way down */
    bool is_moved;         /* it or an ancestor is driven */
    swvi_allowance left;   /* for the nodes below it */
} swvi_extent;

/* Fills the extents of the nodes in the clip's reach. */
swv_status swvi_measure_extents(swvi_baker *baker, const swvi_clip *clip);
/* The length that a node's errors are a share of, and the share that is too much. */
double swvi_size_of(const swvi_baker *baker, size_t node);
double swvi_relative_tolerance(const swvi_baker *baker, size_t node);
double swvi_weight_tolerance(const swvi_baker *baker);
/* Sets what is left at a node from what its parent left, and returns the node's share of that. */
swvi_allowance swvi_take_share(swvi_baker *baker, size_t node);

#endif
