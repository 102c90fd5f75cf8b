/** @file
 *  Rotations that point one direction along another, and the split into aim and roll. */
#ifndef SWIVEL_QUAT_DIRECTION_H
#define SWIVEL_QUAT_DIRECTION_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** The smallest rotation that turns the direction of `from` into that of `to`, as a unit quaternion
 *  with w >= 0. The vectors may have any length, and be as nearly equal or opposite as they like.
 *  Opposite ones give a half turn about an axis perpendicular to both; a zero vector gives the
 *  identity. */
SWV_API swv_quat_f swv_quat_shortest_arc_f(swv_vec3_f from, swv_vec3_f to);
SWV_API swv_quat_d swv_quat_shortest_arc_d(swv_vec3_d from, swv_vec3_d to);
SWV_API void swv_quat_shortest_arc_n_f(swv_quat_f *out, size_t out_stride, const swv_vec3_f *from,
                                       size_t from_stride, const swv_vec3_f *to, size_t to_stride,
                                       size_t count);
SWV_API void swv_quat_shortest_arc_n_d(swv_quat_d *out, size_t out_stride, const swv_vec3_d *from,
                                       size_t from_stride, const swv_vec3_d *to, size_t to_stride,
                                       size_t count);

/** The orientation of an object that looks along `direction`, which is target - eye: the rotation
 *  that turns local_forward into `direction`, and local_up as near to `up` as that allows. It is a
 *  unit quaternion with w >= 0, from the object's space to the world; a view matrix has its
 *  inverse.
 *
 *  A glTF, OpenGL or Blender camera has local_forward (0, 0, -1) and local_up (0, 1, 0); Unity and
 *  Babylon.js look along (0, 0, 1). No vector need have unit length, nor a pair be perpendicular.
 *
 *  Fails with SWV_ERR_NOT_FINITE, or with SWV_ERR_DEGENERATE if a vector is zero or the two of a
 *  pair are parallel up to rounding.
 *
 *  The batch does every item, and returns the number that fail. Those get the zero quaternion,
 *  which Swivel takes as the identity. */
SWV_API swv_status swv_quat_look_at_f(swv_quat_f *out, swv_vec3_f direction, swv_vec3_f up,
                                      swv_vec3_f local_forward, swv_vec3_f local_up);
SWV_API swv_status swv_quat_look_at_d(swv_quat_d *out, swv_vec3_d direction, swv_vec3_d up,
                                      swv_vec3_d local_forward, swv_vec3_d local_up);
SWV_API size_t swv_quat_look_at_n_f(swv_quat_f *out, size_t out_stride, const swv_vec3_f *direction,
                                    size_t direction_stride, const swv_vec3_f *up, size_t up_stride,
                                    size_t count, swv_vec3_f local_forward, swv_vec3_f local_up);
SWV_API size_t swv_quat_look_at_n_d(swv_quat_d *out, size_t out_stride, const swv_vec3_d *direction,
                                    size_t direction_stride, const swv_vec3_d *up, size_t up_stride,
                                    size_t count, swv_vec3_d local_forward, swv_vec3_d local_up);

/** Splits q into swing * twist: first a twist about `axis`, then a swing about a perpendicular to
 *  it. q and the axis are normalised first. The swing has w >= 0, so the twist carries q's sign.
 *
 *  Where q turns the axis into its opposite every twist would do, and where the axis is zero none
 *  is defined: the twist then rotates nothing. Neither output may be NULL. */
SWV_API void swv_quat_swing_twist_f(swv_quat_f *swing, swv_quat_f *twist, swv_quat_f q,
                                    swv_vec3_f axis);
SWV_API void swv_quat_swing_twist_d(swv_quat_d *swing, swv_quat_d *twist, swv_quat_d q,
                                    swv_vec3_d axis);
SWV_API void swv_quat_swing_twist_n_f(swv_quat_f *swing, size_t swing_stride, swv_quat_f *twist,
                                      size_t twist_stride, const swv_quat_f *q, size_t q_stride,
                                      const swv_vec3_f *axis, size_t axis_stride, size_t count);
SWV_API void swv_quat_swing_twist_n_d(swv_quat_d *swing, size_t swing_stride, swv_quat_d *twist,
                                      size_t twist_stride, const swv_quat_d *q, size_t q_stride,
                                      const swv_vec3_d *axis, size_t axis_stride, size_t count);

SWV_END_DECLS

#endif
