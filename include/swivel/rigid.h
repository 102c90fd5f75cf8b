/** @file
 *  Rigid transforms: a rotation and then a translation, as bodies, cameras and robots have them.
 *  Unlike a TRS, they always have an exact product and inverse. Rotations are normalised here. */
#ifndef SWIVEL_RIGID_H
#define SWIVEL_RIGID_H

#include "types.h"

SWV_BEGIN_DECLS

/** The transform T * R, with a unit rotation. */
typedef struct swv_rigid_f {
    swv_vec3_f position;
    swv_quat_f rotation;
} swv_rigid_f;

typedef struct swv_rigid_d {
    swv_vec3_d position;
    swv_quat_d rotation;
} swv_rigid_d;

/** The transform that moves nothing. */
SWV_API swv_rigid_f swv_rigid_identity_f(void);
SWV_API swv_rigid_d swv_rigid_identity_d(void);

/** The product a * b, which applies b first. */
SWV_API swv_rigid_f swv_rigid_mul_f(const swv_rigid_f *a, const swv_rigid_f *b);
SWV_API swv_rigid_d swv_rigid_mul_d(const swv_rigid_d *a, const swv_rigid_d *b);
SWV_API void swv_rigid_mul_n_f(swv_rigid_f *out, size_t out_stride, const swv_rigid_f *a,
                               size_t a_stride, const swv_rigid_f *b, size_t b_stride,
                               size_t count);
SWV_API void swv_rigid_mul_n_d(swv_rigid_d *out, size_t out_stride, const swv_rigid_d *a,
                               size_t a_stride, const swv_rigid_d *b, size_t b_stride,
                               size_t count);

/** The transform that undoes rigid. */
SWV_API swv_rigid_f swv_rigid_inverse_f(const swv_rigid_f *rigid);
SWV_API swv_rigid_d swv_rigid_inverse_d(const swv_rigid_d *rigid);
SWV_API void swv_rigid_inverse_n_f(swv_rigid_f *out, size_t out_stride, const swv_rigid_f *rigid,
                                   size_t rigid_stride, size_t count);
SWV_API void swv_rigid_inverse_n_d(swv_rigid_d *out, size_t out_stride, const swv_rigid_d *rigid,
                                   size_t rigid_stride, size_t count);

/** A point, rotated and translated. For an array, use the matrix. */
SWV_API swv_vec3_f swv_rigid_transform_point_f(const swv_rigid_f *rigid, swv_vec3_f point);
SWV_API swv_vec3_d swv_rigid_transform_point_d(const swv_rigid_d *rigid, swv_vec3_d point);

/** From a at t = 0 to b at t = 1, and beyond: the origin along a straight line, and the rotation by
 *  slerp the shorter way. */
SWV_API swv_rigid_f swv_rigid_interpolate_f(const swv_rigid_f *a, const swv_rigid_f *b, float t);
SWV_API swv_rigid_d swv_rigid_interpolate_d(const swv_rigid_d *a, const swv_rigid_d *b, double t);
SWV_API void swv_rigid_interpolate_n_f(swv_rigid_f *out, size_t out_stride, const swv_rigid_f *a,
                                       size_t a_stride, const swv_rigid_f *b, size_t b_stride,
                                       const float *t, size_t t_stride, size_t count);
SWV_API void swv_rigid_interpolate_n_d(swv_rigid_d *out, size_t out_stride, const swv_rigid_d *a,
                                       size_t a_stride, const swv_rigid_d *b, size_t b_stride,
                                       const double *t, size_t t_stride, size_t count);

/** The same along a screw: a steady turn about one line, and a steady slide along it. The path does
 *  not depend on where the object's origin is, so a door swings about its hinge. */
SWV_API swv_rigid_f swv_rigid_screw_f(const swv_rigid_f *a, const swv_rigid_f *b, float t);
SWV_API swv_rigid_d swv_rigid_screw_d(const swv_rigid_d *a, const swv_rigid_d *b, double t);
SWV_API void swv_rigid_screw_n_f(swv_rigid_f *out, size_t out_stride, const swv_rigid_f *a,
                                 size_t a_stride, const swv_rigid_f *b, size_t b_stride,
                                 const float *t, size_t t_stride, size_t count);
SWV_API void swv_rigid_screw_n_d(swv_rigid_d *out, size_t out_stride, const swv_rigid_d *a,
                                 size_t a_stride, const swv_rigid_d *b, size_t b_stride,
                                 const double *t, size_t t_stride, size_t count);

/** The matrix T * R. */
SWV_API swv_mat4_f swv_rigid_to_mat4_f(const swv_rigid_f *rigid);
SWV_API swv_mat4_d swv_rigid_to_mat4_d(const swv_rigid_d *rigid);
SWV_API void swv_rigid_to_mat4_n_f(swv_mat4_f *out, size_t out_stride, const swv_rigid_f *rigid,
                                   size_t rigid_stride, size_t count);
SWV_API void swv_rigid_to_mat4_n_d(swv_mat4_d *out, size_t out_stride, const swv_rigid_d *rigid,
                                   size_t rigid_stride, size_t count);

/** The translation and the nearest rotation of an affine matrix, with w >= 0. Scale, shear and
 *  mirroring are dropped, and go to residual as in swv_dual_quat_from_mat4_f(). */
SWV_API swv_rigid_f swv_rigid_from_mat4_f(const swv_mat4_f *affine, float *residual);
SWV_API swv_rigid_d swv_rigid_from_mat4_d(const swv_mat4_d *affine, double *residual);
SWV_API void swv_rigid_from_mat4_n_f(swv_rigid_f *out, size_t out_stride, const swv_mat4_f *affine,
                                     size_t affine_stride, size_t count, float *residuals);
SWV_API void swv_rigid_from_mat4_n_d(swv_rigid_d *out, size_t out_stride, const swv_mat4_d *affine,
                                     size_t affine_stride, size_t count, double *residuals);

SWV_END_DECLS

#endif
