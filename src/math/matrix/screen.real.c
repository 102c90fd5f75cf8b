#include <swivel/mat4.h>

#include "math/finite.h"
#include "math/matrix/screen_kernels.h"
#include "math/matrix/screen_lanes.h"

vec3_r SWV_P(swv_mat4_transform_coordinates)(const mat4_r *m, vec3_r point)
{
    return projective_transform(projective_splat(m), point);
}

vec3_r SWV_P(swv_mat4_project)(const mat4_r *view_projection, vec3_r point, viewport_r viewport,
                               swv_depth_range depth)
{
    return project_point(projective_splat(view_projection), screen_splat(viewport, depth), point);
}

static swv_status invert_view(mat4_r *inverse, const mat4_r *view_projection, viewport_r viewport,
                              swv_depth_range depth)
{
    if (!reals_are_finite((real[]){viewport.x, viewport.y, viewport.width, viewport.height}, 4))
        return SWV_ERR_NOT_FINITE;
    if (viewport.width == 0 || viewport.height == 0 || !depth_range_is_valid(depth))
        return SWV_ERR_ARGUMENT;
    return SWV_P(swv_mat4_inverse)(inverse, view_projection);
}

swv_status SWV_P(swv_mat4_unproject)(vec3_r *out, const mat4_r *view_projection, vec3_r screen,
                                     viewport_r viewport, swv_depth_range depth)
{
    if (!vec3_is_finite(screen))
        return SWV_ERR_NOT_FINITE;
    mat4_r inverse;
    const swv_status status = invert_view(&inverse, view_projection, viewport, depth);
    if (status == SWV_OK)
        *out = unproject_point(projective_splat(&inverse), screen_splat(viewport, depth), screen);
    return status;
}

swv_status SWV_P(swv_mat4_unproject_n)(vec3_r *out, size_t out_stride, const vec3_r *screen,
                                       size_t screen_stride, size_t count,
                                       const mat4_r *view_projection, viewport_r viewport,
                                       swv_depth_range depth)
{
    if (count == 0)
        return SWV_OK;
    mat4_r inverse;
    const swv_status status = invert_view(&inverse, view_projection, viewport, depth);
    if (status == SWV_OK)
        SWV_P(swvi_unproject_points)
    (out, out_stride, screen, screen_stride, count, &inverse, viewport, depth);
    return status;
}
