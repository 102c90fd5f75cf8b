/* Small private helpers for the code above the core, which works in double alone. Include it
 * from .c files only, as it fixes the precision. */
#ifndef SWIVEL_MATH_IN_DOUBLE_H
#define SWIVEL_MATH_IN_DOUBLE_H

#define SWV_REAL_BITS 64

#include <swivel/bounds.h>
#include <swivel/frame.h>
#include <swivel/vec3.h>

#include "math/finite.h"
#include "math/trs/refit.h"
#include "math/vector/magnitude.h"

static inline swv_vec3_d vec3_at(const double *numbers)
{
    return (swv_vec3_d){numbers[0], numbers[1], numbers[2]};
}

static inline swv_quat_d quat_at(const double *numbers)
{
    return (swv_quat_d){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static inline bool points_are_finite(const swv_vec3_d *points, size_t count)
{
    return reals_are_finite((const double *)points, 3 * count);
}

static inline double nearest_within(double value, double low, double high)
{
    if (value < low)
        return low;
    return value > high ? high : value;
}

/* The point of a box that is nearest to p. */
static inline swv_vec3_d bounds_nearest(const swv_bounds_d *box, swv_vec3_d p)
{
    return (swv_vec3_d){nearest_within(p.x, box->min.x, box->max.x),
                        nearest_within(p.y, box->min.y, box->max.y),
                        nearest_within(p.z, box->min.z, box->max.z)};
}

static inline void bounds_include(swv_bounds_d *box, swv_vec3_d point)
{
    const swv_vec3_d p = point, low = box->min, high = box->max;
    box->min = (swv_vec3_d){p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y,
                            p.z < low.z ? p.z : low.z};
    box->max = (swv_vec3_d){p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y,
                            p.z > high.z ? p.z : high.z};
}

static inline swv_bounds_d bounds_empty(void)
{
    return (swv_bounds_d){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

static inline bool bounds_is_empty(const swv_bounds_d *box)
{
    return box->min.x > box->max.x;
}

static inline void bounds_join(swv_bounds_d *box, const swv_bounds_d *other)
{
    if (bounds_is_empty(other))
        return;
    bounds_include(box, other->min);
    bounds_include(box, other->max);
}

static inline double bounds_diagonal(const swv_bounds_d *box)
{
    return bounds_is_empty(box) ? 0 : swv_vec3_length_d(swv_vec3_sub_d(box->max, box->min));
}

/* About the most that a matrix stretches any length. */
static inline double longest_axis(const swv_mat4_d *m)
{
    return larger_of(
        swv_vec3_length_d(vec3_at(m->m)),
        larger_of(swv_vec3_length_d(vec3_at(m->m + 4)), swv_vec3_length_d(vec3_at(m->m + 8))));
}

/* +x right, +y up and +z front: the axes of glTF, and of an FBX file that states none. */
static inline swv_frame frame_y_up(double unit_meters)
{
    return (swv_frame){SWV_AXIS_POS_X, SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, unit_meters};
}

#endif
