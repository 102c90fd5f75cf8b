/* What screen.real.c and screen.batch.c share. */
#ifndef SWIVEL_MATH_MATRIX_SCREEN_KERNELS_H
#define SWIVEL_MATH_MATRIX_SCREEN_KERNELS_H

#include "math/matrix/screen_lanes.h"

/* The kernel of swv_mat4_unproject_n, which has checked the arguments and inverted the matrix. */
void SWV_P(swvi_unproject_points)(vec3_r *out, size_t out_stride, const vec3_r *points,
                                  size_t points_stride, size_t count, const mat4_r *inverse,
                                  viewport_r viewport, swv_depth_range depth);

#endif
