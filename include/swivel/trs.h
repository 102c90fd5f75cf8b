/** @file
 *  Translation, rotation and scale: to a matrix and back, products, inverses and blends. */
#ifndef SWIVEL_TRS_H
#define SWIVEL_TRS_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** The transform that changes nothing. */
SWV_INLINE swv_trs_f swv_trs_identity_f(void);
SWV_INLINE swv_trs_d swv_trs_identity_d(void);

/** The matrix T * R * S. The rotation is normalised here, and a zero one counts as the identity.
 *  Right angles give exact entries. */
SWV_API swv_mat4_f swv_trs_to_mat4_f(const swv_trs_f *trs);
SWV_API swv_mat4_d swv_trs_to_mat4_d(const swv_trs_d *trs);
SWV_API void swv_trs_to_mat4_n_f(swv_mat4_f *out, size_t out_stride, const swv_trs_f *trs,
                                 size_t trs_stride, size_t count);
SWV_API void swv_trs_to_mat4_n_d(swv_mat4_d *out, size_t out_stride, const swv_trs_d *trs,
                                 size_t trs_stride, size_t count);

/** The set of axes whose scale is expected to be negative. A matrix only tells whether their
 *  number is odd, so this hint picks among its decompositions, for instance the one that a
 *  neighbouring key has. Where the hint's parity does not fit, a mirroring matrix gets a negative
 *  scale on x alone, and any other none. */
typedef int32_t swv_mirror;
enum { SWV_MIRROR_NONE = 0, SWV_MIRROR_X = 1, SWV_MIRROR_Y = 2, SWV_MIRROR_Z = 4 };

/** Splits affine, whose bottom row is ignored, into T * R * S with a unit rotation whose w is not
 *  negative.
 *
 *  Shear cannot be kept: the rotation is then the nearest one (the polar factor), with the scale
 *  that fits it best. residual, unless NULL, receives |A - R * S| / |A| for the 3x3 part A, in the
 *  Frobenius norm: a few epsilon without shear. The batch writes count packed residuals.
 *
 *  Any scale is accepted, tiny or zero too. With one zero scale the rotation is still the true one.
 *  With two or three the matrix does not determine it, and one that fits is returned: the identity
 *  for a zero matrix. swv_mat4_determines_rotation_f() tells these cases apart. */
SWV_API swv_trs_f swv_mat4_to_trs_f(const swv_mat4_f *affine, swv_mirror mirror, float *residual);
SWV_API swv_trs_d swv_mat4_to_trs_d(const swv_mat4_d *affine, swv_mirror mirror, double *residual);
SWV_API void swv_mat4_to_trs_n_f(swv_trs_f *out, size_t out_stride, const swv_mat4_f *affine,
                                 size_t affine_stride, size_t count, swv_mirror mirror,
                                 float *residuals);
SWV_API void swv_mat4_to_trs_n_d(swv_trs_d *out, size_t out_stride, const swv_mat4_d *affine,
                                 size_t affine_stride, size_t count, swv_mirror mirror,
                                 double *residuals);

/** Splits any affine matrix, shear included, into outer * inner: a helper node and its child. outer
 *  has the translation and the scale, and inner only turns. Without shear, inner is the identity
 *  unless two scales are equal to within rounding. Any scale is accepted, and the bottom row is
 *  ignored. The parts need not change smoothly with the matrix, so for keys under an inherit mode
 *  use swv_trs_pair_without_inherit_f(). Fails with SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_mat4_to_trs_pair_f(swv_trs_f *outer, swv_trs_f *inner,
                                          const swv_mat4_f *affine);
SWV_API swv_status swv_mat4_to_trs_pair_d(swv_trs_d *outer, swv_trs_d *inner,
                                          const swv_mat4_d *affine);

/** The transform T * R * H * S, as Maya has it. H adds shear.x times y and shear.y times z to x,
 *  and shear.z times z to y. */
typedef struct swv_sheared_trs_f {
    swv_vec3_f translation;
    swv_quat_f rotation;
    swv_vec3_f shear; /**< xy, xz and yz. */
    swv_vec3_f scale;
} swv_sheared_trs_f;

typedef struct swv_sheared_trs_d {
    swv_vec3_d translation;
    swv_quat_d rotation;
    swv_vec3_d shear;
    swv_vec3_d scale;
} swv_sheared_trs_d;

/** Its matrix. The rotation is normalised here. */
SWV_API swv_mat4_f swv_sheared_trs_to_mat4_f(const swv_sheared_trs_f *parts);
SWV_API swv_mat4_d swv_sheared_trs_to_mat4_d(const swv_sheared_trs_d *parts);

/** Splits affine, whose bottom row is ignored, with nothing lost. The rotation keeps the direction
 *  of the x axis and the plane of x and y, and has w >= 0. Any scale is accepted, zero too. Fails
 *  with SWV_ERR_NOT_FINITE, or with SWV_ERR_SINGULAR if the columns that are not zero are parallel
 *  or in one plane, which would take an infinite shear. */
SWV_API swv_status swv_mat4_to_sheared_trs_f(swv_sheared_trs_f *out, const swv_mat4_f *affine,
                                             swv_mirror mirror);
SWV_API swv_status swv_mat4_to_sheared_trs_d(swv_sheared_trs_d *out, const swv_mat4_d *affine,
                                             swv_mirror mirror);

/** Whether affine has two columns that are neither zero nor parallel, at whatever scale. If not,
 *  many rotations fit it, and a caller may prefer to keep that of a neighbouring key. */
