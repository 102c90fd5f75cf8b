/** @file
 *  Euler angles in all 24 orders. */
#ifndef SWIVEL_EULER_H
#define SWIVEL_EULER_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** The axes of three successive turns. Extrinsic turns are about the fixed axes, so
 *  SWV_EXTRINSIC_XYZ is Rz * Ry * Rx (the "XYZ" of FBX and Blender). Intrinsic turns are about the
 *  moving axes, so SWV_INTRINSIC_YXZ is Ry * Rx * Rz (Babylon.js, Godot). Values 0 to 5 are those
 *  of FBX's RotationOrder.
 *
 *  With three different axes, angles.x is the angle about X whatever the order. With a repeated
 *  axis, x, y and z are the angles of the first, second and third letter. */
typedef int32_t swv_euler_order;
enum {
    SWV_EXTRINSIC_XYZ = 0,
    SWV_EXTRINSIC_XZY = 1,
    SWV_EXTRINSIC_YZX = 2,
    SWV_EXTRINSIC_YXZ = 3,
    SWV_EXTRINSIC_ZXY = 4,
    SWV_EXTRINSIC_ZYX = 5,
    SWV_EXTRINSIC_XYX = 6,
    SWV_EXTRINSIC_XZX = 7,
    SWV_EXTRINSIC_YZY = 8,
    SWV_EXTRINSIC_YXY = 9,
    SWV_EXTRINSIC_ZXZ = 10,
    SWV_EXTRINSIC_ZYZ = 11,
    SWV_INTRINSIC_XYZ = 12,
    SWV_INTRINSIC_XZY = 13,
    SWV_INTRINSIC_YZX = 14,
    SWV_INTRINSIC_YXZ = 15,
    SWV_INTRINSIC_ZXY = 16,
    SWV_INTRINSIC_ZYX = 17,
    SWV_INTRINSIC_XYX = 18,
    SWV_INTRINSIC_XZX = 19,
    SWV_INTRINSIC_YZY = 20,
    SWV_INTRINSIC_YXY = 21,
    SWV_INTRINSIC_ZXZ = 22,
    SWV_INTRINSIC_ZYZ = 23
};
enum { SWV_EULER_ORDER_COUNT = 24 };

/** Reads an order's name, in any case and with '-', '_' or ' ' between its parts:
 *  - "intrinsic-" or "extrinsic-" and three letters;
 *  - a tool and three letters as that tool means them: "fbx-xyz", "maya-", "blender-" and "max-"
 *    are extrinsic; "three-", "babylon-", "godot-" and "rebel-" are intrinsic;
 *  - a tool alone, for its default order: those above, "unity", "ros" and "usd".
 *
 *  A tool may be spelled as swv_frame_preset reads it, such as "3dsmax" or "babylon.js".
 *
 *  Fails with SWV_ERR_AMBIGUOUS for bare letters such as "xyz", which tools read in opposite ways,
 *  with SWV_ERR_NOT_FOUND for any other text and with SWV_ERR_ARGUMENT for NULL. */
SWV_API swv_status swv_euler_order_parse(swv_euler_order *out, const char *text);

/** The static name of order, such as "extrinsic-xyz", or NULL if it is no order. */
SWV_API const char *swv_euler_order_name(swv_euler_order order);

/** The unit quaternion of three angles of any finite size. It is continuous in the angles, so a
 *  full turn negates it. An invalid order gives NaN. */
SWV_API swv_quat_f swv_quat_from_euler_f(swv_vec3_f angles, swv_euler_order order);
SWV_API swv_quat_d swv_quat_from_euler_d(swv_vec3_d angles, swv_euler_order order);
SWV_API void swv_quat_from_euler_n_f(swv_quat_f *out, size_t out_stride, const swv_vec3_f *angles,
                                     size_t angles_stride, size_t count, swv_euler_order order);
