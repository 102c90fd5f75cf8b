#include "math/matrix/screen_kernels.h"
#include "math/matrix/screen_lanes.h"

KERNEL(swv_mat4_transform_coordinates_n)
(vec3_r *out, size_t out_stride, const vec3_r *points, size_t points_stride, size_t count,
 const mat4_r *m)
{
    if (count == 0)
        return;
    const lane_projective rows = projective_splat(m);
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at,
                   projective_transform(rows, load_vec3(points, points_stride, at)));
    });
}

KERNEL(swv_mat4_project_n)
(vec3_r *out, size_t out_stride, const vec3_r *points, size_t points_stride, size_t count,
 const mat4_r *view_projection, viewport_r viewport, swv_depth_range depth)
{
    if (count == 0)
        return;
    const lane_projective rows = projective_splat(view_projection);
    const lane_screen screen = screen_splat(viewport, depth);
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at,
                   project_point(rows, screen, load_vec3(points, points_stride, at)));
    });
}

KERNEL(unproject_points)
(vec3_r *out, size_t out_stride, const vec3_r *points, size_t points_stride, size_t count,
 const mat4_r *inverse, viewport_r viewport, swv_depth_range depth)
{
    const lane_projective rows = projective_splat(inverse);
    const lane_screen screen = screen_splat(viewport, depth);
    FOR_LANES(at, count, {
        store_vec3(out, out_stride, at,
                   unproject_point(rows, screen, load_vec3(points, points_stride, at)));
    });
}
