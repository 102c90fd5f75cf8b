/* Growing and measuring boxes in double, point by point. */
#ifndef SWIVEL_MESH_BOX_H
#define SWIVEL_MESH_BOX_H

#include <math.h>

#include <swivel/bounds.h>
#include <swivel/vec3.h>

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

#endif
