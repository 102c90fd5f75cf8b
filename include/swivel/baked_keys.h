/** @file
 *  A scene's animation as plain TRS keys on the same nodes, with no pivots or inherit modes left.
 *  The keys are true at the animation's frames, and start at time 0.
 *  Baking only reads the scene, and the result does not refer to it. */
#ifndef SWIVEL_BAKED_KEYS_H
#define SWIVEL_BAKED_KEYS_H

#include "animation.h"
#include "clip.h"
#include "error.h"
#include "frame.h"
#include "keys.h"

SWV_BEGIN_DECLS

/** The tracks of every node and blend channel, from swv_scene_bake_keys. */
typedef struct swv_baked_keys swv_baked_keys;

/** How far a node's local keys may stray, as swv_track_kind measures it. A zero leaves that track
 *  its share of swv_bake_keys_options.distance. */
typedef struct swv_trs_tolerance {
    double translation; /**< In the result's unit. */
    double rotation;    /**< In radians. */
    double scale;
} swv_trs_tolerance;

/** How to bake. Zero is the default of every field. */
typedef struct swv_bake_keys_options {
    uint32_t struct_size; /**< sizeof(swv_bake_keys_options), or 0 for the fields of version 1. */
    swv_frame frame;      /**< Of the result, as in swv_pose_options. */
    swv_trs_tolerance tolerance;
    /** NULL, or one for each node, whose zeros stand for the tolerance above. */
    const swv_trs_tolerance *node_tolerances;
    /** For blend weights, where 1 is fully on. The default is their share of the distance. */
    double weight_tolerance;
    /** How far the keys may move any point in world space, in the scene's own unit. By default each
     *  node keeps to 1e-4 of the size of the bones, meshes and colliders that it moves. Like the
     *  next field, it needs struct_size. */
    double distance;
    swv_timing timing;
} swv_bake_keys_options;

/** One node's keys. Times are in seconds, and each track has at least one key. */
typedef struct swv_baked_node {
    swv_track_d translation, rotation, scale;
    /** How far these tracks leave the node's axes off at the worst frame, as a share of their
     *  length in the world, and that time. 0 where it is only rounding. */
    double residual, residual_time;
    /** The node has to undo a zero scale, at residual_time. That scale is baked as 1e-9, which
     *  gives the right matrices. */
    bool undefined;
    bool geometry_moves; /**< Its geometric transform changes; see swv_baked_keys_part. */
} swv_baked_node;

/** Bakes an animation of the scene or, for NULL, the stored pose to one key a track. The keys'
 *  times are the animation's plus the delay of swv_animation_span. options and error may be NULL.
 *  Memory comes from the scene's allocator, within what its limit has left.
 *
 *  Fails with SWV_ERR_ARGUMENT for a NULL pointer, another scene's animation, a bad frame or
 *  timing, or a negative tolerance, and with SWV_ERR_MEMORY. It names the node where it fails with
 *  SWV_ERR_NOT_FINITE, or with SWV_ERR_LIMIT past swv_load_options.max_samples. */
SWV_IO_API swv_status swv_scene_bake_keys(swv_baked_keys **out, const swv_scene *scene,
                                          const swv_animation *animation,
                                          const swv_bake_keys_options *options, swv_error *error);

/** Frees the keys and their tracks. NULL is allowed. */
SWV_IO_API void swv_baked_keys_free(swv_baked_keys *keys);

/** The keys of one of the scene's nodes, or NULL for one out of range. */
SWV_IO_API const swv_baked_node *swv_baked_keys_node(const swv_baked_keys *keys, size_t node);

/** The keys that make up for what a node's own three tracks cannot hold. */
typedef int32_t swv_baked_part;
enum {
    /** Where the node shears by more than the tolerance, outer * inner is its local matrix. Play
     *  the first on a helper node above it, and the second in place of its own tracks. */
    SWV_BAKED_OUTER = 0,
    SWV_BAKED_INNER = 1,
    SWV_BAKED_GEOMETRY = 2 /**< A geometric transform that moves, for a child with the mesh. */
};

/** NULL if the node needs no such part, or is out of range. */
SWV_IO_API const swv_baked_node *swv_baked_keys_part(const swv_baked_keys *keys, size_t node,
                                                     swv_baked_part part);

/** The keys of one of the scene's blend channels, or NULL for one out of range. */
SWV_IO_API const swv_track_d *swv_baked_keys_weight(const swv_baked_keys *keys, size_t channel);

/** A node's local transform at a time in seconds, from its three tracks. */
SWV_IO_API swv_trs_d swv_baked_node_evaluate(const swv_baked_node *node, double time);

/** Prepares a clip, as swv_prepare_clip_f() does, that lasts as long as the baked span. Joint j is
 *  node nodes[j], or node j if nodes is NULL. *size is the room at out, and receives the bytes that
 *  the clip needs. If out is NULL, that is all. error may be NULL.
 *
 *  Fails with SWV_ERR_CAPACITY, with SWV_ERR_INDEX for a node out of range, with SWV_ERR_NOT_FINITE
 *  for a number beyond float, with SWV_ERR_ARGUMENT for another NULL pointer, and with
 *  SWV_ERR_MEMORY. A node that has an SWV_BAKED_OUTER part fails with SWV_ERR_UNSUPPORTED, as one
 *  joint cannot shear: bake the result of swv_scene_convert, which adds the helper nodes. */
SWV_IO_API swv_status swv_baked_keys_clip_f(swv_clip_f *out, size_t *size,
                                            const swv_baked_keys *keys, const uint32_t *nodes,
                                            size_t joint_count, swv_error *error);
SWV_IO_API swv_status swv_baked_keys_clip_d(swv_clip_d *out, size_t *size,
                                            const swv_baked_keys *keys, const uint32_t *nodes,
                                            size_t joint_count, swv_error *error);

SWV_END_DECLS

#endif
