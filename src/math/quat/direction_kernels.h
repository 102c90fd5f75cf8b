/* The two passes of a look-at batch. */
#ifndef SWIVEL_MATH_QUAT_DIRECTION_KERNELS_H
#define SWIVEL_MATH_QUAT_DIRECTION_KERNELS_H

#include <stdbool.h>

#include "simd/real.h"

/* Clears `usable` if any item is not. */
void SWV_P(swvi_check_sights)(bool *usable, const vec3_r *direction, size_t direction_stride,
                              const vec3_r *up, size_t up_stride, size_t count);
void SWV_P(swvi_look_at_n)(quat_r *out, size_t out_stride, const vec3_r *direction,
                           size_t direction_stride, const vec3_r *up, size_t up_stride,
                           size_t count, const mat3_r *local_axes);

#endif
