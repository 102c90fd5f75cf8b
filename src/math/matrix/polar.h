/* The rotation nearest to a matrix. */
#ifndef SWIVEL_MATH_MATRIX_POLAR_H
#define SWIVEL_MATH_MATRIX_POLAR_H

#include "simd/real.h"

/* The rotation R that minimises |m - R|. Where m has rank 1 or 0, many do, and this is one that
 * turns little: the identity for a zero matrix. */
mat3_r SWV_P(swvi_nearest_rotation)(const mat3_r *m);

#endif