SWV_API bool swv_mat4_determines_rotation_f(const swv_mat4_f *affine);
SWV_API bool swv_mat4_determines_rotation_d(const swv_mat4_d *affine);

/** The product a * b, which applies b first. Rotations are normalised here.
 *
 *  The translation is always right. If a's scale is uniform, so is the rest, and residual, unless
 *  NULL, receives 0. Otherwise the product may shear: rotation, scale and residual are then those
 *  of swv_mat4_to_trs_f(), at a far higher cost, and each scale has the sign of a's times b's. The
 *  batch writes count packed residuals. */
SWV_API swv_trs_f swv_trs_mul_f(const swv_trs_f *a, const swv_trs_f *b, float *residual);
SWV_API swv_trs_d swv_trs_mul_d(const swv_trs_d *a, const swv_trs_d *b, double *residual);
SWV_API void swv_trs_mul_n_f(swv_trs_f *out, size_t out_stride, const swv_trs_f *a, size_t a_stride,
                             const swv_trs_f *b, size_t b_stride, size_t count, float *residuals);
SWV_API void swv_trs_mul_n_d(swv_trs_d *out, size_t out_stride, const swv_trs_d *a, size_t a_stride,
                             const swv_trs_d *b, size_t b_stride, size_t count, double *residuals);

/** The inverse. The rotation is normalised here, and out may be trs. Non-uniform scale can make the
 *  inverse shear, which is treated as in swv_trs_mul_f(). The object's own origin still goes to 0,
 *  and a point's error grows with its distance from there. The inverse matrix is always exact, and
 *  so is swv_trs_untransform_point_f().
 *
 *  Fails with SWV_ERR_NOT_FINITE, or with SWV_ERR_SINGULAR for a zero scale or an overflow. The
 *  batch does every item, and returns the number that fail. Those get no translation or rotation,
 *  a zero scale and a residual of 1. */
SWV_API swv_status swv_trs_inverse_f(swv_trs_f *out, const swv_trs_f *trs, float *residual);
SWV_API swv_status swv_trs_inverse_d(swv_trs_d *out, const swv_trs_d *trs, double *residual);
SWV_API size_t swv_trs_inverse_n_f(swv_trs_f *out, size_t out_stride, const swv_trs_f *trs,
                                   size_t trs_stride, size_t count, float *residuals);
SWV_API size_t swv_trs_inverse_n_d(swv_trs_d *out, size_t out_stride, const swv_trs_d *trs,
                                   size_t trs_stride, size_t count, double *residuals);

/** From a at t = 0 to b at t = 1, and beyond: translation and scale linearly, and the rotations,
 *  which are normalised here, by slerp the shorter way. */
SWV_API swv_trs_f swv_trs_interpolate_f(const swv_trs_f *a, const swv_trs_f *b, float t);
SWV_API swv_trs_d swv_trs_interpolate_d(const swv_trs_d *a, const swv_trs_d *b, double t);
SWV_API void swv_trs_interpolate_n_f(swv_trs_f *out, size_t out_stride, const swv_trs_f *a,
                                     size_t a_stride, const swv_trs_f *b, size_t b_stride,
                                     const float *t, size_t t_stride, size_t count);
SWV_API void swv_trs_interpolate_n_d(swv_trs_d *out, size_t out_stride, const swv_trs_d *a,
                                     size_t a_stride, const swv_trs_d *b, size_t b_stride,
                                     const double *t, size_t t_stride, size_t count);

/** A point scaled, rotated and translated. The rotation is normalised here. */
SWV_API swv_vec3_f swv_trs_transform_point_f(const swv_trs_f *trs, swv_vec3_f point);
SWV_API swv_vec3_d swv_trs_transform_point_d(const swv_trs_d *trs, swv_vec3_d point);
SWV_API void swv_trs_transform_points_n_f(swv_vec3_f *out, size_t out_stride,
                                          const swv_vec3_f *points, size_t points_stride,
                                          size_t count, const swv_trs_f *trs);
SWV_API void swv_trs_transform_points_n_d(swv_vec3_d *out, size_t out_stride,
                                          const swv_vec3_d *points, size_t points_stride,
                                          size_t count, const swv_trs_d *trs);

/** The point that swv_trs_transform_point takes to this one, under any scale. Fails, a batch with
 *  nothing written, with SWV_ERR_NOT_FINITE for such a trs, or SWV_ERR_SINGULAR for a zero scale.
 */
SWV_API swv_status swv_trs_untransform_point_f(swv_vec3_f *out, const swv_trs_f *trs,
                                               swv_vec3_f point);
SWV_API swv_status swv_trs_untransform_point_d(swv_vec3_d *out, const swv_trs_d *trs,
                                               swv_vec3_d point);
SWV_API swv_status swv_trs_untransform_points_n_f(swv_vec3_f *out, size_t out_stride,
                                                  const swv_vec3_f *points, size_t points_stride,
                                                  size_t count, const swv_trs_f *trs);
SWV_API swv_status swv_trs_untransform_points_n_d(swv_vec3_d *out, size_t out_stride,
                                                  const swv_vec3_d *points, size_t points_stride,
                                                  size_t count, const swv_trs_d *trs);

#define SWV_T float
#define SWV_N(name) name##_f
#include "detail/trs.inl"
#define SWV_T double
#define SWV_N(name) name##_d
#include "detail/trs.inl"

SWV_END_DECLS

#endif
