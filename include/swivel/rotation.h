/** @file
 *  Quaternions to and from matrices, axis and angle, rotation vectors and three axes.
 *  Euler angles are in euler.h. A quaternion given to a conversion may have any length, and the
 *  zero quaternion counts as the identity. */
#ifndef SWIVEL_ROTATION_H
#define SWIVEL_ROTATION_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** A turn about a unit axis. A quarter turn about +z takes +x to +y. */
typedef struct swv_axis_angle_f {
    swv_vec3_f axis;
    float angle;
} swv_axis_angle_f;

typedef struct swv_axis_angle_d {
    swv_vec3_d axis;
    double angle;
} swv_axis_angle_d;

/** The rotation matrix of q. A rotation made of right angles gives exactly 0, 1 and -1. */
SWV_API swv_mat3_f swv_quat_to_mat3_f(swv_quat_f q);
SWV_API swv_mat3_d swv_quat_to_mat3_d(swv_quat_d q);
SWV_API void swv_quat_to_mat3_n_f(swv_mat3_f *out, size_t out_stride, const swv_quat_f *q,
                                  size_t q_stride, size_t count);
SWV_API void swv_quat_to_mat3_n_d(swv_mat3_d *out, size_t out_stride, const swv_quat_d *q,
                                  size_t q_stride, size_t count);

/** The same as a 4x4 matrix without translation. */
SWV_API swv_mat4_f swv_quat_to_mat4_f(swv_quat_f q);
SWV_API swv_mat4_d swv_quat_to_mat4_d(swv_quat_d q);
SWV_API void swv_quat_to_mat4_n_f(swv_mat4_f *out, size_t out_stride, const swv_quat_f *q,
                                  size_t q_stride, size_t count);
SWV_API void swv_quat_to_mat4_n_d(swv_mat4_d *out, size_t out_stride, const swv_quat_d *q,
                                  size_t q_stride, size_t count);

/** The unit quaternion, with w >= 0, of a rotation matrix. Its columns may have any positive scale.
 *  A matrix that mirrors, shears or flattens gives a unit quaternion of no particular meaning:
 *  decompose such a matrix, or have swv_quat_from_axes check its columns. */
SWV_API swv_quat_f swv_quat_from_mat3_f(const swv_mat3_f *m);
SWV_API swv_quat_d swv_quat_from_mat3_d(const swv_mat3_d *m);
SWV_API void swv_quat_from_mat3_n_f(swv_quat_f *out, size_t out_stride, const swv_mat3_f *m,
                                    size_t m_stride, size_t count);
SWV_API void swv_quat_from_mat3_n_d(swv_quat_d *out, size_t out_stride, const swv_mat3_d *m,
                                    size_t m_stride, size_t count);

/** The same for the upper left 3x3 part of m. */
SWV_API swv_quat_f swv_quat_from_mat4_f(const swv_mat4_f *m);
SWV_API swv_quat_d swv_quat_from_mat4_d(const swv_mat4_d *m);
SWV_API void swv_quat_from_mat4_n_f(swv_quat_f *out, size_t out_stride, const swv_mat4_f *m,
                                    size_t m_stride, size_t count);
SWV_API void swv_quat_from_mat4_n_d(swv_quat_d *out, size_t out_stride, const swv_mat4_d *m,
                                    size_t m_stride, size_t count);

/** The unit quaternion of a turn about an axis of any length; a zero axis gives the identity.
 *  It is continuous in the angle, so a full turn negates it. */
SWV_API swv_quat_f swv_quat_from_axis_angle_f(swv_vec3_f axis, float angle);
SWV_API swv_quat_d swv_quat_from_axis_angle_d(swv_vec3_d axis, double angle);
SWV_API void swv_quat_from_axis_angle_n_f(swv_quat_f *out, size_t out_stride,
                                          const swv_vec3_f *axis, size_t axis_stride,
                                          const float *angle, size_t angle_stride, size_t count);
SWV_API void swv_quat_from_axis_angle_n_d(swv_quat_d *out, size_t out_stride,
                                          const swv_vec3_d *axis, size_t axis_stride,
                                          const double *angle, size_t angle_stride, size_t count);

/** The same in degrees. Right angles about x, y or z are as exact as in swv_quat_from_euler_deg. */
SWV_API swv_quat_f swv_quat_from_axis_angle_deg_f(swv_vec3_f axis, float angle_deg);
SWV_API swv_quat_d swv_quat_from_axis_angle_deg_d(swv_vec3_d axis, double angle_deg);
SWV_API void swv_quat_from_axis_angle_deg_n_f(swv_quat_f *out, size_t out_stride,
                                              const swv_vec3_f *axis, size_t axis_stride,
                                              const float *angle_deg, size_t angle_stride,
                                              size_t count);