SWV_API void swv_quat_from_euler_n_d(swv_quat_d *out, size_t out_stride, const swv_vec3_d *angles,
                                     size_t angles_stride, size_t count, swv_euler_order order);

/** The same in degrees. For whole multiples of 90, each component is exactly 0, 1/2, 1 or the
 *  number nearest to the root of 1/2, give or take its sign. */
SWV_API swv_quat_f swv_quat_from_euler_deg_f(swv_vec3_f angles_deg, swv_euler_order order);
SWV_API swv_quat_d swv_quat_from_euler_deg_d(swv_vec3_d angles_deg, swv_euler_order order);
SWV_API void swv_quat_from_euler_deg_n_f(swv_quat_f *out, size_t out_stride,
                                         const swv_vec3_f *angles_deg, size_t angles_stride,
                                         size_t count, swv_euler_order order);
SWV_API void swv_quat_from_euler_deg_n_d(swv_quat_d *out, size_t out_stride,
                                         const swv_vec3_d *angles_deg, size_t angles_stride,
                                         size_t count, swv_euler_order order);

/** The angles of q, which need not have unit length; the zero quaternion gives zeros.
 *  They rebuild the rotation within 1e-6 rad in float and 2e-15 in double, at gimbal lock too.
 *  The middle angle is within +-pi/2 (0 to pi with a repeated axis) and the others within +-pi.
 *  At the lock, the last letter's angle is 0. An invalid order gives NaN. */
SWV_API swv_vec3_f swv_quat_to_euler_f(swv_quat_f q, swv_euler_order order);
SWV_API swv_vec3_d swv_quat_to_euler_d(swv_quat_d q, swv_euler_order order);
SWV_API void swv_quat_to_euler_n_f(swv_vec3_f *out, size_t out_stride, const swv_quat_f *q,
                                   size_t q_stride, size_t count, swv_euler_order order);
SWV_API void swv_quat_to_euler_n_d(swv_vec3_d *out, size_t out_stride, const swv_quat_d *q,
                                   size_t q_stride, size_t count, swv_euler_order order);

/** The same in degrees. A rotation made of right angles gives whole multiples of 90 exactly. */
SWV_API swv_vec3_f swv_quat_to_euler_deg_f(swv_quat_f q, swv_euler_order order);
SWV_API swv_vec3_d swv_quat_to_euler_deg_d(swv_quat_d q, swv_euler_order order);
SWV_API void swv_quat_to_euler_deg_n_f(swv_vec3_f *out, size_t out_stride, const swv_quat_f *q,
                                       size_t q_stride, size_t count, swv_euler_order order);
SWV_API void swv_quat_to_euler_deg_n_d(swv_vec3_d *out, size_t out_stride, const swv_quat_d *q,
                                       size_t q_stride, size_t count, swv_euler_order order);

/** As swv_quat_to_euler, and says in locked, which may be NULL, whether q is at gimbal lock:
 *  whether the middle angle is within 4 epsilons (4.8e-7 rad in float, 8.9e-16 in double) of an end
 *  of its range. It is then exactly that end, and the last letter's angle is 0. */
SWV_API swv_vec3_f swv_quat_to_euler_lock_f(swv_quat_f q, swv_euler_order order, bool *locked);
SWV_API swv_vec3_d swv_quat_to_euler_lock_d(swv_quat_d q, swv_euler_order order, bool *locked);

/** The same in degrees. */
SWV_API swv_vec3_f swv_quat_to_euler_lock_deg_f(swv_quat_f q, swv_euler_order order, bool *locked);
SWV_API swv_vec3_d swv_quat_to_euler_lock_deg_d(swv_quat_d q, swv_euler_order order, bool *locked);

/** Of all the angles that give q, those with the least sum of squared differences from `previous`.
 *  They may be outside the usual ranges: both solutions count, with any number of full turns. At
 *  gimbal lock the two outer angles share the change equally. q need not have unit length.
 *  An invalid order gives NaN. */
SWV_API swv_vec3_f swv_quat_to_euler_near_f(swv_quat_f q, swv_euler_order order,
                                            swv_vec3_f previous);
