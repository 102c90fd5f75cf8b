/* The perspective divide, and the step between its result and screen space. */
#ifndef SWIVEL_MATH_MATRIX_SCREEN_LANES_H
#define SWIVEL_MATH_MATRIX_SCREEN_LANES_H

#include <swivel/projection.h>

#include "math/matrix/mat_lanes.h"

typedef SWV_P(swv_viewport) viewport_r;

/* A 4x4 matrix as its first three rows and its bottom row. */
typedef struct {
    lane_affine top;
    lane_vec3 bottom;
    lane corner;
} lane_projective;

LANE_INLINE lane_projective projective_splat(const mat4_r *m)
{
    return (lane_projective){affine_splat(m), vec3_splat((vec3_r){m->m[3], m->m[7], m->m[11]}),
                             lane_splat(m->m[15])};
}

LANE_INLINE lane projective_w(lane_projective m, lane_vec3 point)
{
    return lane_madd(m.bottom.z, point.z,
                     lane_madd(m.bottom.y, point.y, lane_madd(m.bottom.x, point.x, m.corner)));
}

/* A zero stays zero even where w is zero. */
LANE_INLINE lane_vec3 projective_transform(lane_projective m, lane_vec3 point)
{
    const lane_vec3 h = affine_transform_point(m.top, point);
    const lane w = projective_w(m, point);
    const lane_vec3 quotient = vec3_scale(h, 1 / w);
    const lane_mask ordinary = lane_abs(w) >= REAL_MIN;
    if (LIKELY(lane_all(ordinary)))
        return quotient;
    return (lane_vec3){lane_keep(lane_either(ordinary, h.x != 0), quotient.x),
                       lane_keep(lane_either(ordinary, h.y != 0), quotient.y),
                       lane_keep(lane_either(ordinary, h.z != 0), quotient.z)};
}

/* screen = centre + half * device coordinates. */
typedef struct {
    lane_vec3 centre, half;
} lane_screen;

LANE_INLINE bool depth_range_is_valid(swv_depth_range depth)
{
    return depth == SWV_DEPTH_ZERO_TO_ONE || depth == SWV_DEPTH_MINUS_ONE_TO_ONE;
}

LANE_INLINE lane_screen screen_splat(viewport_r viewport, swv_depth_range depth)
{
    const real middle = depth == SWV_DEPTH_ZERO_TO_ONE ? 0 : (real)0.5;
    const vec3_r half = {viewport.width / 2, viewport.height / 2,
                         depth_range_is_valid(depth) ? 1 - middle : REAL_NAN};
    const vec3_r centre = {viewport.x + half.x, viewport.y + half.y, middle};
    return (lane_screen){vec3_splat(centre), vec3_splat(half)};
}

LANE_INLINE lane_vec3 project_point(lane_projective m, lane_screen screen, lane_vec3 point)
{
    const lane_vec3 device = projective_transform(m, point), half = screen.half;
    return (lane_vec3){lane_madd(device.x, half.x, screen.centre.x),
                       lane_madd(device.y, half.y, screen.centre.y),
                       lane_madd(device.z, half.z, screen.centre.z)};
}

/* The way back from the screen. */
typedef struct {
    mat4_r inverse;
    viewport_r viewport;
    swv_depth_range depth;
    real horizon; /* the depth on the screen of a plane at infinity, or NaN */
} unprojection;

typedef struct {
    lane_projective inverse;
    lane_vec3 centre, per_unit;
    lane horizon;
} lane_unprojection;

LANE_INLINE lane_unprojection unprojection_splat(const unprojection *back)
{
    const lane_screen screen = screen_splat(back->viewport, back->depth);
    return (lane_unprojection){projective_splat(&back->inverse),
                               screen.centre,
                               {1 / screen.half.x, 1 / screen.half.y, 1 / screen.half.z},
                               lane_splat(back->horizon)};
}

/* Rounding may leave a point on the horizon a w that is not quite zero, so that goes by its depth.
 */
LANE_INLINE lane_vec3 unproject_point(const lane_unprojection *back, lane_vec3 screen,
                                      lane_mask *fails)
{
    const lane_vec3 device = vec3_mul(vec3_sub(screen, back->centre), back->per_unit);
    const lane_vec3 point = vec3_scale(affine_transform_point(back->inverse.top, device),
                                       1 / projective_w(back->inverse, device));
    *fails = lane_either(screen.z == back->horizon, lane_not(vec3_sum_is_finite(point)));
    return point;
}

/* The kernel of swv_mat4_unproject_n. It adds the number of points that fail to `failures`. */
void SWV_P(swvi_unproject_points)(vec3_r *out, size_t out_stride, const vec3_r *screen,
                                  size_t screen_stride, size_t count, const unprojection *back,
                                  size_t *failures);

#endif
