/** @file
 *  Axis-aligned bounding boxes. */
#ifndef SWIVEL_BOUNDS_H
#define SWIVEL_BOUNDS_H

#include "types.h"

SWV_BEGIN_DECLS

/** A box along the axes. It is empty where a min is above its max, and the calls give infinity and
 *  -infinity for that. */
typedef struct swv_bounds_f {
    swv_vec3_f min, max;
} swv_bounds_f;

typedef struct swv_bounds_d {
    swv_vec3_d min, max;
} swv_bounds_d;

/** The least box around count points, which is empty for none. NaN coordinates are skipped. */
SWV_API swv_bounds_f swv_bounds_of_points_f(const swv_vec3_f *points, size_t points_stride,
                                            size_t count);
SWV_API swv_bounds_d swv_bounds_of_points_d(const swv_vec3_d *points, size_t points_stride,
                                            size_t count);

/** Exactly the bounds of what swv_mat4_transform_points_n would write. */
SWV_API swv_bounds_f swv_bounds_of_transformed_points_f(const swv_vec3_f *points,
                                                        size_t points_stride, size_t count,
                                                        const swv_mat4_f *affine);
SWV_API swv_bounds_d swv_bounds_of_transformed_points_d(const swv_vec3_d *points,
                                                        size_t points_stride, size_t count,
                                                        const swv_mat4_d *affine);

/** The least box around a finite box after affine, up to rounding (Arvo, 1990). It is looser than
 *  the bounds of the transformed points, and takes constant time. Empty stays empty. */
SWV_API swv_bounds_f swv_bounds_transform_f(const swv_bounds_f *bounds, const swv_mat4_f *affine);
SWV_API swv_bounds_d swv_bounds_transform_d(const swv_bounds_d *bounds, const swv_mat4_d *affine);

SWV_END_DECLS

#endif
