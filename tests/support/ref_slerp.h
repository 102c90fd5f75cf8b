/* Reference quaternion functions for the tests of interpolation and blending. */
#ifndef SWIVEL_TESTS_SUPPORT_REF_SLERP_H
#define SWIVEL_TESTS_SUPPORT_REF_SLERP_H

#include "support/reference.h"

#include <math.h>

/* a * a_weight + b * b_weight. */
static inline ref_quat ref_quat_mix(ref_quat a, long double a_weight, ref_quat b,
                                    long double b_weight)
{
    return (ref_quat){a.x * a_weight + b.x * b_weight, a.y * a_weight + b.y * b_weight,
                      a.z * a_weight + b.z * b_weight, a.w * a_weight + b.w * b_weight};
}

static inline ref_quat ref_quat_unit(ref_quat q)
{
    return ref_quat_mix(q, 1 / ref_quat_length(q), q, 0);
}

/* The four-component dot product. */
static inline long double ref_quat_inner(ref_quat a, ref_quat b)
{
    return ref_quat_mul(ref_quat_conjugate(a), b).w;
}

/* a (a^-1 b)^t, the shorter way round. */
static inline ref_quat ref_quat_arc_point(ref_quat a, ref_quat b, long double t)
{
    const ref_quat step = ref_quat_mul(ref_quat_conjugate(a), b);
    const ref_vec3 axis = {step.x, step.y, step.z};
    if (ref_vec3_length(axis) == 0)
        return ref_quat_unit(a);
    const long double angle = 2 * atanl(ref_vec3_length(axis) / step.w);
    return ref_quat_mul(ref_quat_unit(a), ref_quat_from_axis_angle(axis, t * angle));
}

#endif
