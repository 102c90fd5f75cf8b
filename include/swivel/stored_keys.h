/** @file
 *  The keys of an animation, as its scene stores them. To play an animation use pose.h, and for
 *  plain keys from any source, baked_keys.h. Pointers stay valid until the scene is freed. */
#ifndef SWIVEL_STORED_KEYS_H
#define SWIVEL_STORED_KEYS_H

#include "animation.h"
#include "curve.h"
#include "sampler.h"

SWV_BEGIN_DECLS

/** What curves may set: a term of a node's pivot chain or geometric transform, with angles in
 *  degrees, or the weight of a blend channel. */
typedef int32_t swv_term;
enum {
    SWV_TERM_ROTATION_ORDER = 0, /**< One number: the swv_euler_order, from 0 to 5. */
    SWV_TERM_TRANSLATION = 1,
    SWV_TERM_ROTATION_OFFSET = 2,
    SWV_TERM_ROTATION_PIVOT = 3,
    SWV_TERM_PRE_ROTATION = 4,
    SWV_TERM_ROTATION = 5,
    SWV_TERM_POST_ROTATION = 6,
    SWV_TERM_SCALING_OFFSET = 7,
    SWV_TERM_SCALING_PIVOT = 8,
    SWV_TERM_SCALING = 9,
    SWV_TERM_GEOMETRIC_TRANSLATION = 10,
    SWV_TERM_GEOMETRIC_ROTATION = 11,
    SWV_TERM_GEOMETRIC_SCALING = 12,
    SWV_TERM_BLEND_WEIGHT = 13 /**< One number. */
};

/** One number over time. */
typedef struct swv_stored_curve {
    swv_curve_d curve;
    double constant; /**< The value where the curve has no keys. */
    double divisor;  /**< 100 where both are in percent, as FBX's weights are; else 1. */
} swv_stored_curve;

/** The curves of one term in one layer, as in FBX. */
typedef struct swv_curve_track {
    size_t target; /**< A node or, for SWV_TERM_BLEND_WEIGHT, a blend channel. */
    swv_term term;
    swv_stored_curve axes[3]; /**< x, y and z. A single number is in the first. */
    size_t layer;             /**< Layers apply in rising order. */
    /** The layer replaces the stored value, and the fields below do not count. */
    bool is_base;
    /** The layer blends as swv_layer_blend_euler_deg or swv_layer_blend_scale does, and not as
     *  swv_layer_blend. */
    bool composes;
    swv_layer_mode mode;
    swv_stored_curve layer_weight;
} swv_curve_track;

/** The number of an animation's curve tracks. */
SWV_IO_API size_t swv_animation_curve_track_count(const swv_animation *animation);

/** Gives one of them: the nodes' come first, by node, term and layer. Fails with SWV_ERR_INDEX, or
 *  with SWV_ERR_ARGUMENT for a NULL out. */
SWV_IO_API swv_status swv_animation_curve_track_at(swv_curve_track *out,
                                                   const swv_animation *animation, size_t index);

/** The number of an animation's samplers. glTF has these, and an edit makes them of curves. */
SWV_IO_API size_t swv_animation_sampler_count(const swv_animation *animation);

/** One of them, or NULL for an index out of range: the nodes' come first, by node and kind.
 *
 *  target, unless NULL, receives the node whose local translation, rotation or scale it replaces.
 *  For SWV_TRACK_WEIGHT it receives the first of a run of blend channels, which has one for each
 *  double within values_stride. */
SWV_IO_API const swv_sampler_d *
swv_animation_sampler_at(size_t *target, const swv_animation *animation, size_t index);

SWV_END_DECLS

#endif
