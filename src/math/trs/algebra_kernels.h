/* What algebra.real.c and algebra.batch.c share. */
#ifndef SWIVEL_MATH_TRS_ALGEBRA_KERNELS_H
#define SWIVEL_MATH_TRS_ALGEBRA_KERNELS_H

#include "simd/real.h"

/* The kernel of swv_trs_inverse_n. It adds the number of items without an inverse to `failures`. */
void SWV_P(swvi_invert_trs)(trs_r *out, size_t out_stride, const trs_r *trs, size_t trs_stride,
                            size_t count, real *residuals, size_t *failures);

void SWV_P(swvi_untransform_points)(vec3_r *out, size_t out_stride, const vec3_r *points,
                                    size_t points_stride, size_t count, const mat3_r *back,
                                    vec3_r origin);

#endif
