/* The cubic that curves and samplers share. */
#ifndef SWIVEL_ANIMATION_BEZIER_H
#define SWIVEL_ANIMATION_BEZIER_H

#include "simd/real.h"

static inline real bezier(real p0, real p1, real p2, real p3, real s)
{
    const real a = p1 - p0, b = p2 - p1, c = p3 - p2;
    return p0 + s * (3 * a + s * (3 * (b - a) + s * (a - 2 * b + c)));
}

#endif
