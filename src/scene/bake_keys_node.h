/* The motion of one node as a plain child, for the key fitter to sample. */
#ifndef SWIVEL_SCENE_BAKE_KEYS_NODE_H
#define SWIVEL_SCENE_BAKE_KEYS_NODE_H

#include <swivel/baked_keys.h>

#include "scene/chain_product.h"
#include "scene/scene.h"

/* A product of nodes' own scales. Constant ones are folded, so a sample visits only the others. */
typedef struct swvi_scale_product {
    swv_vec3_d constant;
    int32_t varying; /* the nearest node that varies, whose `inherited` names the next; or -1 */
    bool uniform;
} swvi_scale_product;

/* What is known of a node once it is baked, for its descendants. */
typedef struct swvi_node_scales {
    const swvi_driven *driven; /* or NULL */
    swvi_scale_product inherited, total;
    /* Once a descendant has asked: the key times of this node and the varying ones above it. */
    const swvi_key_time *chain_times;
    size_t chain_time_count;
} swvi_node_scales;

typedef struct swvi_node_motion {
    const swv_scene *scene;
    const swv_animation *animation;
    const swv_frame_change *change;
    swvi_node_scales *scales; /* by node */
    swvi_chain_products *products;
    size_t node;
    swv_inherit_mode mode; /* plain where the node's own mode comes to the same */
    swv_track_kind kind;   /* what a sample gives */
    /* What the samples have shown. */
    swv_baked_node *baked;
    swvi_node_terms first;
    bool sampled, scale_varies, scale_stretches;
} swvi_node_motion;

/* Starts on a node, given the fields down to `node`, and `baked`. Its ancestors have been ended. */
void swvi_node_motion_begin(swvi_node_motion *motion);
/* The nearest ancestor whose varying scale reaches the node, or -1. */
int32_t swvi_node_motion_scaled_by(const swvi_node_motion *motion);
/* The callback of a swv_motion_d. */
void swvi_node_motion_sample(double *value, double time, void *user);
void swvi_node_motion_end(const swvi_node_motion *motion);

#endif
