/** @file
 *  Quaternion algebra. */
#ifndef SWIVEL_QUAT_H
#define SWIVEL_QUAT_H

#include "status.h"
#include "vec3.h"

SWV_BEGIN_DECLS

/** The quaternion (0, 0, 0, 1), which rotates nothing. */
SWV_INLINE swv_quat_f swv_quat_identity_f(void);
SWV_INLINE swv_quat_d swv_quat_identity_d(void);

/** The four-component dot product. Nothing is normalised. */
SWV_INLINE float swv_quat_dot_f(swv_quat_f a, swv_quat_f b);
SWV_INLINE double swv_quat_dot_d(swv_quat_d a, swv_quat_d b);

/** q with its vector part negated: the opposite rotation, at the same length. */
SWV_INLINE swv_quat_f swv_quat_conjugate_f(swv_quat_f q);
SWV_INLINE swv_quat_d swv_quat_conjugate_d(swv_quat_d q);
SWV_API void swv_quat_conjugate_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *q,
                                    size_t q_stride, size_t count);
SWV_API void swv_quat_conjugate_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *q,
                                    size_t q_stride, size_t count);

/** The product a * b, which rotates by b and then by a. Nothing is normalised. */
SWV_INLINE swv_quat_f swv_quat_mul_f(swv_quat_f a, swv_quat_f b);
SWV_INLINE swv_quat_d swv_quat_mul_d(swv_quat_d a, swv_quat_d b);
SWV_API void swv_quat_mul_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *a,
                              size_t a_stride, const swv_quat_f *b, size_t b_stride, size_t count);
SWV_API void swv_quat_mul_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *a,
                              size_t a_stride, const swv_quat_d *b, size_t b_stride, size_t count);

/** Rotates v by q, as q v q*. q must have unit length: it is not normalised here. */
SWV_INLINE swv_vec3_f swv_quat_rotate_f(swv_quat_f q, swv_vec3_f v);
SWV_INLINE swv_vec3_d swv_quat_rotate_d(swv_quat_d q, swv_vec3_d v);
SWV_API void swv_quat_rotate_n_f(swv_vec3_f *out, size_t out_stride, const swv_quat_f *q,
                                 size_t q_stride, const swv_vec3_f *v, size_t v_stride,
                                 size_t count);
SWV_API void swv_quat_rotate_n_d(swv_vec3_d *out, size_t out_stride, const swv_quat_d *q,
                                 size_t q_stride, const swv_vec3_d *v, size_t v_stride,
                                 size_t count);

/** q at unit length, however long or short it was. The zero quaternion gives the identity. */
SWV_API swv_quat_f swv_quat_normalize_f(swv_quat_f q);
SWV_API swv_quat_d swv_quat_normalize_d(swv_quat_d q);
SWV_API void swv_quat_normalize_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *q,
                                    size_t q_stride, size_t count);
SWV_API void swv_quat_normalize_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *q,
                                    size_t q_stride, size_t count);

/** The quaternion whose product with q is the identity: the conjugate over the squared length. It
 *  is not normalised. The zero quaternion gives the identity. */
SWV_API swv_quat_f swv_quat_inverse_f(swv_quat_f q);
SWV_API swv_quat_d swv_quat_inverse_d(swv_quat_d q);
SWV_API void swv_quat_inverse_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *q,
                                  size_t q_stride, size_t count);
SWV_API void swv_quat_inverse_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *q,
                                  size_t q_stride, size_t count);

/** The natural logarithm: (angle / 2 * axis, log |q|), with the angle within 0..2 pi. q is not
 *  normalised, and its sign counts: with w >= 0 the vector part is half the rotation vector.
 *  A negative real q has the axis +x, and zero gives w = -infinity. */
SWV_API swv_quat_f swv_quat_log_f(swv_quat_f q);
SWV_API swv_quat_d swv_quat_log_d(swv_quat_d q);
SWV_API void swv_quat_log_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *q,
                              size_t q_stride, size_t count);
SWV_API void swv_quat_log_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *q,
                              size_t q_stride, size_t count);

