/* View and projection matrices. The latter are built for a camera that looks along -z, in float by
 * cglm. */
#include <swivel/mat4.h>
#include <swivel/quat_direction.h>
#include <swivel/rigid.h>

#include "math/finite.h"
#include "math/matrix/screen_lanes.h"

typedef struct {
    real left, right, bottom, top, z_near, z_far;
} view_box;

#if SWV_REAL_BITS == 32
#include <cglm/clipspace/ortho_rh_no.h>
#include <cglm/clipspace/ortho_rh_zo.h>
#include <cglm/clipspace/persp_rh_no.h>
#include <cglm/clipspace/persp_rh_zo.h>

static mat4_r from_cglm(mat4 m)
{
    mat4_r out;
    memcpy(&out, m, sizeof out);
    return out;
}

static mat4_r perspective(real fov_y, real aspect, real z_near, real z_far, swv_depth_range depth)
{
    mat4 m;
    if (depth == SWV_DEPTH_ZERO_TO_ONE)
        glm_perspective_rh_zo(fov_y, aspect, z_near, z_far, m);
    else
        glm_perspective_rh_no(fov_y, aspect, z_near, z_far, m);
    return from_cglm(m);
}

static mat4_r orthographic(view_box box, swv_depth_range depth)
{
    mat4 m;
    if (depth == SWV_DEPTH_ZERO_TO_ONE)
        glm_ortho_rh_zo(box.left, box.right, box.bottom, box.top, box.z_near, box.z_far, m);
    else
        glm_ortho_rh_no(box.left, box.right, box.bottom, box.top, box.z_near, box.z_far, m);
    return from_cglm(m);
}
#endif

static real near_depth(swv_depth_range depth)
{
    return depth == SWV_DEPTH_ZERO_TO_ONE ? 0 : -1;
}

#if SWV_REAL_BITS == 64
static mat4_r perspective(real fov_y, real aspect, real z_near, real z_far, swv_depth_range depth)
{
    const real zoom = 1 / tan(fov_y / 2), low = near_depth(depth);
    return (mat4_r){{[0] = zoom / aspect,
                     [5] = zoom,
                     [10] = (z_far - low * z_near) / (z_near - z_far),
                     [11] = -1,
                     [14] = (1 - low) * z_near * (z_far / (z_near - z_far))}};
}

static mat4_r orthographic(view_box box, swv_depth_range depth)
{
    const real width = box.right - box.left, height = box.top - box.bottom;
    const real length = box.z_far - box.z_near, low = near_depth(depth);
    return (mat4_r){{[0] = 2 / width,
                     [5] = 2 / height,
                     [10] = (low - 1) / length,
                     [12] = -(box.right + box.left) / width,
                     [13] = -(box.top + box.bottom) / height,
                     [14] = (low * box.z_far - box.z_near) / length,
                     [15] = 1}};
}
#endif

/* The limit of the depth row as a plane recedes, with the other plane at `distance`. */
static void set_endless_depth(mat4_r *m, real distance, real depth_there, real depth_at_infinity)
{
    m->m[10] = 0 - depth_at_infinity;
    m->m[14] = (depth_there - depth_at_infinity) * distance;
}

static bool conventions_are_valid(swv_view_axis view, swv_depth_range depth)
{
    return (view == SWV_VIEW_MINUS_Z || view == SWV_VIEW_PLUS_Z) && depth_range_is_valid(depth);
}

static swv_status deliver(mat4_r *out, mat4_r m, swv_view_axis view)
{
    if (!mat4_is_finite(&m))
        return SWV_ERR_NOT_FINITE;
    if (view == SWV_VIEW_PLUS_Z) {
        for (int row = 0; row < 4; row++)
            m.m[8 + row] = 0 - m.m[8 + row];
    }
    *out = m;
    return SWV_OK;
}

swv_status SWV_P(swv_mat4_perspective)(mat4_r *out, real fov_y, real aspect, real z_near,
                                       real z_far, swv_view_axis view, swv_depth_range depth)
{
    if (!isfinite(fov_y) || !isfinite(aspect) || isnan(z_near) || isnan(z_far))
        return SWV_ERR_NOT_FINITE;
    if (fov_y <= 0 || fov_y >= REAL_PI || aspect <= 0 || z_near <= 0 || z_far <= 0 ||
        z_near == z_far || !conventions_are_valid(view, depth))
        return SWV_ERR_ARGUMENT;
    mat4_r m = perspective(fov_y, aspect, z_near, z_far, depth);
    /* Callers often write a huge number for "no limit", and it would overflow a product. This far
     * away, a plane gives the limit's entries once they are rounded. */
    if (z_far * (REAL_EPSILON / 4) >= z_near)
        set_endless_depth(&m, z_near, near_depth(depth), 1);
    else if (z_near * (REAL_EPSILON / 4) >= z_far)
        set_endless_depth(&m, z_far, 1, near_depth(depth));
    return deliver(out, m, view);
}

swv_status SWV_P(swv_mat4_orthographic)(mat4_r *out, real left, real right, real bottom, real top,
                                        real z_near, real z_far, swv_view_axis view,
                                        swv_depth_range depth)
{
    const vec3_r size = {right - left, top - bottom, z_far - z_near};
    if (!vec3_is_finite(size))
        return SWV_ERR_NOT_FINITE;
    if (size.x == 0 || size.y == 0 || size.z == 0 || !conventions_are_valid(view, depth))
        return SWV_ERR_ARGUMENT;
    return deliver(out, orthographic((view_box){left, right, bottom, top, z_near, z_far}, depth),
                   view);
}

swv_status SWV_P(swv_mat4_frustum)(mat4_r *out, real left, real right, real bottom, real top,
                                   real z_near, real z_far, swv_view_axis view,
                                   swv_depth_range depth)
{
    const real width = right - left, height = top - bottom;
    if (!vec3_is_finite((vec3_r){width, height, z_near}))
        return SWV_ERR_NOT_FINITE;
    if (width == 0 || height == 0 || !conventions_are_valid(view, depth))
        return SWV_ERR_ARGUMENT;
    mat4_r m; /* of any lens, for its depth */
    const swv_status status =
        SWV_P(swv_mat4_perspective)(&m, 1, 1, z_near, z_far, SWV_VIEW_MINUS_Z, depth);
    if (status != SWV_OK)
        return status;
    m.m[0] = 2 * z_near / width;
    m.m[5] = 2 * z_near / height;
    m.m[8] = (right + left) / width;
    m.m[9] = (top + bottom) / height;
    return deliver(out, m, view);
}

swv_status SWV_P(swv_mat4_view)(mat4_r *out, vec3_r eye, vec3_r target, vec3_r up,
                                swv_view_axis view)
{
    if (view != SWV_VIEW_MINUS_Z && view != SWV_VIEW_PLUS_Z)
        return SWV_ERR_ARGUMENT;
    quat_r turn;
    const vec3_r forward = {0, 0, view == SWV_VIEW_PLUS_Z ? 1 : -1};
    const swv_status status =
        SWV_P(swv_quat_look_at)(&turn, vec3_sub(target, eye), up, forward, (vec3_r){0, 1, 0});
    if (status != SWV_OK)
        return status;
    const mat4_r camera = SWV_P(swv_rigid_to_mat4)(&(rigid_r){eye, turn});
    return SWV_P(swv_mat4_inverse_rigid)(out, &camera);
}
