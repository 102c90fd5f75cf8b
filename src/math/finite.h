/* Whether values are usable: free of infinities and NaN, and for a rotation not zero. */
#ifndef SWIVEL_MATH_FINITE_H
#define SWIVEL_MATH_FINITE_H

#include <stdbool.h>

#include "simd/real.h"

static inline bool reals_are_finite(const real *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= REAL_MATH(fabs)(values[i]) <= REAL_MAX;
    return finite;
}

static inline bool vec3_is_finite(vec3_r v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool quat_is_finite(quat_r q)
{
    return isfinite(q.x) && isfinite(q.y) && isfinite(q.z) && isfinite(q.w);
}

static inline bool quat_is_zero(quat_r q)
{
    return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0;
}

static inline bool trs_is_finite(const trs_r *trs)
{
    return vec3_is_finite(trs->translation) && quat_is_finite(trs->rotation) &&
           vec3_is_finite(trs->scale);
}

static inline bool mat4_is_finite(const mat4_r *m)
{
    return reals_are_finite(m->m, 16);
}

#endif
