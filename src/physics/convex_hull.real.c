#include <swivel/shape.h>

#include "math/vector/magnitude.h"
#include "physics/quickhull.h"

swv_status SWV_P(swv_convex_hull)(uint32_t *triangles, size_t *triangle_count, const vec3_r *points,
                                  size_t points_stride, size_t count, void *scratch,
                                  size_t scratch_size)
{
    const size_t needed = swv_convex_hull_scratch_size(count);
    if (count < 4)
        return SWV_ERR_DEGENERATE;
    if (needed == 0)
        return SWV_ERR_LIMIT;
    if (scratch_size < needed)
        return SWV_ERR_CAPACITY;
    vec3_r size, center;
    const swv_status status =
        SWV_P(swv_shape_box_of_points)(&size, &center, points, points_stride, count, NULL);
    if (status != SWV_OK)
        return status;
    const double longest = (double)vec3_largest_magnitude(size);
    if (longest == 0)
        return SWV_ERR_DEGENERATE;

    quickhull_point *grid = scratch;
    const real middle[] = {center.x, center.y, center.z};
    for (size_t i = 0; i < count; i++) {
        const real *point = item_at(points, points_stride, i);
        for (size_t axis = 0; axis < 3; axis++) {
            const double share = ((double)point[axis] - (double)middle[axis]) / longest + 0.5;
            grid[i].at[axis] = (int32_t)lround(fmin(fmax(share, 0), 1) * QUICKHULL_GRID);
        }
    }
    const size_t found = swvi_quickhull(triangles, grid, (uint32_t)count);
    if (found == 0)
        return SWV_ERR_DEGENERATE;
    *triangle_count = found;
    return SWV_OK;
}
