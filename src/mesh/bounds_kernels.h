/* What bounds.real.c and bounds.batch.c share. */
#ifndef SWIVEL_MESH_BOUNDS_KERNELS_H
#define SWIVEL_MESH_BOUNDS_KERNELS_H

#include <swivel/bounds.h>

#include "simd/real.h"

typedef SWV_P(swv_bounds) bounds_r;

static inline bounds_r bounds_empty(void)
{
    const real far = (real)INFINITY;
    return (bounds_r){{far, far, far}, {-far, -far, -far}};
}

/* Grows bounds to hold the points, after affine unless that is NULL. */
void SWV_P(swvi_bounds_grow)(bounds_r *bounds, const vec3_r *points, size_t stride, size_t count,
                             const mat4_r *affine);

#endif
