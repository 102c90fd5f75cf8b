/** @file
 *  The turn that cameras and lights need between conventions, and through a change of frame.
 *
 *  Each convention has its own local axis that a camera looks along, and a change of frame moves
 *  that axis too. To keep a camera or light pointing where it did, turn its node with swv_aim_trs
 *  and each of its children back with swv_aim_child_trs. Do the same to every key. */
#ifndef SWIVEL_AIM_H
#define SWIVEL_AIM_H

#include "frame.h"

SWV_BEGIN_DECLS

/** The local axis that a camera looks or a light shines along, and the one that is up for it. */
typedef struct swv_aim {
    swv_axis look, up;
} swv_aim;

/** Whose cameras or lights. */
typedef int32_t swv_aim_convention;
enum {
    SWV_AIM_GLTF = 0,       /**< -z, with +y up. Also OpenGL, Blender, Maya, Godot, three.js. */
    SWV_AIM_FBX_CAMERA = 1, /**< +x, with +y up. */
    SWV_AIM_FBX_LIGHT = 2,  /**< -y, with -z up. */
    SWV_AIM_UNITY = 3,      /**< +z, with +y up. Also Babylon.js and DirectX. */
    SWV_AIM_UNREAL = 4,     /**< +x, with +z up. */
    SWV_AIM_ROS_OPTICAL = 5 /**< +z, with -y up. */
};

/** The axes of a convention. For any other value, axes that swv_aim_turn refuses. */
SWV_API swv_aim swv_aim_of(swv_aim_convention convention);

/** The unit quaternion by which to multiply, on the right, the rotation of a node that aimed as
 *  from says and has been through change, so that it aims the same way as to says. change is NULL
 *  for none. Fails with SWV_ERR_DEGENERATE if look and up are on one axis, or with SWV_ERR_ARGUMENT
 *  for a value that is no axis. */
SWV_API swv_status swv_aim_turn_f(swv_quat_f *out, swv_aim from, swv_aim to,
                                  const swv_frame_change *change);
SWV_API swv_status swv_aim_turn_d(swv_quat_d *out, swv_aim from, swv_aim to,
                                  const swv_frame_change *change);

/** node * turn, for a turn from swv_aim_turn. The scale factors follow their axes, exactly. */
SWV_API swv_trs_f swv_aim_trs_f(const swv_trs_f *node, swv_quat_f turn);
SWV_API swv_trs_d swv_aim_trs_d(const swv_trs_d *node, swv_quat_d turn);

/** turn^-1 * child, which keeps a child of the turned node where it was. */
SWV_API swv_trs_f swv_aim_child_trs_f(const swv_trs_f *child, swv_quat_f turn);
SWV_API swv_trs_d swv_aim_child_trs_d(const swv_trs_d *child, swv_quat_d turn);

SWV_END_DECLS

#endif
