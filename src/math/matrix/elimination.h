/* The inverse of any matrix, for those that the quick formulas leave. */
#ifndef SWIVEL_MATH_MATRIX_ELIMINATION_H
#define SWIVEL_MATH_MATRIX_ELIMINATION_H

#include <swivel/status.h>

#include "simd/real.h"

/* Inverts a column-major matrix of `size` rows, 3 or 4. out may be m. Fails with SWV_ERR_NOT_FINITE
 * or SWV_ERR_SINGULAR, and then leaves out as it is. */
swv_status SWV_P(swvi_invert_by_elimination)(real *out, const real *m, int size);

#endif
