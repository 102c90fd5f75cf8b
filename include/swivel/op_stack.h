/** @file
 *  Operation stacks: a transform as a list of steps, as USD's xformOps and Collada's nodes have it.
 */
#ifndef SWIVEL_OP_STACK_H
#define SWIVEL_OP_STACK_H

#include "euler.h"
#include "status.h"

SWV_BEGIN_DECLS

/** What a step does, and what its values are. Angles are in degrees, as in both formats. */
typedef int32_t swv_op_kind;
enum {
    SWV_OP_TRANSLATE = 0, /**< x, y, z. */
    SWV_OP_SCALE = 1,     /**< x, y, z. */
    /** The angles about x, y and z, in `order`. USD's rotateZXY is SWV_EXTRINSIC_ZXY. */
    SWV_OP_EULER = 2,
    SWV_OP_AXIS_ANGLE = 3, /**< x, y, z and an angle: Collada's rotate, and USD's rotateX. */
    SWV_OP_QUAT = 4,       /**< x, y, z, w, of any length. USD's orient lists w first. */
    /** 16 numbers, column-major. USD lists them so; Collada's need transposing. */
    SWV_OP_MATRIX = 5,
    SWV_OP_SHEAR = 6, /**< xy, xz, yz, as in swv_sheared_trs_f. */
    /** Collada's lookat: an eye, a target and an up. It places a camera that looks along -z. */
    SWV_OP_LOOK_AT = 7,
    /** Collada's skew: an angle and two axes. Points slide along the second, so far that the first
     *  turns towards it by the angle. */
    SWV_OP_SKEW = 8
};

/** One step. */
typedef struct swv_op_f {
    swv_op_kind kind;
    float values[16]; /**< Those that the kind does not name play no part. */
    swv_euler_order order;
    bool inverted; /**< The step's inverse is meant, as by USD's `!invert!`. */
} swv_op_f;

typedef struct swv_op_d {
    swv_op_kind kind;
    double values[16];
    swv_euler_order order;
    bool inverted;
} swv_op_d;

/** ops[0] * ops[1] * ..., in the order of xformOpOrder or of Collada's elements: a point meets the
 *  last one first. No steps give the identity.
 *
 *  Fails with SWV_ERR_ARGUMENT for a value that is no kind or order, with SWV_ERR_NOT_FINITE, with
 *  SWV_ERR_SINGULAR if a step to invert has no inverse, and with SWV_ERR_DEGENERATE for a lookat or
 *  skew whose axes are zero or parallel, or a skew whose angle would reach the second axis. */
SWV_API swv_status swv_op_stack_to_mat4_f(swv_mat4_f *out, const swv_op_f *ops, size_t count);
SWV_API swv_status swv_op_stack_to_mat4_d(swv_mat4_d *out, const swv_op_d *ops, size_t count);

SWV_END_DECLS

#endif
