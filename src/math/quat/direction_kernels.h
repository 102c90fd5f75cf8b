/* What direction.real.c and direction.batch.c share. */
#ifndef SWIVEL_MATH_QUAT_DIRECTION_KERNELS_H
#define SWIVEL_MATH_QUAT_DIRECTION_KERNELS_H

#include "simd/real.h"

/* The kernel of swv_quat_look_at_n. It adds the number of items that fail to `failures`. */
void SWV_P(swvi_look_at_n)(quat_r *out, size_t out_stride, const vec3_r *direction,
                           size_t direction_stride, const vec3_r *up, size_t up_stride,
                           size_t count, const mat3_r *local_axes, size_t *failures);

#endif
