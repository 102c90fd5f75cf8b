/** @file
 *  Dual quaternions: rigid transforms that blend without the shrinking of blended matrices. */
#ifndef SWIVEL_DUAL_QUAT_H
#define SWIVEL_DUAL_QUAT_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** real + e dual, where e e = 0. To rotate by r and then translate by t, real is r and dual is
 *  (t, 0) * r / 2. That is a unit dual quaternion: real has unit length, and is perpendicular to
 *  dual. Negating both parts gives the same transform. */
typedef struct swv_dual_quat_f {
    swv_quat_f real, dual;
} swv_dual_quat_f;

typedef struct swv_dual_quat_d {
    swv_quat_d real, dual;
} swv_dual_quat_d;

/** The dual quaternion that moves nothing. */
SWV_API swv_dual_quat_f swv_dual_quat_identity_f(void);
SWV_API swv_dual_quat_d swv_dual_quat_identity_d(void);

/** The transform that rotates and then translates. The rotation is normalised first. */
SWV_API swv_dual_quat_f swv_dual_quat_from_parts_f(swv_quat_f rotation, swv_vec3_f translation);
SWV_API swv_dual_quat_d swv_dual_quat_from_parts_d(swv_quat_d rotation, swv_vec3_d translation);
SWV_API void swv_dual_quat_from_parts_n_f(swv_dual_quat_f *out, size_t out_stride,
                                          const swv_quat_f *rotation, size_t rotation_stride,
                                          const swv_vec3_f *translation, size_t translation_stride,
                                          size_t count);
SWV_API void swv_dual_quat_from_parts_n_d(swv_dual_quat_d *out, size_t out_stride,
                                          const swv_quat_d *rotation, size_t rotation_stride,
                                          const swv_vec3_d *translation, size_t translation_stride,
                                          size_t count);

/** The translation of dq, which is normalised first. Its rotation is dq.real. */
SWV_API swv_vec3_f swv_dual_quat_translation_f(swv_dual_quat_f dq);
SWV_API swv_vec3_d swv_dual_quat_translation_d(swv_dual_quat_d dq);
SWV_API void swv_dual_quat_translation_n_f(swv_vec3_f *out, size_t out_stride,
                                           const swv_dual_quat_f *dq, size_t dq_stride,
                                           size_t count);
SWV_API void swv_dual_quat_translation_n_d(swv_vec3_d *out, size_t out_stride,
                                           const swv_dual_quat_d *dq, size_t dq_stride,
                                           size_t count);

/** The rotation and translation that swv_mat4_to_trs finds in an affine matrix. Scale, shear and
 *  mirroring are dropped. residual, if not NULL, gets |M - R| / |R| in the Frobenius norm, for the
 *  upper 3x3 part M and the rotation R: about 0 for a rigid matrix, and 1 for a scale of 2.
 *  A batch's residuals are packed. */
SWV_API swv_dual_quat_f swv_dual_quat_from_mat4_f(const swv_mat4_f *affine, float *residual);
SWV_API swv_dual_quat_d swv_dual_quat_from_mat4_d(const swv_mat4_d *affine, double *residual);
SWV_API void swv_dual_quat_from_mat4_n_f(swv_dual_quat_f *out, size_t out_stride,
                                         const swv_mat4_f *affine, size_t affine_stride,
                                         size_t count, float *residuals);
SWV_API void swv_dual_quat_from_mat4_n_d(swv_dual_quat_d *out, size_t out_stride,
                                         const swv_mat4_d *affine, size_t affine_stride,
                                         size_t count, double *residuals);

/** The rigid matrix of dq, which is normalised first. */
SWV_API swv_mat4_f swv_dual_quat_to_mat4_f(swv_dual_quat_f dq);
SWV_API swv_mat4_d swv_dual_quat_to_mat4_d(swv_dual_quat_d dq);
SWV_API void swv_dual_quat_to_mat4_n_f(swv_mat4_f *out, size_t out_stride,
                                       const swv_dual_quat_f *dq, size_t dq_stride, size_t count);
SWV_API void swv_dual_quat_to_mat4_n_d(swv_mat4_d *out, size_t out_stride,
                                       const swv_dual_quat_d *dq, size_t dq_stride, size_t count);

/** The product a * b, which applies b and then a. Nothing is normalised. */
SWV_API swv_dual_quat_f swv_dual_quat_mul_f(swv_dual_quat_f a, swv_dual_quat_f b);
SWV_API swv_dual_quat_d swv_dual_quat_mul_d(swv_dual_quat_d a, swv_dual_quat_d b);
SWV_API void swv_dual_quat_mul_n_f(swv_dual_quat_f *out, size_t out_stride,
                                   const swv_dual_quat_f *a, size_t a_stride,
                                   const swv_dual_quat_f *b, size_t b_stride, size_t count);
