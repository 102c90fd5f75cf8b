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

BATCH(swvi_unproject_points, OUT(vec3_r, out), IN(vec3_r, screen), COUNT,
      ARG(const unprojection *, back), ARG(size_t *, failures))
{
    const lane_unprojection lanes = unprojection_splat(back);
    FOR_LANES (at, items) {
        lane_mask fails;
        lane_vec3 point = unproject_point(&lanes, load_vec3(screen, screen_stride, at), &fails);
        if (UNLIKELY(lane_any(fails))) {
            *failures += count_items(fails, at);
            point = vec3_select(fails, vec3_splat((vec3_r){REAL_NAN, REAL_NAN, REAL_NAN}), point);
        }
        store_vec3(out, out_stride, at, point);
    }
}
