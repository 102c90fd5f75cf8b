#include "math/matrix/screen_kernels.h"
#include "math/matrix/screen_lanes.h"

BATCH(swv_mat4_transform_coordinates_n, OUT(vec3_r, out), IN(vec3_r, points), COUNT,
      ARG(const mat4_r *, m))
{
    const lane_projective rows = projective_splat(m);
    FOR_LANES (at, items)
        store_vec3(out, out_stride, at,
                   projective_transform(rows, load_vec3(points, points_stride, at)));
}

BATCH(swv_mat4_project_n, OUT(vec3_r, out), IN(vec3_r, points), COUNT,
      ARG(const mat4_r *, view_projection), ARG(viewport_r, viewport), ARG(swv_depth_range, depth))
{
    const lane_projective rows = projective_splat(view_projection);
    const lane_screen screen = screen_splat(viewport, depth);
    FOR_LANES (at, items)
        store_vec3(out, out_stride, at,
                   project_point(rows, screen, load_vec3(points, points_stride, at)));
}

BATCH(swvi_unproject_points, OUT(vec3_r, out), IN(vec3_r, points), COUNT,
      ARG(const mat4_r *, inverse), ARG(viewport_r, viewport), ARG(swv_depth_range, depth))
{
    const lane_projective rows = projective_splat(inverse);
    const lane_screen screen = screen_splat(viewport, depth);
    FOR_LANES (at, items)
        store_vec3(out, out_stride, at,
                   unproject_point(rows, screen, load_vec3(points, points_stride, at)));
}
