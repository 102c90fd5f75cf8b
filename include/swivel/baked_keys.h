/** @file
 *  A scene's animation as plain TRS keys on the same nodes, with no pivots or inherit modes left.
 *  Baking only reads the scene, and the result does not refer to it. */
#ifndef SWIVEL_BAKED_KEYS_H
#define SWIVEL_BAKED_KEYS_H

#include "animation.h"
#include "error.h"
#include "frame.h"
#include "keys.h"

SWV_BEGIN_DECLS

/** The tracks of every node and blend channel, from swv_scene_bake_keys. */
typedef struct swv_baked_keys swv_baked_keys;

/** How far a node's local keys may stray, as swv_track_kind measures it. Zero is the default. */
typedef struct swv_trs_tolerance {
    double translation; /**< In the result's unit. The default is 0.1 mm. */
    double rotation;    /**< The default is 1e-4 radians. */
    double scale;       /**< The default is 1e-4. */
} swv_trs_tolerance;

/** How to bake. Zero is the default of every field. */
typedef struct swv_bake_keys_options {
    uint32_t struct_size; /**< sizeof(swv_bake_keys_options), or 0 for the fields of version 1. */
    swv_frame frame;      /**< Of the result, as in swv_pose_options. */
    swv_trs_tolerance tolerance;
    /** NULL, or one for each node, whose zeros stand for the tolerance above. */
    const swv_trs_tolerance *node_tolerances;
    double weight_tolerance; /**< For blend weights, where 1 is fully on. The default is 1e-4. */
} swv_bake_keys_options;

/** One node's keys. Times are in seconds, and each track has at least one key. */
typedef struct swv_baked_node {
    swv_track_d translation, rotation, scale;
    /** The largest part of the local matrix that TRS could not hold at any time sampled, as in
     *  swv_trs_without_inherit_d(), and that time. 0 where it is only rounding. A stored matrix
     *  gives that of swv_mat4_to_trs_d(). */
    double residual, residual_time;
    bool undefined;      /**< The node has to undo a zero scale; the residual is then 1. */
    bool geometry_moves; /**< Its geometric transform changes, which these keys leave out. */
} swv_baked_node;

/** Bakes an animation of the scene over its range or, for NULL, the stored pose to one key a track.
 *  options and error may be NULL. Memory comes from the scene's allocator, within what its limit
 *  has left.
 *
 *  Fails with SWV_ERR_ARGUMENT for a NULL pointer, another scene's animation, a bad frame or a
 *  negative tolerance, with SWV_ERR_MEMORY, and with SWV_ERR_NOT_FINITE or SWV_ERR_LIMIT as
 *  swv_track_bake_d() does or past swv_load_options.max_samples, naming the node. */
SWV_IO_API swv_status swv_scene_bake_keys(swv_baked_keys **out, const swv_scene *scene,
                                          const swv_animation *animation,
                                          const swv_bake_keys_options *options, swv_error *error);

/** Frees the keys and their tracks. NULL is allowed. */
SWV_IO_API void swv_baked_keys_free(swv_baked_keys *keys);

/** The keys of one of the scene's nodes, or NULL for one out of range. */
SWV_IO_API const swv_baked_node *swv_baked_keys_node(const swv_baked_keys *keys, size_t node);

/** The keys of one of the scene's blend channels, or NULL for one out of range. */
SWV_IO_API const swv_track_d *swv_baked_keys_weight(const swv_baked_keys *keys, size_t channel);

/** A node's local transform at a time in seconds, from its three tracks. */
SWV_IO_API swv_trs_d swv_baked_node_evaluate(const swv_baked_node *node, double time);

SWV_END_DECLS

#endif
