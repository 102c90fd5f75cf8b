/** @file
 *  3x3 matrices. */
#ifndef SWIVEL_MAT3_H
#define SWIVEL_MAT3_H

#include "status.h"
#include "vec3.h"

SWV_BEGIN_DECLS

/** The identity matrix. */
SWV_INLINE swv_mat3_f swv_mat3_identity_f(void);
SWV_INLINE swv_mat3_d swv_mat3_identity_d(void);

/** The upper left 3x3 part of m: its rotation, scale and shear. */
SWV_INLINE swv_mat3_f swv_mat3_from_mat4_f(const swv_mat4_f *m);
SWV_INLINE swv_mat3_d swv_mat3_from_mat4_d(const swv_mat4_d *m);

/** m with rows and columns exchanged. */
SWV_INLINE swv_mat3_f swv_mat3_transpose_f(const swv_mat3_f *m);
SWV_INLINE swv_mat3_d swv_mat3_transpose_d(const swv_mat3_d *m);

/** The product m * v. */
SWV_INLINE swv_vec3_f swv_mat3_transform_f(const swv_mat3_f *m, swv_vec3_f v);
SWV_INLINE swv_vec3_d swv_mat3_transform_d(const swv_mat3_d *m, swv_vec3_d v);

/** The determinant: the factor on volumes, negative when m mirrors. */
SWV_API float swv_mat3_determinant_f(const swv_mat3_f *m);
SWV_API double swv_mat3_determinant_d(const swv_mat3_d *m);

/** The product a * b, which applies b first. */
SWV_API swv_mat3_f swv_mat3_mul_f(const swv_mat3_f *a, const swv_mat3_f *b);
SWV_API swv_mat3_d swv_mat3_mul_d(const swv_mat3_d *a, const swv_mat3_d *b);
SWV_API void swv_mat3_mul_n_f(swv_mat3_f *out, size_t out_stride, const swv_mat3_f *a,
                              size_t a_stride, const swv_mat3_f *b, size_t b_stride, size_t count);
SWV_API void swv_mat3_mul_n_d(swv_mat3_d *out, size_t out_stride, const swv_mat3_d *a,
                              size_t a_stride, const swv_mat3_d *b, size_t b_stride, size_t count);

/** The inverse of m. out may be m. Failures are as for swv_mat4_inverse_f(), in the batch too. */
SWV_API swv_status swv_mat3_inverse_f(swv_mat3_f *out, const swv_mat3_f *m);
SWV_API swv_status swv_mat3_inverse_d(swv_mat3_d *out, const swv_mat3_d *m);
SWV_API size_t swv_mat3_inverse_n_f(swv_mat3_f *out, size_t out_stride, const swv_mat3_f *m,
                                    size_t m_stride, size_t count);
SWV_API size_t swv_mat3_inverse_n_d(swv_mat3_d *out, size_t out_stride, const swv_mat3_d *m,
                                    size_t m_stride, size_t count);

/** The polar decomposition m = rotation * stretch: the proper rotation nearest to m, and a
 *  symmetric matrix. If m mirrors, stretch is negative along its weakest direction. Singular
 *  matrices work too. stretch may be NULL, and either output may be m. Fails with
 *  SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_mat3_polar_f(swv_mat3_f *rotation, swv_mat3_f *stretch, const swv_mat3_f *m);
SWV_API swv_status swv_mat3_polar_d(swv_mat3_d *rotation, swv_mat3_d *stretch, const swv_mat3_d *m);

#define SWV_T float
#define SWV_N(name) name##_f
#include "detail/mat3.inl"
#define SWV_T double
#define SWV_N(name) name##_d
#include "detail/mat3.inl"

SWV_END_DECLS

#endif
