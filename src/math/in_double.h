/* Small private helpers for the code above the core, which works in double alone. Include it
 * from .c files only, as it fixes the precision. */
#ifndef SWIVEL_MATH_IN_DOUBLE_H
#define SWIVEL_MATH_IN_DOUBLE_H

#define SWV_REAL_BITS 64

#include <swivel/frame.h>

#include "math/finite.h"
#include "math/trs_refit.h"

static inline swv_vec3_d vec3_at(const double *numbers)
{
    return (swv_vec3_d){numbers[0], numbers[1], numbers[2]};
}

static inline swv_quat_d quat_at(const double *numbers)
{
    return (swv_quat_d){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static inline swv_vec3_d vec3_absolute(swv_vec3_d v)
{
    return (swv_vec3_d){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double vec3_largest_magnitude(swv_vec3_d v)
{
    return fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
}

static inline bool points_are_finite(const swv_vec3_d *points, size_t count)
{
    return reals_are_finite((const double *)points, 3 * count);
}

/* +x right, +y up and +z front: the axes of glTF, and of an FBX file that states none. */
static inline swv_frame frame_y_up(double unit_meters)
{
    return (swv_frame){SWV_AXIS_POS_X, SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, unit_meters};
}

#endif
