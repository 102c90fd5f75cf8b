/* A comparison under way. Side 0 is the first scene, whose frame both are posed in. */
#ifndef SWIVEL_SCENE_COMPARE_STATE_H
#define SWIVEL_SCENE_COMPARE_STATE_H

#include <math.h>

#include <swivel/compare.h>
#include <swivel/mat3.h>

#include "scene/build/mesh_transform.h"
#include "scene/compare/cloud.h"
#include "scene/keys/frames.h"
#include "scene/keys/sizes.h"
#include "scene/mesh/walk.h"
#include "scene/pose/excerpt.h"
#include "scene/scene.h"

/* The points of a mesh that its polygons use, and where each last found its match. */
typedef struct compare_mesh {
    size_t count;
    uint32_t *points, *guesses;
    swv_bounds_d box;
} compare_mesh;

/* How far one side's value at a time is what its author saw, from the most to the least. */
typedef enum compare_truth {
    COMPARE_STRAIGHT, /* still, or on a straight line between two frames */
    COMPARE_AT_FRAME,
    COMPARE_AFTER_JUMP, /* by a few blurs, to be clear of it */
    COMPARE_PAST_FRAME, /* the same, and it has moved on meanwhile */
    COMPARE_BETWEEN,
    COMPARE_IN_JUMP /* the two files may round its instant differently */
} compare_truth;

typedef struct compare_side {
    const swv_scene *scene;
    swv_frame_change change; /* to the common frame */
    swv_pose *pose;
    swvi_excerpt excerpt;           /* of the animation that plays */
    double keys_left;               /* for swvi_afford_keys */
    struct compare_cursor *cursors; /* by that animation's nodes, then its channels */
    swvi_mesh_walk walk;
    /* By node. */
    int32_t *partners; /* the other side's, or -1 */
    bool
        *is_incidental; /* it has no partner and needs none: a wrapper, helper or viewport camera */
    uint32_t *holders;  /* of its mesh: itself, or an incidental child */
    int32_t *animation_partners;
    compare_mesh *meshes;
    uint32_t *copy_guesses;    /* for any mesh that is shown as copies */
    swv_mat4_d *rest_geometry; /* by node */
    swvi_cloud cloud;
} compare_side;

/* NULL animations are the stored values. */
typedef struct compare_moment {
    const swv_animation *animations[2];
    double times[2];
} compare_moment;

/* Each side holds still outside its own range. */
static inline double compare_held_time(const compare_moment *moment, int side)
{
    return fmin(fmax(moment->times[side], swv_animation_start(moment->animations[side])),
                swv_animation_end(moment->animations[side]));
}

typedef struct compare_finding {
    bool found;
    swv_difference_kind kind;
    compare_moment moment;
    double size;
    int32_t side; /* for the lone kinds */
} compare_finding;

/* How far apart a node is now, as far as that excuses what it carries. */
typedef struct compare_drift {
    double shift, angle;
    double most;   /* that those two may come to */
    bool is_loose; /* it or an ancestor is between its frames */
} compare_drift;

/* The blend shapes of a mesh. */
typedef struct compare_targets {
    size_t count;
    struct compare_target *items;
} compare_targets;

/* A node of the first scene. */
typedef struct compare_node {
    int32_t above;     /* its nearest ancestor with a partner, or -1 */
    double rest_scale; /* axes that shrink below this length are still measured against it */
    bool is_far;       /* one side's mesh is so far from its origin that a converter moves that */
    double mesh_size;  /* at rest */
    compare_truth truths[2];
    compare_drift drift;
    compare_targets targets[2];
    double largest_weight_gap; /* that has had its mesh compared out of turn */
    compare_finding pose, mesh, collider;
} compare_node;

typedef struct comparer {
    compare_side sides[2];
    compare_node *nodes;
    swvi_sizes sizes;     /* of the first scene */
    double distance;      /* the tolerance that was given, or 0 */
    double blur;          /* in seconds: how far rounding may have moved a key of the moment */
    swvi_indices watched; /* the first scene's paired nodes that may differ now, rising */
    swvi_reach_cost cost_of_all; /* of one sample of every animation, on both sides */
    compare_moment moment;       /* that the poses are at */
    /* While an animation with no partner plays, a difference only sets lone_animation_matters. */
    bool playing_alone, lone_animation_matters;
    bool more_than_axes; /* something else differs too */
    swvi_array differences;
    swv_comparison *result;
    swvi_arena *scratch;
    swvi_report *report;
    swvi_progress progress;
} comparer;