SWV_API swv_vec3_d swv_quat_to_euler_near_d(swv_quat_d q, swv_euler_order order,
                                            swv_vec3_d previous);
SWV_API void swv_quat_to_euler_near_n_f(swv_vec3_f *out, size_t out_stride, const swv_quat_f *q,
                                        size_t q_stride, const swv_vec3_f *previous,
                                        size_t previous_stride, size_t count,
                                        swv_euler_order order);
SWV_API void swv_quat_to_euler_near_n_d(swv_vec3_d *out, size_t out_stride, const swv_quat_d *q,
                                        size_t q_stride, const swv_vec3_d *previous,
                                        size_t previous_stride, size_t count,
                                        swv_euler_order order);

/** The same in degrees. */
SWV_API swv_vec3_f swv_quat_to_euler_near_deg_f(swv_quat_f q, swv_euler_order order,
                                                swv_vec3_f previous_deg);
SWV_API swv_vec3_d swv_quat_to_euler_near_deg_d(swv_quat_d q, swv_euler_order order,
                                                swv_vec3_d previous_deg);
SWV_API void swv_quat_to_euler_near_deg_n_f(swv_vec3_f *out, size_t out_stride, const swv_quat_f *q,
                                            size_t q_stride, const swv_vec3_f *previous_deg,
                                            size_t previous_stride, size_t count,
                                            swv_euler_order order);
SWV_API void swv_quat_to_euler_near_deg_n_d(swv_vec3_d *out, size_t out_stride, const swv_quat_d *q,
                                            size_t q_stride, const swv_vec3_d *previous_deg,
                                            size_t previous_stride, size_t count,
                                            swv_euler_order order);

/** The Euler filter: copies a track of count keys, replacing each by the angles of the same
 *  rotation that are nearest to the key written before, as swv_quat_to_euler_near chooses them. The
 *  first key stays, and so does any that is nearest already. A non-finite key is copied and passed
 *  over. Strides are as in a batch, and out may be keys. An invalid order gives NaN. */
SWV_API void swv_euler_filter_track_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *keys,
                                      size_t keys_stride, size_t count, swv_euler_order order);
SWV_API void swv_euler_filter_track_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *keys,
                                      size_t keys_stride, size_t count, swv_euler_order order);

/** The same in degrees. */
SWV_API void swv_euler_filter_track_deg_f(swv_vec3_f *out, size_t out_stride,
                                          const swv_vec3_f *keys_deg, size_t keys_stride,
                                          size_t count, swv_euler_order order);
SWV_API void swv_euler_filter_track_deg_d(swv_vec3_d *out, size_t out_stride,
                                          const swv_vec3_d *keys_deg, size_t keys_stride,
                                          size_t count, swv_euler_order order);

/** The same rotation in another order, in the ranges of swv_quat_to_euler. An invalid order gives
 *  NaN. */
SWV_API swv_vec3_f swv_euler_reorder_f(swv_vec3_f angles, swv_euler_order from, swv_euler_order to);
SWV_API swv_vec3_d swv_euler_reorder_d(swv_vec3_d angles, swv_euler_order from, swv_euler_order to);
SWV_API void swv_euler_reorder_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *angles,
                                   size_t angles_stride, size_t count, swv_euler_order from,
                                   swv_euler_order to);
SWV_API void swv_euler_reorder_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *angles,
                                   size_t angles_stride, size_t count, swv_euler_order from,
                                   swv_euler_order to);

/** The same in degrees. Whole multiples of 90 give whole multiples of 90 exactly. */
SWV_API swv_vec3_f swv_euler_reorder_deg_f(swv_vec3_f angles_deg, swv_euler_order from,
                                           swv_euler_order to);
SWV_API swv_vec3_d swv_euler_reorder_deg_d(swv_vec3_d angles_deg, swv_euler_order from,
                                           swv_euler_order to);
