/** @file
 *  Three-component vectors. */
#ifndef SWIVEL_VEC3_H
#define SWIVEL_VEC3_H

#include "types.h"

SWV_BEGIN_DECLS

/** a + b. */
SWV_INLINE swv_vec3_f swv_vec3_add_f(swv_vec3_f a, swv_vec3_f b);
SWV_INLINE swv_vec3_d swv_vec3_add_d(swv_vec3_d a, swv_vec3_d b);
SWV_API void swv_vec3_add_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *a,
                              size_t a_stride, const swv_vec3_f *b, size_t b_stride, size_t count);
SWV_API void swv_vec3_add_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *a,
                              size_t a_stride, const swv_vec3_d *b, size_t b_stride, size_t count);

/** a - b. */
SWV_INLINE swv_vec3_f swv_vec3_sub_f(swv_vec3_f a, swv_vec3_f b);
SWV_INLINE swv_vec3_d swv_vec3_sub_d(swv_vec3_d a, swv_vec3_d b);
SWV_API void swv_vec3_sub_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *a,
                              size_t a_stride, const swv_vec3_f *b, size_t b_stride, size_t count);
SWV_API void swv_vec3_sub_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *a,
                              size_t a_stride, const swv_vec3_d *b, size_t b_stride, size_t count);

/** The product of a and b, component by component. */
SWV_INLINE swv_vec3_f swv_vec3_mul_f(swv_vec3_f a, swv_vec3_f b);
SWV_INLINE swv_vec3_d swv_vec3_mul_d(swv_vec3_d a, swv_vec3_d b);
SWV_API void swv_vec3_mul_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *a,
                              size_t a_stride, const swv_vec3_f *b, size_t b_stride, size_t count);
SWV_API void swv_vec3_mul_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *a,
                              size_t a_stride, const swv_vec3_d *b, size_t b_stride, size_t count);

/** v times a number. */
SWV_INLINE swv_vec3_f swv_vec3_scale_f(swv_vec3_f v, float factor);
SWV_INLINE swv_vec3_d swv_vec3_scale_d(swv_vec3_d v, double factor);
SWV_API void swv_vec3_scale_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *v,
                                size_t v_stride, const float *factor, size_t factor_stride,
                                size_t count);
SWV_API void swv_vec3_scale_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *v,
                                size_t v_stride, const double *factor, size_t factor_stride,
                                size_t count);

/** The dot product. */
SWV_INLINE float swv_vec3_dot_f(swv_vec3_f a, swv_vec3_f b);
SWV_INLINE double swv_vec3_dot_d(swv_vec3_d a, swv_vec3_d b);
SWV_API void swv_vec3_dot_n_f(float *out, size_t out_stride, const swv_vec3_f *a, size_t a_stride,
                              const swv_vec3_f *b, size_t b_stride, size_t count);
SWV_API void swv_vec3_dot_n_d(double *out, size_t out_stride, const swv_vec3_d *a, size_t a_stride,
                              const swv_vec3_d *b, size_t b_stride, size_t count);

/** The cross product: x cross y is z. */
SWV_INLINE swv_vec3_f swv_vec3_cross_f(swv_vec3_f a, swv_vec3_f b);
SWV_INLINE swv_vec3_d swv_vec3_cross_d(swv_vec3_d a, swv_vec3_d b);
SWV_API void swv_vec3_cross_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *a,
                                size_t a_stride, const swv_vec3_f *b, size_t b_stride,
                                size_t count);
SWV_API void swv_vec3_cross_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *a,
                                size_t a_stride, const swv_vec3_d *b, size_t b_stride,
                                size_t count);

/** (1 - t) a + t b, which is exactly a at t = 0 and b at t = 1. A component that they share
 *  stays as it is. t is not clamped. */
SWV_INLINE swv_vec3_f swv_vec3_lerp_f(swv_vec3_f a, swv_vec3_f b, float t);
SWV_INLINE swv_vec3_d swv_vec3_lerp_d(swv_vec3_d a, swv_vec3_d b, double t);
SWV_API void swv_vec3_lerp_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *a,
                               size_t a_stride, const swv_vec3_f *b, size_t b_stride,
                               const float *t, size_t t_stride, size_t count);
SWV_API void swv_vec3_lerp_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *a,
                               size_t a_stride, const swv_vec3_d *b, size_t b_stride,
                               const double *t, size_t t_stride, size_t count);

/** The length of v, even where its square would overflow or underflow. */
SWV_API float swv_vec3_length_f(swv_vec3_f v);
SWV_API double swv_vec3_length_d(swv_vec3_d v);
SWV_API void swv_vec3_length_n_f(float *out, size_t out_stride, const swv_vec3_f *v,
                                 size_t v_stride, size_t count);
SWV_API void swv_vec3_length_n_d(double *out, size_t out_stride, const swv_vec3_d *v,
                                 size_t v_stride, size_t count);

/** v at unit length, however long or short it was. The zero vector stays zero. */
SWV_API swv_vec3_f swv_vec3_normalize_f(swv_vec3_f v);
SWV_API swv_vec3_d swv_vec3_normalize_d(swv_vec3_d v);
SWV_API void swv_vec3_normalize_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *v,
                                    size_t v_stride, size_t count);
SWV_API void swv_vec3_normalize_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *v,
                                    size_t v_stride, size_t count);

#define SWV_T float
#define SWV_N(name) name##_f
#include "detail/vec3.inl"
#define SWV_T double
#define SWV_N(name) name##_d
#include "detail/vec3.inl"

SWV_END_DECLS

#endif
