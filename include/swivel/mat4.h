/** @file
 *  4x4 matrices. A parameter named affine is taken to have the bottom row (0, 0, 0, 1). */
#ifndef SWIVEL_MAT4_H
#define SWIVEL_MAT4_H

#include "vec3.h"

SWV_BEGIN_DECLS

/** The identity matrix. */
SWV_INLINE swv_mat4_f swv_mat4_identity_f(void);
SWV_INLINE swv_mat4_d swv_mat4_identity_d(void);

/** The affine matrix that applies linear, and then adds translation. */
SWV_INLINE swv_mat4_f swv_mat4_from_mat3_f(const swv_mat3_f *linear, swv_vec3_f translation);
SWV_INLINE swv_mat4_d swv_mat4_from_mat3_d(const swv_mat3_d *linear, swv_vec3_d translation);

/** Where affine puts the origin. */
SWV_INLINE swv_vec3_f swv_mat4_translation_f(const swv_mat4_f *affine);
SWV_INLINE swv_vec3_d swv_mat4_translation_d(const swv_mat4_d *affine);

/** m with rows and columns exchanged. */
SWV_INLINE swv_mat4_f swv_mat4_transpose_f(const swv_mat4_f *m);
SWV_INLINE swv_mat4_d swv_mat4_transpose_d(const swv_mat4_d *m);
SWV_API void swv_mat4_transpose_n_f(swv_mat4_f *out, size_t out_stride, const swv_mat4_f *m,
                                    size_t m_stride, size_t count);
SWV_API void swv_mat4_transpose_n_d(swv_mat4_d *out, size_t out_stride, const swv_mat4_d *m,
                                    size_t m_stride, size_t count);

/** The product a * b of any two matrices, which applies b first. */
SWV_API swv_mat4_f swv_mat4_mul_f(const swv_mat4_f *a, const swv_mat4_f *b);
SWV_API swv_mat4_d swv_mat4_mul_d(const swv_mat4_d *a, const swv_mat4_d *b);
SWV_API void swv_mat4_mul_n_f(swv_mat4_f *out, size_t out_stride, const swv_mat4_f *a,
                              size_t a_stride, const swv_mat4_f *b, size_t b_stride, size_t count);
SWV_API void swv_mat4_mul_n_d(swv_mat4_d *out, size_t out_stride, const swv_mat4_d *a,
                              size_t a_stride, const swv_mat4_d *b, size_t b_stride, size_t count);

/** A point through affine, translation included. There is no perspective divide. */
SWV_INLINE swv_vec3_f swv_mat4_transform_point_f(const swv_mat4_f *affine, swv_vec3_f point);
SWV_INLINE swv_vec3_d swv_mat4_transform_point_d(const swv_mat4_d *affine, swv_vec3_d point);
SWV_API void swv_mat4_transform_points_n_f(swv_vec3_f *out, size_t out_stride,
                                           const swv_vec3_f *points, size_t points_stride,
                                           size_t count, const swv_mat4_f *affine);
SWV_API void swv_mat4_transform_points_n_d(swv_vec3_d *out, size_t out_stride,
                                           const swv_vec3_d *points, size_t points_stride,
                                           size_t count, const swv_mat4_d *affine);

/** A direction through affine, without the translation. It is not normalised. A surface normal is
 *  no direction in this sense: under non-uniform scale it would lean the wrong way. */
SWV_INLINE swv_vec3_f swv_mat4_transform_direction_f(const swv_mat4_f *affine,
                                                     swv_vec3_f direction);
SWV_INLINE swv_vec3_d swv_mat4_transform_direction_d(const swv_mat4_d *affine,
                                                     swv_vec3_d direction);
SWV_API void swv_mat4_transform_directions_n_f(swv_vec3_f *out, size_t out_stride,
                                               const swv_vec3_f *directions,
                                               size_t directions_stride, size_t count,
                                               const swv_mat4_f *affine);
SWV_API void swv_mat4_transform_directions_n_d(swv_vec3_d *out, size_t out_stride,
                                               const swv_vec3_d *directions,
                                               size_t directions_stride, size_t count,
                                               const swv_mat4_d *affine);

#define SWV_T float
#define SWV_N(name) name##_f
#include "detail/mat4.inl"
#define SWV_T double
#define SWV_N(name) name##_d
#include "detail/mat4.inl"

SWV_END_DECLS

#endif
