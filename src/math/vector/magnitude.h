/* The sizes of a vector's parts. */
#ifndef SWIVEL_MATH_VECTOR_MAGNITUDE_H
#define SWIVEL_MATH_VECTOR_MAGNITUDE_H

#include "simd/real.h"

static inline vec3_r vec3_absolute(vec3_r v)
{
    return (vec3_r){REAL_MATH(fabs)(v.x), REAL_MATH(fabs)(v.y), REAL_MATH(fabs)(v.z)};
}

/* fmax, without the call. */
static inline real larger_of(real a, real b)
{
    return b > a || isnan(a) ? b : a;
}

static inline real vec3_largest_magnitude(vec3_r v)
{
    const vec3_r size = vec3_absolute(v);
    return larger_of(larger_of(size.x, size.y), size.z);
}

#endif