SWV_API void swv_dual_quat_mul_n_d(swv_dual_quat_d *out, size_t out_stride,
                                   const swv_dual_quat_d *a, size_t a_stride,
                                   const swv_dual_quat_d *b, size_t b_stride, size_t count);

/** The dual quaternion whose product with dq is the identity. dq need not be a unit one, and is not
 *  normalised. A zero real part counts as the identity rotation. */
SWV_API swv_dual_quat_f swv_dual_quat_inverse_f(swv_dual_quat_f dq);
SWV_API swv_dual_quat_d swv_dual_quat_inverse_d(swv_dual_quat_d dq);
SWV_API void swv_dual_quat_inverse_n_f(swv_dual_quat_f *out, size_t out_stride,
                                       const swv_dual_quat_f *dq, size_t dq_stride, size_t count);
SWV_API void swv_dual_quat_inverse_n_d(swv_dual_quat_d *out, size_t out_stride,
                                       const swv_dual_quat_d *dq, size_t dq_stride, size_t count);

/** The unit dual quaternion of the same transform, however long or short dq was. A zero real part
 *  counts as the identity rotation. */
SWV_API swv_dual_quat_f swv_dual_quat_normalize_f(swv_dual_quat_f dq);
SWV_API swv_dual_quat_d swv_dual_quat_normalize_d(swv_dual_quat_d dq);
SWV_API void swv_dual_quat_normalize_n_f(swv_dual_quat_f *out, size_t out_stride,
                                         const swv_dual_quat_f *dq, size_t dq_stride, size_t count);
SWV_API void swv_dual_quat_normalize_n_d(swv_dual_quat_d *out, size_t out_stride,
                                         const swv_dual_quat_d *dq, size_t dq_stride, size_t count);

/** Rotates and translates a point by dq, which is normalised first. A dq_stride of 0 applies one
 *  transform to all points. For a direction, use swv_quat_rotate with dq.real. */
SWV_API swv_vec3_f swv_dual_quat_transform_point_f(swv_dual_quat_f dq, swv_vec3_f point);
SWV_API swv_vec3_d swv_dual_quat_transform_point_d(swv_dual_quat_d dq, swv_vec3_d point);
SWV_API void swv_dual_quat_transform_point_n_f(swv_vec3_f *out, size_t out_stride,
                                               const swv_dual_quat_f *dq, size_t dq_stride,
                                               const swv_vec3_f *points, size_t points_stride,
                                               size_t count);
SWV_API void swv_dual_quat_transform_point_n_d(swv_vec3_d *out, size_t out_stride,
                                               const swv_dual_quat_d *dq, size_t dq_stride,
                                               const swv_vec3_d *points, size_t points_stride,
                                               size_t count);

/** The normalised linear blend of two unit dual quaternions, the shorter way round: a at t = 0, and
 *  b or -b at t = 1. */
SWV_API swv_dual_quat_f swv_dual_quat_nlerp_f(swv_dual_quat_f a, swv_dual_quat_f b, float t);
SWV_API swv_dual_quat_d swv_dual_quat_nlerp_d(swv_dual_quat_d a, swv_dual_quat_d b, double t);
SWV_API void swv_dual_quat_nlerp_n_f(swv_dual_quat_f *out, size_t out_stride,
                                     const swv_dual_quat_f *a, size_t a_stride,
                                     const swv_dual_quat_f *b, size_t b_stride, const float *t,
                                     size_t t_stride, size_t count);
SWV_API void swv_dual_quat_nlerp_n_d(swv_dual_quat_d *out, size_t out_stride,
                                     const swv_dual_quat_d *a, size_t a_stride,
                                     const swv_dual_quat_d *b, size_t b_stride, const double *t,
                                     size_t t_stride, size_t count);

/** The normalised weighted sum of count unit dual quaternions (Kavan and others, 2008), each with
 *  the sign that is nearer to the heaviest. Strides are in bytes. The weights need not sum to 1,
 *  and NULL makes them equal.
 *
 *  Fails with SWV_ERR_NOT_FINITE, with SWV_ERR_ARGUMENT for a negative weight, or with
 *  SWV_ERR_DEGENERATE if no weight is positive. */
SWV_API swv_status swv_dual_quat_blend_f(swv_dual_quat_f *out, const swv_dual_quat_f *dq,
                                         size_t dq_stride, const float *weights,
                                         size_t weights_stride, size_t count);
SWV_API swv_status swv_dual_quat_blend_d(swv_dual_quat_d *out, const swv_dual_quat_d *dq,
                                         size_t dq_stride, const double *weights,
                                         size_t weights_stride, size_t count);

SWV_END_DECLS

#endif
