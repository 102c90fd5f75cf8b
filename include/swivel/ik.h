/** @file
 *  Inverse kinematics for one joint and for a limb of two bones.
 *
 *  Only rotations change, to unit quaternions. parent_world is an affine matrix, or NULL. Targets
 *  are met under any parent that has an inverse, mirrored and stretched ones too, and scales may be
 *  negative or uneven. To fade an effect in, slerp from the old rotations to the new.
 *
 *  A call that fails changes nothing: with SWV_ERR_NOT_FINITE, with SWV_ERR_SINGULAR if
 *  parent_world has no inverse or a joint has a zero scale, and with SWV_ERR_DEGENERATE as each one
 *  says. */
#ifndef SWIVEL_IK_H
#define SWIVEL_IK_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** Turns a joint so that its own axis local_forward points at target, a point in the world.
 *
 *  If up is NULL, or lies along the line of sight, the joint turns as little as it can. Otherwise
 *  it also rolls until local_up leans towards up, a direction in the world. A target at the joint
 *  itself turns nothing. SWV_ERR_DEGENERATE is for a local_forward that is zero, or with an up is
 *  parallel to local_up. */
SWV_API swv_status swv_ik_aim_f(swv_trs_f *joint, const swv_mat4_f *parent_world, swv_vec3_f target,
                                swv_vec3_f local_forward, const swv_vec3_f *up,
                                swv_vec3_f local_up);
SWV_API swv_status swv_ik_aim_d(swv_trs_d *joint, const swv_mat4_d *parent_world, swv_vec3_d target,
                                swv_vec3_d local_forward, const swv_vec3_d *up,
                                swv_vec3_d local_up);

/** A leg or an arm. */
typedef struct swv_limb_f {
    swv_trs_f upper; /**< The hip or the shoulder, under parent_world. */
    swv_trs_f lower; /**< The knee or the elbow, a child of upper. */
    swv_vec3_f end;  /**< The ankle or the wrist, in the space of lower: its child's translation. */
    /** The axis of lower about which a positive turn bends it further. Zero keeps the plane that
     *  the limb is bent in, which is unsteady for one that is almost straight. */
    swv_vec3_f hinge;
} swv_limb_f;

typedef struct swv_limb_d {
    swv_trs_d upper;
    swv_trs_d lower;
    swv_vec3_d end;
    swv_vec3_d hinge;
} swv_limb_d;

/** Bends the limb about its hinge, and turns it, so that its end reaches target, a point in the
 *  world. If the target is too far or too near, the limb points at it, fully stretched or folded.
 *  miss, unless NULL, receives the distance that is left, in the world.
 *
 *  The knee then faces pole, a point in the world, even at full stretch. If pole is NULL, or lies
 *  on the line to the target, upper turns as little as it can. SWV_ERR_DEGENERATE is for a bone of
 *  no length, or a hinge along a bone. */
SWV_API swv_status swv_ik_two_bone_f(swv_limb_f *limb, const swv_mat4_f *parent_world,
                                     swv_vec3_f target, const swv_vec3_f *pole, float *miss);
SWV_API swv_status swv_ik_two_bone_d(swv_limb_d *limb, const swv_mat4_d *parent_world,
                                     swv_vec3_d target, const swv_vec3_d *pole, double *miss);

SWV_END_DECLS

#endif
