/* What the parts of swv_scene_check share. */
#ifndef SWIVEL_SCENE_CHECK_CHECK_H
#define SWIVEL_SCENE_CHECK_CHECK_H

#include <swivel/bounds.h>
#include <swivel/check.h>
#include <swivel/pose.h>

#include "scene/pose/excerpt.h"

enum { SWVI_FINDING_KINDS = SWV_FINDING_TURNED_COLLIDER + 1 };

#define SWVI_DEGREES_PER_RADIAN 57.295779513082320877

/* What a node is used for. */
enum {
    SWVI_USE_SHAPE = 1, /* it places a mesh, a curve, a collider or a share of a skin */
    SWVI_USE_BONE = 2,  /* clips, here or in other files, pose it */
    SWVI_USE_AIM = 4,   /* it is a camera or a light */
    SWVI_USE_NODE = 8   /* only in uses_below: there is some node there */
};

typedef struct swvi_checked_node {
    size_t findings[SWVI_FINDING_KINDS]; /* by kind: 1 + an index into the list, or 0 */
    unsigned faults; /* a bit per kind that it or an ancestor has in the current pose */
    unsigned uses, uses_below;
    bool is_in_skeleton; /* it or an ancestor is a bone */
} swvi_checked_node;

typedef struct swvi_checker {
    const swv_scene *scene;
    swv_error *error;
    swvi_array *findings; /* of swv_finding */
    swvi_arena scratch;
    swvi_checked_node *nodes;
    swv_bounds_d *mesh_bounds;
    swv_pose *pose;
    swvi_excerpt excerpt; /* its reach is what a pose is checked for */
    size_t base_samples;  /* the poses that each animation gets, however few its keys */
    double keys_left;     /* for swvi_afford_keys */
    size_t work_left;     /* the nodes that may still be posed beyond base_samples */
    swvi_moment moment;   /* what is being checked */
    unsigned uses;        /* of all the nodes */
    bool thinned;
    bool out_of_memory;
} swvi_checker;

/* Fills in the uses, which the next two need. */
swv_status swvi_check_find_uses(swvi_checker *checker);

/* Whether such a fault is normal for this node, or has no effect there. */
bool swvi_check_is_harmless(const swvi_checker *checker, swv_finding_kind kind, size_t node);

const char *swvi_check_remedy(const swvi_checker *checker, swv_finding_kind kind);

/* Records a fault at the checker's moment, unless it is harmless or the node has as large a one of
 * this kind. */
void swvi_check_note(swvi_checker *checker, swv_finding_kind kind, size_t node, double size);

/* Each works at the checker's moment. The last two need its pose evaluated. */
void swvi_check_own_scale(swvi_checker *checker, size_t node);
swv_status swvi_check_pose(swvi_checker *checker);
void swvi_check_roots(swvi_checker *checker);

swv_status swvi_check_collider_fits(swvi_checker *checker);

/* Call it last: it narrows the reach. */
swv_status swvi_check_meshes(swvi_checker *checker);
swv_status swvi_check_animations(swvi_checker *checker);

#endif