/** The exponential, which undoes swv_quat_log. Its length is exp(q.w), so 1 for q.w = 0. */
SWV_API swv_quat_f swv_quat_exp_f(swv_quat_f q);
SWV_API swv_quat_d swv_quat_exp_d(swv_quat_d q);
SWV_API void swv_quat_exp_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *q,
                              size_t q_stride, size_t count);
SWV_API void swv_quat_exp_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *q,
                              size_t q_stride, size_t count);

/** The angle of the smallest rotation from a to b, within 0..pi. Both are normalised first. If they
 *  had unit length, even a tiny angle has full relative accuracy. */
SWV_API float swv_quat_angle_between_f(swv_quat_f a, swv_quat_f b);
SWV_API double swv_quat_angle_between_d(swv_quat_d a, swv_quat_d b);
SWV_API void swv_quat_angle_between_n_f(float *out, size_t out_stride, const swv_quat_f *a,
                                        size_t a_stride, const swv_quat_f *b, size_t b_stride,
                                        size_t count);
SWV_API void swv_quat_angle_between_n_d(double *out, size_t out_stride, const swv_quat_d *a,
                                        size_t a_stride, const swv_quat_d *b, size_t b_stride,
                                        size_t count);

/** Turns from a to b at a constant rate, the shorter way round, and on past them for t outside
 *  0..1. a and b are normalised first. The result has unit length; at t = 0 it is a, and at t = 1
 *  whichever of b and -b is nearer to a, both exactly if they had unit length. Between two
 *  such that are equal, here and in every other interpolation, nothing changes. */
SWV_API swv_quat_f swv_quat_slerp_f(swv_quat_f a, swv_quat_f b, float t);
SWV_API swv_quat_d swv_quat_slerp_d(swv_quat_d a, swv_quat_d b, double t);
SWV_API void swv_quat_slerp_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *a,
                                size_t a_stride, const swv_quat_f *b, size_t b_stride,
                                const float *t, size_t t_stride, size_t count);
SWV_API void swv_quat_slerp_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *a,
                                size_t a_stride, const swv_quat_d *b, size_t b_stride,
                                const double *t, size_t t_stride, size_t count);

/** The normalised point on the straight line from a to the nearer of b and -b: the path of slerp,
 *  but faster in the middle than at the ends. a and b are normalised first. */
SWV_API swv_quat_f swv_quat_nlerp_f(swv_quat_f a, swv_quat_f b, float t);
SWV_API swv_quat_d swv_quat_nlerp_d(swv_quat_d a, swv_quat_d b, double t);
SWV_API void swv_quat_nlerp_n_f(swv_quat_f *out, size_t out_stride, const swv_quat_f *a,
                                size_t a_stride, const swv_quat_f *b, size_t b_stride,
                                const float *t, size_t t_stride, size_t count);
SWV_API void swv_quat_nlerp_n_d(swv_quat_d *out, size_t out_stride, const swv_quat_d *a,
                                size_t a_stride, const swv_quat_d *b, size_t b_stride,
                                const double *t, size_t t_stride, size_t count);

/** The weighted mean of count rotations (Markley and others, 2007), whatever their signs, lengths
 *  and order. It is a unit quaternion, with the sign that is nearer to the heaviest; where several
 *  rotations tie, it is one of them. Strides are in bytes. The weights need not sum to 1, and NULL
 *  makes them equal.
 *
 *  Fails with SWV_ERR_NOT_FINITE, with SWV_ERR_ARGUMENT for a negative weight, or with
 *  SWV_ERR_DEGENERATE if no weight is positive. */
SWV_API swv_status swv_quat_average_f(swv_quat_f *out, const swv_quat_f *q, size_t q_stride,
                                      const float *weights, size_t weights_stride, size_t count);
SWV_API swv_status swv_quat_average_d(swv_quat_d *out, const swv_quat_d *q, size_t q_stride,
                                      const double *weights, size_t weights_stride, size_t count);

#define SWV_T float
#define SWV_N(name) name##_f
#include "detail/quat.inl"
#define SWV_T double
#define SWV_N(name) name##_d
#include "detail/quat.inl"

SWV_END_DECLS

#endif