SWV_API void swv_quat_from_axis_angle_deg_n_d(swv_quat_d *out, size_t out_stride,
                                              const swv_vec3_d *axis, size_t axis_stride,
                                              const double *angle_deg, size_t angle_stride,
                                              size_t count);

/** The unit axis of q and its angle, from 0 to pi. Tiny angles keep their relative accuracy.
 *  The identity has the axis +x. */
SWV_API swv_axis_angle_f swv_quat_to_axis_angle_f(swv_quat_f q);
SWV_API swv_axis_angle_d swv_quat_to_axis_angle_d(swv_quat_d q);
SWV_API void swv_quat_to_axis_angle_n_f(swv_axis_angle_f *out, size_t out_stride,
                                        const swv_quat_f *q, size_t q_stride, size_t count);
SWV_API void swv_quat_to_axis_angle_n_d(swv_axis_angle_d *out, size_t out_stride,
                                        const swv_quat_d *q, size_t q_stride, size_t count);

/** The same in degrees, from 0 to 180. */
SWV_API swv_axis_angle_f swv_quat_to_axis_angle_deg_f(swv_quat_f q);
SWV_API swv_axis_angle_d swv_quat_to_axis_angle_deg_d(swv_quat_d q);
SWV_API void swv_quat_to_axis_angle_deg_n_f(swv_axis_angle_f *out, size_t out_stride,
                                            const swv_quat_f *q, size_t q_stride, size_t count);
SWV_API void swv_quat_to_axis_angle_deg_n_d(swv_axis_angle_d *out, size_t out_stride,
                                            const swv_quat_d *q, size_t q_stride, size_t count);

/** The unit quaternion of a turn about v by as many radians as v is long. */
SWV_API swv_quat_f swv_quat_from_rotation_vector_f(swv_vec3_f v);
SWV_API swv_quat_d swv_quat_from_rotation_vector_d(swv_vec3_d v);
SWV_API void swv_quat_from_rotation_vector_n_f(swv_quat_f *out, size_t out_stride,
                                               const swv_vec3_f *v, size_t v_stride, size_t count);
SWV_API void swv_quat_from_rotation_vector_n_d(swv_quat_d *out, size_t out_stride,
                                               const swv_vec3_d *v, size_t v_stride, size_t count);

/** The axis of q times its angle in radians: a vector no longer than pi, give or take rounding. */
SWV_API swv_vec3_f swv_quat_to_rotation_vector_f(swv_quat_f q);
SWV_API swv_vec3_d swv_quat_to_rotation_vector_d(swv_quat_d q);
SWV_API void swv_quat_to_rotation_vector_n_f(swv_vec3_f *out, size_t out_stride,
                                             const swv_quat_f *q, size_t q_stride, size_t count);
SWV_API void swv_quat_to_rotation_vector_n_d(swv_vec3_d *out, size_t out_stride,
                                             const swv_quat_d *q, size_t q_stride, size_t count);

/** The rotation that takes +x, +y and +z to the given axes, which may have any length, as a unit
 *  quaternion with w >= 0 (Babylon.js's RotationQuaternionFromAxis). Axes that are not
 *  perpendicular give the nearest rotation; residual, which may be NULL, gets the largest distance
 *  between a given axis, at unit length, and that rotation's.
 *
 *  Fails with SWV_ERR_DEGENERATE if an axis is zero, two are parallel or all lie in one plane,
 *  with SWV_ERR_MIRRORED if z points against the cross product of x and y, and with
 *  SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_quat_from_axes_f(swv_quat_f *out, swv_vec3_f x, swv_vec3_f y, swv_vec3_f z,
                                        float *residual);
SWV_API swv_status swv_quat_from_axes_d(swv_quat_d *out, swv_vec3_d x, swv_vec3_d y, swv_vec3_d z,
                                        double *residual);

/** Copies a track of count keys, negating those whose dot product with the key written before would
 *  be negative, so that interpolating components takes the short way. The first key stays, and
 *  nothing is normalised. A zero or non-finite key is copied and passed over. Strides are as in a
 *  batch, and out may be keys. */
SWV_API void swv_quat_filter_track_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *keys,
                                     size_t keys_stride, size_t count);
SWV_API void swv_quat_filter_track_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *keys,
                                     size_t keys_stride, size_t count);

SWV_END_DECLS

#endif
