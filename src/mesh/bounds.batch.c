#include "math/matrix/mat_lanes.h"
#include "mesh/bounds_kernels.h"

typedef struct {
    lane_vec3 min, max;
} lane_bounds;

/* Skips NaN. */
LANE_INLINE void range_grow(lane *min, lane *max, lane value)
{
    *min = lane_least(value, *min);
    *max = lane_greatest(value, *max);
}

LANE_INLINE void box_grow(lane_bounds *box, lane_vec3 point)
{
    range_grow(&box->min.x, &box->max.x, point.x);
    range_grow(&box->min.y, &box->max.y, point.y);
    range_grow(&box->min.z, &box->max.z, point.z);
}

/* Adding 0 drops the sign of a zero, which would depend on the order of the lanes. */
LANE_INLINE void range_merge(real *min, real *max, lane mins, lane maxes)
{
    LANE_UNROLL
    for (real_bits apart = 1; apart < LANE_COUNT; apart *= 2) {
        mins = lane_least(lane_permute(mins, mins, LANE_INDEX ^ apart), mins);
        maxes = lane_greatest(lane_permute(maxes, maxes, LANE_INDEX ^ apart), maxes);
    }
    *min = mins[0] + 0;
    *max = maxes[0] + 0;
}

BATCH(swvi_bounds_grow, ARG(bounds_r *, bounds), IN(vec3_r, points), COUNT,
      ARG(const mat4_r *, affine))
{
    lane_bounds box = {vec3_splat(bounds->min), vec3_splat(bounds->max)};
    if (affine) {
        const lane_affine m = affine_splat(affine);
        FOR_LANES (at, items)
            box_grow(&box, affine_transform_point(m, load_vec3(points, points_stride, at)));
    } else {
        FOR_LANES (at, items)
            box_grow(&box, load_vec3(points, points_stride, at));
    }
    range_merge(&bounds->min.x, &bounds->max.x, box.min.x, box.max.x);
    range_merge(&bounds->min.y, &bounds->max.y, box.min.y, box.max.y);
    range_merge(&bounds->min.z, &bounds->max.z, box.min.z, box.max.z);
}
