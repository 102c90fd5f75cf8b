/** @file
 *  Animation curves of one number, as in FBX, and the blending of animation layers.
 *
 *  Times are in any one unit, and slopes are value per that unit. Keys are the caller's. */
#ifndef SWIVEL_CURVE_H
#define SWIVEL_CURVE_H

#include <stdbool.h>

#include "euler.h"
#include "status.h"

SWV_BEGIN_DECLS

/** How a curve runs from a key to the next. At a key's own time it always has that key's value. */
typedef int32_t swv_interpolation;
enum {
    SWV_INTERPOLATION_LINEAR = 0,
    SWV_INTERPOLATION_STEP = 1,      /**< Holds this key's value. */
    SWV_INTERPOLATION_STEP_NEXT = 2, /**< Takes the next key's value at once. */
    SWV_INTERPOLATION_CUBIC = 3      /**< A Bezier segment in time and value. */
};

/** One key of a curve.
 *
 *  A weight is how far a Bezier handle reaches in time, as a share of its segment, from 0 to 1.
 *  With 1/3 at both ends the segment is a Hermite spline. Cubic segments read slopes and weights;
 *  SWV_EXTRAPOLATION_SLOPE reads the first key's right slope and the last key's left one. */
typedef struct swv_curve_key_f {
    float time, value;
    float left_slope, right_slope;
    float left_weight, right_weight;
    swv_interpolation interpolation; /**< Of the segment that starts here. */
} swv_curve_key_f;

typedef struct swv_curve_key_d {
    double time, value;
    double left_slope, right_slope;
    double left_weight, right_weight;
    swv_interpolation interpolation;
} swv_curve_key_d;

/** What a curve does before its first key or after its last. One whose keys all have the same time
 *  holds, whatever the mode. */
typedef int32_t swv_extrapolation_mode;
enum {
    SWV_EXTRAPOLATION_HOLD = 0,      /**< Keeps the end key's value. */
    SWV_EXTRAPOLATION_SLOPE = 1,     /**< Goes on in a straight line. */
    SWV_EXTRAPOLATION_REPEAT = 2,    /**< Starts over. */
    SWV_EXTRAPOLATION_MIRROR = 3,    /**< Runs back and forth. */
    SWV_EXTRAPOLATION_ACCUMULATE = 4 /**< Starts over from the value where the last cycle ended. */
};

/** How a curve goes on past one of its ends. */
typedef struct swv_extrapolation {
    swv_extrapolation_mode mode;
    uint32_t cycles; /**< How often the curve repeats before its value holds; 0 for ever. */
} swv_extrapolation;

/** Keys in order of time. Two at the same time make a jump. */
typedef struct swv_curve_f {
    const swv_curve_key_f *keys;
    size_t count;
    swv_extrapolation before, after;
} swv_curve_f;

typedef struct swv_curve_d {
    const swv_curve_key_d *keys;
    size_t count;
    swv_extrapolation before, after;
} swv_curve_d;

/** Checks a curve's keys and modes. Fails with SWV_ERR_NOT_FINITE, with SWV_ERR_UNSORTED for a key
 *  earlier than the one before it, and with SWV_ERR_ARGUMENT for an unknown mode or a weight
 *  outside 0 to 1. Where a key is at fault, bad_key, unless NULL, receives its index. Evaluating a
 *  curve that fails this check gives a meaningless number, but reads nothing outside the keys. */
SWV_API swv_status swv_curve_check_f(const swv_curve_f *curve, size_t *bad_key);
SWV_API swv_status swv_curve_check_d(const swv_curve_d *curve, size_t *bad_key);

/** The value at a time, in O(log count). A curve without keys gives 0, and a NaN time NaN. */
SWV_API float swv_curve_evaluate_f(const swv_curve_f *curve, float time);
SWV_API double swv_curve_evaluate_d(const swv_curve_d *curve, double time);

/** Where the curve jumps, the value it comes from or the one it goes on with. */
typedef int32_t swv_curve_side;
enum { SWV_CURVE_BEFORE = -1, SWV_CURVE_AT = 0, SWV_CURVE_AFTER = 1 };

