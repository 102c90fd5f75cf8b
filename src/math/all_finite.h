/* The check that fallible calls make on their input. */
#ifndef SWIVEL_MATH_ALL_FINITE_H
#define SWIVEL_MATH_ALL_FINITE_H

#include <stdbool.h>

#include "simd/real.h"

static inline bool reals_are_finite(const real *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= REAL_MATH(fabs)(values[i]) <= REAL_MAX;
    return finite;
}

/* For a struct or an array that holds only reals. */
#define ALL_FINITE(value) reals_are_finite((const real *)&(value), sizeof(value) / (sizeof(real)))

#endif
