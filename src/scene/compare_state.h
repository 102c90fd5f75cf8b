/* A comparison under way. Side 0 is the first scene, whose frame both are posed in. */
#ifndef SWIVEL_SCENE_COMPARE_STATE_H
#define SWIVEL_SCENE_COMPARE_STATE_H

#include <swivel/compare.h>
#include <swivel/mat3.h>

#include "scene/compare_cloud.h"
#include "scene/excerpt.h"
#include "scene/mesh_walk.h"
#include "scene/scene.h"

/* The points of a mesh that its polygons use, and where each last found its match. */
typedef struct compare_mesh {
    size_t count;
    uint32_t *points, *guesses;
} compare_mesh;

typedef struct compare_side {
    const swv_scene *scene;
    swv_frame_change change; /* to the common frame */
    swv_pose *pose;
    swvi_excerpt excerpt; /* of the animation that plays */
    double keys_left;     /* for swvi_afford_keys */
    swvi_mesh_walk walk;
    int32_t *partners; /* by node: the other side's, or -1 */
    int32_t *animation_partners;
    compare_mesh *meshes;
    swv_mat4_d *rest_geometry; /* by node */
    swvi_cloud cloud;
} compare_side;

/* NULL animations are the stored values. */
typedef struct compare_moment {
    const swv_animation *animations[2];
    double times[2];
} compare_moment;

typedef struct compare_finding {
    bool found;
    swv_difference_kind kind;
    compare_moment moment;
    double size;
} compare_finding;

/* A node of the first scene. */
typedef struct compare_node {
    double lever;      /* the length that an error of its axes is weighed by */
    double rest_scale; /* axes that shrink below this length are still measured against it */
    compare_finding pose, mesh;
} compare_node;

typedef struct comparer {
    compare_side sides[2];
    compare_node *nodes;
    swvi_indices watched;        /* the paired nodes of the first scene that may differ now */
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

static inline bool swvi_compare_drives_anything(const swv_animation *animation)
{
    return animation->node_count + animation->blend_channel_count > 0;
}

/* compare_pairs.c: fills partners and animation_partners. The poses are at rest. */
swv_status swvi_compare_pair(comparer *c);

/* compare_nodes.c */
swv_status swvi_compare_pose(comparer *c, compare_moment moment);
void swvi_compare_note(comparer *c, compare_finding *finding, swv_difference_kind kind,
                       double size);
swv_status swvi_compare_prepare_nodes(comparer *c);
void swvi_compare_nodes(comparer *c);
/* The world axes; or, for a camera or light, where it looks, its up, and their cross product. */
swv_mat3_d swvi_compare_basis(const comparer *c, int side, size_t node, bool by_aim);

/* compare_meshes.c */
swv_status swvi_compare_prepare_meshes(comparer *c, compare_side *side);
/* NULL if the node shows nothing that can be compared. */
compare_mesh *swvi_compare_mesh_of(const compare_side *side, size_t node);
/* Puts the posed points of such a mesh in the side's cloud. */
swv_status swvi_compare_fill_cloud(compare_side *side, size_t node);
swv_status swvi_compare_meshes(comparer *c);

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
