/** @file
 *  Translation, rotation and scale, to a matrix and back. */
#ifndef SWIVEL_TRS_H
#define SWIVEL_TRS_H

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
 *  for a zero matrix. */
SWV_API swv_trs_f swv_mat4_to_trs_f(const swv_mat4_f *affine, swv_mirror mirror, float *residual);
SWV_API swv_trs_d swv_mat4_to_trs_d(const swv_mat4_d *affine, swv_mirror mirror, double *residual);
SWV_API void swv_mat4_to_trs_n_f(swv_trs_f *out, size_t out_stride, const swv_mat4_f *affine,
                                 size_t affine_stride, size_t count, swv_mirror mirror,
                                 float *residuals);
SWV_API void swv_mat4_to_trs_n_d(swv_trs_d *out, size_t out_stride, const swv_mat4_d *affine,
                                 size_t affine_stride, size_t count, swv_mirror mirror,
                                 double *residuals);

#define SWV_T float
#define SWV_N(name) name##_f
#include "detail/trs.inl"
#define SWV_T double
#define SWV_N(name) name##_d
#include "detail/trs.inl"

SWV_END_DECLS

#endif