/* The node on each side, for a paired node of the first. */
static inline size_t compare_node_on(const comparer *c, int side, size_t node)
{
    return side == 0 ? node : (size_t)c->sides[0].partners[node];
}

static inline swv_vec3_d compare_position(const compare_side *side, size_t node)
{
    return swv_mat4_translation_d(&swv_pose_world(side->pose)[node]);
}

static inline const swv_mesh_instance *compare_instance(const compare_side *side, size_t node)
{
    return swv_scene_node_mesh(side->scene, side->holders[node]);
}

static inline bool compare_is_at_rest(const comparer *c)
{
    return !c->moment.animations[0] && !c->moment.animations[1];
}

/* compare_pairs.c: fills the sides' pairings. The poses are at rest. */
swv_status swvi_compare_pair(comparer *c);

/* compare_nodes.c */
swv_status swvi_compare_pose(comparer *c, compare_moment moment);
void swvi_compare_note(comparer *c, compare_finding *finding, swv_difference_kind kind,
                       double size);
swv_status swvi_compare_prepare_nodes(comparer *c);
void swvi_compare_nodes(comparer *c);
/* The world axes; or, for a camera or light, where it looks, its up, and their cross product. */
swv_mat3_d swvi_compare_basis(const comparer *c, int side, size_t node, bool by_aim);
/* For something of this size, whose coordinates reach that far. */
double swvi_compare_tolerance(const comparer *c, double size, double reach);
double swvi_compare_node_size(const comparer *c, size_t node);
/* What the node's own difference, just measured, excuses in the points that it carries. */
double swvi_compare_excuse(const comparer *c, size_t node);

/* compare_meshes.c */
swv_status swvi_compare_prepare_meshes(comparer *c, compare_side *side);
/* NULL if the node shows nothing that can be compared. */
compare_mesh *swvi_compare_mesh_of(const compare_side *side, size_t node);
/* Puts the posed points of such a mesh in the side's cloud. */
swv_status swvi_compare_fill_cloud(compare_side *side, size_t node);
/* Notes a difference of that kind unless the node's two meshes agree as they are posed. */
swv_status swvi_compare_points(comparer *c, size_t node, swv_difference_kind kind);
/* Of the watched meshes: all, or only those in which a pop could hide from the nodes. */
swv_status swvi_compare_meshes(comparer *c, bool all);

/* compare_deformers.c: tries each blend shape and skin of the meshes that agree at rest. */
swv_status swvi_compare_deformers(comparer *c);
/* Whether all of a mesh's weights are now at frames. *gap receives the largest difference in one
 * that is. */
bool swvi_compare_weights(double *gap, comparer *c, size_t node);

/* compare_colliders.c */
swv_status swvi_compare_colliders(comparer *c);

/* compare_frames.c */
/* Gives the side cursors, and adds their frames, less `offset`, to an array of swvi_key_time. Those
 * that are exact are on its grid. */
swv_status swvi_compare_find_frames(swvi_array *all, comparer *c, int side, double offset,
                                    swvi_arena *arena);
/* Of a node or channel of the side's animation, or NULL. Times must not fall from call to call. */
compare_truth swvi_compare_truth(const comparer *c, int side, const swvi_driven *driven);
/* Sets the node's truths, after its ancestors', and tells whether it can be judged now. */
bool swvi_compare_can_judge_node(const comparer *c, size_t node);

static inline bool compare_is_frame(compare_truth truth)
{
    return truth >= COMPARE_AT_FRAME && truth <= COMPARE_PAST_FRAME;
}

static inline bool compare_can_judge(compare_truth a, compare_truth b)
{
    return a != COMPARE_IN_JUMP && b != COMPARE_IN_JUMP &&
           (compare_is_frame(a) || compare_is_frame(b) ||
            (a == COMPARE_STRAIGHT && b == COMPARE_STRAIGHT));
}

/* In blurs: how near a time is to a frame, and how far from a jump it is looked at. */
#define COMPARE_NEAR 1.25
#define COMPARE_BESIDE 4.0

/* compare_animation.c */
swv_status swvi_compare_animations(comparer *c);
/* The most that it adds to the progress. */
uint64_t swvi_compare_animation_work(const comparer *c);

/* compare_list.c: turns the findings into differences, highest first. */
swv_status swvi_compare_list(comparer *c);
/* NULL if out of memory. */
swv_difference *swvi_compare_add(comparer *c, swv_difference_kind kind);

/* compare_cause.c */
swv_status swvi_compare_find_causes(comparer *c);

#endif
