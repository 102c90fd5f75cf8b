/* How much a matrix in double stretches. */
#ifndef SWIVEL_MATH_MATRIX_STRETCH_H
#define SWIVEL_MATH_MATRIX_STRETCH_H

#include <math.h>

#include <swivel/vec3.h>

#include "math/vector/packed.h"

/* About the most that a matrix stretches any length. */
static inline double longest_axis(const swv_mat4_d *m)
{
    return fmax(swv_vec3_length_d(vec3_at(m->m)),
                fmax(swv_vec3_length_d(vec3_at(m->m + 4)), swv_vec3_length_d(vec3_at(m->m + 8))));
}

#endif
