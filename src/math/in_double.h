/* The core's private checks and measures, for the code above it, which works in double alone.
 * Include it from .c files only, as it fixes the precision. */
#ifndef SWIVEL_MATH_IN_DOUBLE_H
#define SWIVEL_MATH_IN_DOUBLE_H

#define SWV_REAL_BITS 64

#include <swivel/vec3.h>

#include "math/finite.h"
#include "math/trs/refit.h"
#include "math/vector/magnitude.h"

static inline bool points_are_finite(const swv_vec3_d *points, size_t count)
{
    return reals_are_finite((const double *)points, 3 * count);
}

#endif
