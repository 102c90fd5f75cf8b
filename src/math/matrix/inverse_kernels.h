/* The kernels of the inverse batches. Each adds the number of items that have no inverse to
 * `failures`. */
#ifndef SWIVEL_MATH_MATRIX_INVERSE_KERNELS_H
#define SWIVEL_MATH_MATRIX_INVERSE_KERNELS_H

#include "simd/real.h"

void SWV_P(swvi_invert_mat3)(mat3_r *out, size_t out_stride, const mat3_r *m, size_t m_stride,
                             size_t count, size_t *failures);
void SWV_P(swvi_invert_mat4)(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                             size_t count, size_t *failures);
void SWV_P(swvi_invert_affine)(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                               size_t count, size_t *failures);
void SWV_P(swvi_invert_rigid)(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                              size_t count, size_t *failures);

#endif
