/* Vectors and quaternions in plain arrays of doubles. */
#ifndef SWIVEL_MATH_VECTOR_PACKED_H
#define SWIVEL_MATH_VECTOR_PACKED_H

#include <swivel/types.h>

static inline swv_vec3_d vec3_at(const double *numbers)
{
    return (swv_vec3_d){numbers[0], numbers[1], numbers[2]};
}

static inline swv_quat_d quat_at(const double *numbers)
{
    return (swv_quat_d){numbers[0], numbers[1], numbers[2], numbers[3]};
}

#endif