SWV_API void swv_euler_reorder_deg_n_f(swv_vec3_f *out, size_t out_stride,
                                       const swv_vec3_f *angles_deg, size_t angles_stride,
                                       size_t count, swv_euler_order from, swv_euler_order to);
SWV_API void swv_euler_reorder_deg_n_d(swv_vec3_d *out, size_t out_stride,
                                       const swv_vec3_d *angles_deg, size_t angles_stride,
                                       size_t count, swv_euler_order from, swv_euler_order to);

/** The rotation matrix of three angles of any finite size. An invalid order gives NaN. */
SWV_API swv_mat3_f swv_mat3_from_euler_f(swv_vec3_f angles, swv_euler_order order);
SWV_API swv_mat3_d swv_mat3_from_euler_d(swv_vec3_d angles, swv_euler_order order);
SWV_API void swv_mat3_from_euler_n_f(swv_mat3_f *out, size_t out_stride, const swv_vec3_f *angles,
                                     size_t angles_stride, size_t count, swv_euler_order order);
SWV_API void swv_mat3_from_euler_n_d(swv_mat3_d *out, size_t out_stride, const swv_vec3_d *angles,
                                     size_t angles_stride, size_t count, swv_euler_order order);

/** The same in degrees. Whole multiples of 90 give exactly 0, 1 and -1. */
SWV_API swv_mat3_f swv_mat3_from_euler_deg_f(swv_vec3_f angles_deg, swv_euler_order order);
SWV_API swv_mat3_d swv_mat3_from_euler_deg_d(swv_vec3_d angles_deg, swv_euler_order order);
SWV_API void swv_mat3_from_euler_deg_n_f(swv_mat3_f *out, size_t out_stride,
                                         const swv_vec3_f *angles_deg, size_t angles_stride,
                                         size_t count, swv_euler_order order);
SWV_API void swv_mat3_from_euler_deg_n_d(swv_mat3_d *out, size_t out_stride,
                                         const swv_vec3_d *angles_deg, size_t angles_stride,
                                         size_t count, swv_euler_order order);

/** As swv_mat3_from_euler, in a 4x4 matrix without translation. */
SWV_API swv_mat4_f swv_mat4_from_euler_f(swv_vec3_f angles, swv_euler_order order);
SWV_API swv_mat4_d swv_mat4_from_euler_d(swv_vec3_d angles, swv_euler_order order);
SWV_API void swv_mat4_from_euler_n_f(swv_mat4_f *out, size_t out_stride, const swv_vec3_f *angles,
                                     size_t angles_stride, size_t count, swv_euler_order order);
SWV_API void swv_mat4_from_euler_n_d(swv_mat4_d *out, size_t out_stride, const swv_vec3_d *angles,
                                     size_t angles_stride, size_t count, swv_euler_order order);

/** The same in degrees. Whole multiples of 90 give exactly 0, 1 and -1. */
SWV_API swv_mat4_f swv_mat4_from_euler_deg_f(swv_vec3_f angles_deg, swv_euler_order order);
SWV_API swv_mat4_d swv_mat4_from_euler_deg_d(swv_vec3_d angles_deg, swv_euler_order order);
SWV_API void swv_mat4_from_euler_deg_n_f(swv_mat4_f *out, size_t out_stride,
                                         const swv_vec3_f *angles_deg, size_t angles_stride,
                                         size_t count, swv_euler_order order);
SWV_API void swv_mat4_from_euler_deg_n_d(swv_mat4_d *out, size_t out_stride,
                                         const swv_vec3_d *angles_deg, size_t angles_stride,
                                         size_t count, swv_euler_order order);

/** The angles of a rotation matrix, in the ranges of swv_quat_to_euler. As in swv_quat_from_mat3,
 *  its columns may have any positive scale. An invalid order gives NaN. */
