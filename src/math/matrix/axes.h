/* What a matrix in double does to lengths and axes. */
#ifndef SWIVEL_MATH_MATRIX_AXES_H
#define SWIVEL_MATH_MATRIX_AXES_H

#include <math.h>

#include <swivel/mat4.h>
#include <swivel/vec3.h>

#include "math/vector/packed.h"

/* About the most that a matrix stretches any length. */
static inline double longest_axis(const swv_mat4_d *m)
{
    return fmax(swv_vec3_length_d(vec3_at(m->m)),
                fmax(swv_vec3_length_d(vec3_at(m->m + 4)), swv_vec3_length_d(vec3_at(m->m + 8))));
}

static inline bool matrices_are_equal(const swv_mat4_d *a, const swv_mat4_d *b)
{
    for (size_t i = 0; i < sizeof a->m / sizeof *a->m; i++)
        if (a->m[i] != b->m[i])
            return false;
    return true;
}

/* Exactly, so that whatever would go through it can stay as it is. */
static inline bool is_identity(const swv_mat4_d *m)
{
    const swv_mat4_d identity = swv_mat4_identity_d();
    return matrices_are_equal(m, &identity);
}

static inline swv_mat4_d scaling_matrix(swv_vec3_d s)
{
    return (swv_mat4_d){{s.x, 0, 0, 0, 0, s.y, 0, 0, 0, 0, s.z, 0, 0, 0, 0, 1}};
}

static inline swv_mat4_d with_translation(swv_mat4_d m, swv_vec3_d t)
{
    m.m[12] = t.x;
    m.m[13] = t.y;
    m.m[14] = t.z;
    return m;
}

/* Whether each axis goes to an axis, but for rounding. */
static inline bool keeps_axes(const swv_mat4_d *m)
{
    for (const double *v = m->m; v < m->m + 12; v += 4)
        if (fabs(v[0]) + fabs(v[1]) + fabs(v[2]) >
            (1 + 1e-9) * fmax(fabs(v[0]), fmax(fabs(v[1]), fabs(v[2]))))
            return false;
    return true;
}

#endif
