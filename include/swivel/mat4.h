/** @file
 *  4x4 matrices. A parameter named affine is taken to have the bottom row (0, 0, 0, 1). */
#ifndef SWIVEL_MAT4_H
#define SWIVEL_MAT4_H

#include "status.h"
#include "vec3.h"

SWV_BEGIN_DECLS

/** The identity matrix. */
SWV_INLINE swv_mat4_f swv_mat4_identity_f(void);
SWV_INLINE swv_mat4_d swv_mat4_identity_d(void);

/** The affine matrix that applies linear, and then adds translation. */
SWV_INLINE swv_mat4_f swv_mat4_from_mat3_f(const swv_mat3_f *linear, swv_vec3_f translation);
SWV_INLINE swv_mat4_d swv_mat4_from_mat3_d(const swv_mat3_d *linear, swv_vec3_d translation);

/** The matrix that moves by an offset. */
SWV_INLINE swv_mat4_f swv_mat4_from_translation_f(swv_vec3_f offset);
SWV_INLINE swv_mat4_d swv_mat4_from_translation_d(swv_vec3_d offset);

/** The matrix that scales along x, y and z. */
SWV_INLINE swv_mat4_f swv_mat4_from_scale_f(swv_vec3_f scale);
SWV_INLINE swv_mat4_d swv_mat4_from_scale_d(swv_vec3_d scale);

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
SWV_INLINE swv_mat4_f swv_mat4_mul_f(const swv_mat4_f *a, const swv_mat4_f *b);
SWV_INLINE swv_mat4_d swv_mat4_mul_d(const swv_mat4_d *a, const swv_mat4_d *b);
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

/** A surface normal through affine: a unit vector that stays perpendicular to the surface and on
 *  the same side of it, under a mirror too. It is zero if the normal is, or if affine flattens the
 *  surface to a line or a point. */
SWV_API swv_vec3_f swv_mat4_transform_normal_f(const swv_mat4_f *affine, swv_vec3_f normal);
SWV_API swv_vec3_d swv_mat4_transform_normal_d(const swv_mat4_d *affine, swv_vec3_d normal);
SWV_API void swv_mat4_transform_normals_n_f(swv_vec3_f *out, size_t out_stride,
                                            const swv_vec3_f *normals, size_t normals_stride,
                                            size_t count, const swv_mat4_f *affine);
SWV_API void swv_mat4_transform_normals_n_d(swv_vec3_d *out, size_t out_stride,
                                            const swv_vec3_d *normals, size_t normals_stride,
                                            size_t count, const swv_mat4_d *affine);

/** The matrix for normals, which must be normalised after it: the inverse transpose of the 3x3
 *  part, times a positive factor that keeps its entries within 1 at any scale. It is made of
 *  cofactors, so a singular matrix has one too. */
SWV_API swv_mat3_f swv_mat4_normal_matrix_f(const swv_mat4_f *affine);
SWV_API swv_mat3_d swv_mat4_normal_matrix_d(const swv_mat4_d *affine);
SWV_API void swv_mat4_normal_matrix_n_f(swv_mat3_f *out, size_t out_stride,
                                        const swv_mat4_f *affine, size_t affine_stride,
                                        size_t count);
SWV_API void swv_mat4_normal_matrix_n_d(swv_mat3_d *out, size_t out_stride,
                                        const swv_mat4_d *affine, size_t affine_stride,
                                        size_t count);

/** The determinant of any matrix. A tiny scale makes it underflow, so it is no test for an inverse.
 */
SWV_API float swv_mat4_determinant_f(const swv_mat4_f *m);
SWV_API double swv_mat4_determinant_d(const swv_mat4_d *m);

/** The inverse of any matrix. out may be m.
 *
 *  Fails with SWV_ERR_NOT_FINITE, or with SWV_ERR_SINGULAR if a relative change of 2 epsilon in the
 *  entries could make the determinant zero, or if the inverse overflows. That test is free of
 *  scale: tiny, huge and very uneven scales and far translations are all inverted.
 *
 *  The batch does every item, and returns the number that fail. Those get all zeros, which no
 *  inverse is. */
SWV_API swv_status swv_mat4_inverse_f(swv_mat4_f *out, const swv_mat4_f *m);
SWV_API swv_status swv_mat4_inverse_d(swv_mat4_d *out, const swv_mat4_d *m);
SWV_API size_t swv_mat4_inverse_n_f(swv_mat4_f *out, size_t out_stride, const swv_mat4_f *m,
                                    size_t m_stride, size_t count);
SWV_API size_t swv_mat4_inverse_n_d(swv_mat4_d *out, size_t out_stride, const swv_mat4_d *m,
                                    size_t m_stride, size_t count);

/** The same for an affine matrix, and faster. The result's bottom row is exactly (0, 0, 0, 1). */
SWV_API swv_status swv_mat4_inverse_affine_f(swv_mat4_f *out, const swv_mat4_f *affine);
SWV_API swv_status swv_mat4_inverse_affine_d(swv_mat4_d *out, const swv_mat4_d *affine);
SWV_API size_t swv_mat4_inverse_affine_n_f(swv_mat4_f *out, size_t out_stride,
                                           const swv_mat4_f *affine, size_t affine_stride,
                                           size_t count);
SWV_API size_t swv_mat4_inverse_affine_n_d(swv_mat4_d *out, size_t out_stride,
                                           const swv_mat4_d *affine, size_t affine_stride,
                                           size_t count);

/** The same for a rotation and a translation, where the 3x3 part is exactly the transpose. A matrix
 *  whose columns are not orthonormal within 64 epsilon gets the affine inverse instead. */
SWV_API swv_status swv_mat4_inverse_rigid_f(swv_mat4_f *out, const swv_mat4_f *affine);
SWV_API swv_status swv_mat4_inverse_rigid_d(swv_mat4_d *out, const swv_mat4_d *affine);
SWV_API size_t swv_mat4_inverse_rigid_n_f(swv_mat4_f *out, size_t out_stride,
                                          const swv_mat4_f *affine, size_t affine_stride,
                                          size_t count);
SWV_API size_t swv_mat4_inverse_rigid_n_d(swv_mat4_d *out, size_t out_stride,
                                          const swv_mat4_d *affine, size_t affine_stride,
                                          size_t count);

#define SWV_T float
#define SWV_N(name) name##_f
#include "detail/mat4.inl"
#define SWV_T double
#define SWV_N(name) name##_d
#include "detail/mat4.inl"

SWV_END_DECLS

#endif