SWV_API swv_vec3_f swv_mat3_to_euler_f(const swv_mat3_f *m, swv_euler_order order);
SWV_API swv_vec3_d swv_mat3_to_euler_d(const swv_mat3_d *m, swv_euler_order order);
SWV_API void swv_mat3_to_euler_n_f(swv_vec3_f *out, size_t out_stride, const swv_mat3_f *m,
                                   size_t m_stride, size_t count, swv_euler_order order);
SWV_API void swv_mat3_to_euler_n_d(swv_vec3_d *out, size_t out_stride, const swv_mat3_d *m,
                                   size_t m_stride, size_t count, swv_euler_order order);

/** The same in degrees. A matrix of 0, 1 and -1 gives whole multiples of 90 exactly. */
SWV_API swv_vec3_f swv_mat3_to_euler_deg_f(const swv_mat3_f *m, swv_euler_order order);
SWV_API swv_vec3_d swv_mat3_to_euler_deg_d(const swv_mat3_d *m, swv_euler_order order);
SWV_API void swv_mat3_to_euler_deg_n_f(swv_vec3_f *out, size_t out_stride, const swv_mat3_f *m,
                                       size_t m_stride, size_t count, swv_euler_order order);
SWV_API void swv_mat3_to_euler_deg_n_d(swv_vec3_d *out, size_t out_stride, const swv_mat3_d *m,
                                       size_t m_stride, size_t count, swv_euler_order order);

/** As swv_mat3_to_euler, for the upper left 3x3 part of m. */
SWV_API swv_vec3_f swv_mat4_to_euler_f(const swv_mat4_f *m, swv_euler_order order);
SWV_API swv_vec3_d swv_mat4_to_euler_d(const swv_mat4_d *m, swv_euler_order order);
SWV_API void swv_mat4_to_euler_n_f(swv_vec3_f *out, size_t out_stride, const swv_mat4_f *m,
                                   size_t m_stride, size_t count, swv_euler_order order);
SWV_API void swv_mat4_to_euler_n_d(swv_vec3_d *out, size_t out_stride, const swv_mat4_d *m,
                                   size_t m_stride, size_t count, swv_euler_order order);

/** The same in degrees. A matrix of 0, 1 and -1 gives whole multiples of 90 exactly. */
SWV_API swv_vec3_f swv_mat4_to_euler_deg_f(const swv_mat4_f *m, swv_euler_order order);
SWV_API swv_vec3_d swv_mat4_to_euler_deg_d(const swv_mat4_d *m, swv_euler_order order);
SWV_API void swv_mat4_to_euler_deg_n_f(swv_vec3_f *out, size_t out_stride, const swv_mat4_f *m,
                                       size_t m_stride, size_t count, swv_euler_order order);
SWV_API void swv_mat4_to_euler_deg_n_d(swv_vec3_d *out, size_t out_stride, const swv_mat4_d *m,
                                       size_t m_stride, size_t count, swv_euler_order order);

/** The angles of swv_quat_from_axes, with its residual and its failures, and SWV_ERR_ARGUMENT for
 *  an invalid order. With SWV_INTRINSIC_YXZ this is Babylon.js's RotationFromAxis. */
SWV_API swv_status swv_euler_from_axes_f(swv_vec3_f *out, swv_vec3_f x, swv_vec3_f y, swv_vec3_f z,
                                         swv_euler_order order, float *residual);
SWV_API swv_status swv_euler_from_axes_d(swv_vec3_d *out, swv_vec3_d x, swv_vec3_d y, swv_vec3_d z,
                                         swv_euler_order order, double *residual);

/** The same in degrees. */
SWV_API swv_status swv_euler_from_axes_deg_f(swv_vec3_f *out, swv_vec3_f x, swv_vec3_f y,
                                             swv_vec3_f z, swv_euler_order order, float *residual);
SWV_API swv_status swv_euler_from_axes_deg_d(swv_vec3_d *out, swv_vec3_d x, swv_vec3_d y,
                                             swv_vec3_d z, swv_euler_order order, double *residual);

SWV_END_DECLS

#endif
