#include "math/matrix/mat_lanes.h"
#include "mesh/bounds_kernels.h"

bounds_r SWV_P(swv_bounds_of_transformed_points)(const vec3_r *points, size_t points_stride,
                                                 size_t count, const mat4_r *affine)
{
    bounds_r bounds = bounds_empty();
    SWV_P(swvi_bounds_grow)(&bounds, points, points_stride, count, affine);
    return bounds;
}

bounds_r SWV_P(swv_bounds_of_points)(const vec3_r *points, size_t points_stride, size_t count)
{
    return SWV_P(swv_bounds_of_transformed_points)(points, points_stride, count, NULL);
}

/* Adds the reach of one column over one side of the box. */
static void add_reach(bounds_r *sum, vec3_r column, real min, real max)
{
    const vec3_r a = vec3_scale(column, min);
    const vec3_r b = vec3_scale(column, max);
    sum->min =
        vec3_add(sum->min, (vec3_r){lane_min(a.x, b.x), lane_min(a.y, b.y), lane_min(a.z, b.z)});
    sum->max =
        vec3_add(sum->max, (vec3_r){lane_max(a.x, b.x), lane_max(a.y, b.y), lane_max(a.z, b.z)});
}

bounds_r SWV_P(swv_bounds_transform)(const bounds_r *bounds, const mat4_r *affine)
{
    const vec3_r min = bounds->min, max = bounds->max;
    if (min.x > max.x || min.y > max.y || min.z > max.z)
        return bounds_empty();
    const lane_affine m = affine_splat(affine);
    bounds_r sum = {m.translation, m.translation};
    add_reach(&sum, m.linear.x, min.x, max.x);
    add_reach(&sum, m.linear.y, min.y, max.y);
    add_reach(&sum, m.linear.z, min.z, max.z);
    return sum;
}
