#include <swivel/mat4.h>

#include "math/finite.h"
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

/* With a plane at infinity, the depth row is a multiple of the w row in all but its translation. A
 * view matrix leaves that exactly so, as the multiple is 1, 0 or -1. */
static real horizon_of(const mat4_r *view_projection, swv_depth_range depth)
{
    const real *m = view_projection->m;
    for (int plane = 0; plane < 2; plane++) {
        const real device = (real)(plane ? 1 : depth == SWV_DEPTH_ZERO_TO_ONE ? 0 : -1);
        if (m[2] == device * m[3] && m[6] == device * m[7] && m[10] == device * m[11])
            return (real)plane;
    }
    return REAL_NAN;
}

static swv_status invert_view(unprojection *back, const mat4_r *view_projection,
                              viewport_r viewport, swv_depth_range depth)
{
    if (!reals_are_finite((real[]){viewport.x, viewport.y, viewport.width, viewport.height}, 4))
        return SWV_ERR_NOT_FINITE;
    if (viewport.width == 0 || viewport.height == 0 || !depth_range_is_valid(depth))
        return SWV_ERR_ARGUMENT;
    *back = (unprojection){
        .viewport = viewport, .depth = depth, .horizon = horizon_of(view_projection, depth)};
    return SWV_P(swv_mat4_inverse)(&back->inverse, view_projection);
}

swv_status SWV_P(swv_mat4_unproject)(vec3_r *out, const mat4_r *view_projection, vec3_r screen,
                                     viewport_r viewport, swv_depth_range depth)
{
    unprojection back;
    const swv_status status = invert_view(&back, view_projection, viewport, depth);
    if (status != SWV_OK)
        return status;
    const lane_unprojection lanes = unprojection_splat(&back);
    lane_mask fails;
    const vec3_r point = unproject_point(&lanes, screen, &fails);
    if (fails)
        return SWV_ERR_NOT_FINITE;
    *out = point;
    return SWV_OK;
}

size_t SWV_P(swv_mat4_unproject_n)(vec3_r *out, size_t out_stride, const vec3_r *screen,
                                   size_t screen_stride, size_t count,
                                   const mat4_r *view_projection, viewport_r viewport,
                                   swv_depth_range depth)
{
    unprojection back;
    if (count == 0 || invert_view(&back, view_projection, viewport, depth) != SWV_OK)
        back = (unprojection){.inverse.m[15] = REAL_NAN}; /* which fails every point */
    size_t failures = 0;
    SWV_P(swvi_unproject_points)(out, out_stride, screen, screen_stride, count, &back, &failures);
    return failures;
}
