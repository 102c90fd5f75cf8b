/** @file
 *  The faces of the convex hull of some points. */
#ifndef SWIVEL_CONVEX_HULL_H
#define SWIVEL_CONVEX_HULL_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** The bytes of scratch that swv_convex_hull needs, or 0 for more points than it takes: 2^28. */
SWV_API size_t swv_convex_hull_scratch_size(size_t point_count);

/** Wraps points in a closed surface, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996). triangles
 *  receives three indices for each, counter-clockwise from outside, and needs room for 6 * count
 *  numbers. scratch is aligned as malloc's memory is.
 *
 *  Decisions are exact on a grid of 2^20 steps along the longest side of the points' box, so
 *  repeated and coplanar points do no harm. A point may be left a few steps outside, or a
 *  hundred beyond a very sharp edge.
 *
 *  Fails with SWV_ERR_DEGENERATE if the points lie in a plane, with SWV_ERR_NOT_FINITE, with
 *  SWV_ERR_LIMIT for too many, and with SWV_ERR_CAPACITY for too little scratch. */
SWV_API swv_status swv_convex_hull_f(uint32_t *triangles, size_t *triangle_count,
                                     const swv_vec3_f *points, size_t points_stride, size_t count,
                                     void *scratch, size_t scratch_size);
SWV_API swv_status swv_convex_hull_d(uint32_t *triangles, size_t *triangle_count,
                                     const swv_vec3_d *points, size_t points_stride, size_t count,
                                     void *scratch, size_t scratch_size);

SWV_END_DECLS

#endif