/** The limit from one side at a time. It differs from the value only at a jump. */
SWV_API float swv_curve_limit_f(const swv_curve_f *curve, float time, swv_curve_side side);
SWV_API double swv_curve_limit_d(const swv_curve_d *curve, double time, swv_curve_side side);

/** The values at count times, in any order. Times that rise key by key need no search. */
SWV_API void swv_curve_evaluate_n_f(float *out, size_t out_stride, const float *times,
                                    size_t times_stride, size_t count, const swv_curve_f *curve);
SWV_API void swv_curve_evaluate_n_d(double *out, size_t out_stride, const double *times,
                                    size_t times_stride, size_t count, const swv_curve_d *curve);

/** Sets both slopes of keys[index] from its neighbours, by Kochanek and Bartels' tension,
 *  continuity and bias, which are usually from -1 to 1. Does nothing unless index < count. */
SWV_API void swv_curve_set_tcb_slopes_f(swv_curve_key_f *keys, size_t count, size_t index,
                                        float tension, float continuity, float bias);
SWV_API void swv_curve_set_tcb_slopes_d(swv_curve_key_d *keys, size_t count, size_t index,
                                        double tension, double continuity, double bias);

/** Options of automatic tangents, to be combined with |. */
typedef uint32_t swv_auto_tangent_flags;
enum {
    SWV_AUTO_TANGENT_CLAMP = 1,            /**< Flat beside a key of the same value. */
    SWV_AUTO_TANGENT_TIME_INDEPENDENT = 2, /**< The slope from neighbour to neighbour, unbiased. */
    SWV_AUTO_TANGENT_PROGRESSIVE = 4       /**< Never overshoots a neighbour; flat at the ends. */
};

/** Sets both slopes of keys[index] from its neighbours and its own weights, as FBX's automatic
 *  tangents. A bias of 1 turns that side's slope into the line to the next key, and -1 into the
 *  line from the previous one. Does nothing unless index < count. */
SWV_API void swv_curve_set_auto_slopes_f(swv_curve_key_f *keys, size_t count, size_t index,
                                         swv_auto_tangent_flags flags, float left_bias,
                                         float right_bias);
SWV_API void swv_curve_set_auto_slopes_d(swv_curve_key_d *keys, size_t count, size_t index,
                                         swv_auto_tangent_flags flags, double left_bias,
                                         double right_bias);

/** How a layer's value y, of weight w, combines with the result x of the layers below. The weight
 *  is clamped to 0 to 1. Any other mode counts as SWV_LAYER_OVERRIDE. */
typedef int32_t swv_layer_mode;
enum { SWV_LAYER_ADDITIVE = 0, SWV_LAYER_OVERRIDE = 1, SWV_LAYER_PASSTHROUGH = 2 };

/** Per component: x + w y, y, or (1 - w) x + w y. */
SWV_API swv_vec3_f swv_layer_blend_f(swv_vec3_f x, swv_vec3_f y, float weight, swv_layer_mode mode);
SWV_API swv_vec3_d swv_layer_blend_d(swv_vec3_d x, swv_vec3_d y, double weight,
                                     swv_layer_mode mode);

/** Per component: x y^w, y, or x^(1 - w) y^w. A power keeps its base's sign, but x^0 is 1. So, as
 *  in FBX, two mirrored scales give an unmirrored one at weights between 0 and 1. */
SWV_API swv_vec3_f swv_layer_blend_scale_f(swv_vec3_f x, swv_vec3_f y, float weight,
                                           swv_layer_mode mode);
SWV_API swv_vec3_d swv_layer_blend_scale_d(swv_vec3_d x, swv_vec3_d y, double weight,
                                           swv_layer_mode mode);

/** Euler angles in degrees, as rotations along the short arc: x slerp(1, y, w), y, or slerp(x, y,
 *  w). Equal angles pass through as they are. Blended ones are canonical, or NaN for an invalid
 *  order. */
SWV_API swv_vec3_f swv_layer_blend_euler_deg_f(swv_vec3_f x, swv_vec3_f y, float weight,
                                               swv_layer_mode mode, swv_euler_order order);
SWV_API swv_vec3_d swv_layer_blend_euler_deg_d(swv_vec3_d x, swv_vec3_d y, double weight,
                                               swv_layer_mode mode, swv_euler_order order);

SWV_END_DECLS

#endif
