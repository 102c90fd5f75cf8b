#include "math/matrix/mat_lanes.h"
#include "mesh/bounds_kernels.h"

typedef struct {
    lane_vec3 min, max;
} lane_bounds;

/* lane_min and lane_max leave NaN to the target; a comparison skips it on all of them. */
LANE_INLINE void range_grow(lane *min, lane *max, lane value)
{
    *min = lane_select(value < *min, value, *min);
    *max = lane_select(value > *max, value, *max);
}

LANE_INLINE void box_grow(lane_bounds *box, lane_vec3 point)
{
    range_grow(&box->min.x, &box->max.x, point.x);
    range_grow(&box->min.y, &box->max.y, point.y);
    range_grow(&box->min.z, &box->max.z, point.z);
}

LANE_INLINE void range_merge(real *min, real *max, lane mins, lane maxes)
{
    for (int k = 0; k < LANE_COUNT; k++) {
        *min = mins[k] < *min ? mins[k] : *min;
        *max = maxes[k] > *max ? maxes[k] : *max;
    }
}

KERNEL(bounds_grow)
(bounds_r *bounds, const vec3_r *points, size_t stride, size_t count, const mat4_r *affine)
{
    lane_bounds box = {vec3_splat(bounds->min), vec3_splat(bounds->max)};
    if (affine) {
        const lane_affine m = affine_splat(affine);
        FOR_LANES(at, count,
                  { box_grow(&box, affine_transform_point(m, load_vec3(points, stride, at))); });
    } else {
        FOR_LANES(at, count, { box_grow(&box, load_vec3(points, stride, at)); });
    }
    range_merge(&bounds->min.x, &bounds->max.x, box.min.x, box.max.x);
    range_merge(&bounds->min.y, &bounds->max.y, box.min.y, box.max.y);
    range_merge(&bounds->min.z, &bounds->max.z, box.min.z, box.max.z);
}
