#include "io/svg/view.h"

#include <math.h>

#include <swivel/euler.h>
#include <swivel/mat4.h>
#include <swivel/trs.h>

#include "io/svg/outline.h"
#include "support/report.h"

#define QUARTER_TURN 1.5707963267948966

/* From a panel's centre to the furthest that the scene reaches, in pixels. */
static const double REACH_X = 190, REACH_Y = 140;
static const double DISTANCE = 5, Z_NEAR = 1, Z_FAR = 9, FIELD_OF_VIEW = 0.7;
static const swv_depth_range DEPTH = SWV_DEPTH_ZERO_TO_ONE;

static const struct {
    const char *name;
    swv_vec3_d angles; /* the scene turns about y, and then tilts about x */
} CAMERAS[SWVI_VIEW_COUNT] = {[SWVI_VIEW_TOP] = {"top", {QUARTER_TURN, 0, 0}},
                              [SWVI_VIEW_PERSPECTIVE] = {"perspective", {0.42, -0.6, 0}},
                              [SWVI_VIEW_FRONT] = {"front", {0, 0, 0}},
                              [SWVI_VIEW_SIDE] = {"side", {0, -QUARTER_TURN, 0}}};

/* A scene with no size gets the scale of one that fills the unit cube. */
static double fitting_scale(double half_width, double half_height)
{
    const double share = fmax(half_width / REACH_X, half_height / REACH_Y);
    return share > 1e-5 ? 1 / share : REACH_Y;
}

/* Puts `middle`, a point after the divide by w, at the panel's centre. */
static swv_viewport_d centred_viewport(double scale, swvi_pixel middle)
{
    return (swv_viewport_d){SWVI_PANEL_WIDTH / 2.0 - scale * (1 + middle.x),
                            SWVI_PANEL_HEIGHT / 2.0 + scale * (1 + middle.y), 2 * scale,
                            -2 * scale};
}

static swv_viewport_d perspective_viewport(const swv_mat4_d *view_projection, swv_vec3_d half)
{
    swvi_pixel low = {HUGE_VAL, HUGE_VAL}, high = {-HUGE_VAL, -HUGE_VAL};
    for (unsigned corner = 0; corner < 8; corner++) {
        const swv_vec3_d p =
            swv_mat4_transform_coordinates_d(view_projection, swvi_box_corner(half, corner));
        low = (swvi_pixel){fmin(low.x, p.x), fmin(low.y, p.y)};
        high = (swvi_pixel){fmax(high.x, p.x), fmax(high.y, p.y)};
    }
    return centred_viewport(fitting_scale((high.x - low.x) / 2, (high.y - low.y) / 2),
                            (swvi_pixel){(low.x + high.x) / 2, (low.y + high.y) / 2});
}

swv_status swvi_view_make(swvi_view *out, swvi_view_kind kind, swv_vec3_d half_size)
{
    const bool is_flat = kind != SWVI_VIEW_PERSPECTIVE;
    const swv_trs_d camera = {{0, 0, -DISTANCE},
                              swv_quat_from_euler_d(CAMERAS[kind].angles, SWV_INTRINSIC_XYZ),
                              {1, 1, 1}};
    swv_mat4_d lens;
    SWVI_TRY(is_flat ? swv_mat4_orthographic_d(&lens, -1, 1, -1, 1, Z_NEAR, Z_FAR, SWV_VIEW_MINUS_Z,
                                               DEPTH)
                     : swv_mat4_perspective_d(&lens, FIELD_OF_VIEW, 1, Z_NEAR, Z_FAR,
                                              SWV_VIEW_MINUS_Z, DEPTH));
    *out =
        (swvi_view){.kind = kind, .name = CAMERAS[kind].name, .turn = swv_trs_to_mat4_d(&camera)};
    out->view_projection = swv_mat4_mul_d(&lens, &out->turn);
    out->pixels_per_unit =
        fitting_scale(fmax(half_size.x, half_size.z), fmax(half_size.y, half_size.z));
    out->viewport = is_flat ? centred_viewport(out->pixels_per_unit, (swvi_pixel){0, 0})
                            : perspective_viewport(&out->view_projection, half_size);
    return SWV_OK;
}

swvi_pixel swvi_view_point(const swvi_view *view, swv_vec3_d point)
{
    const swv_vec3_d p = swv_mat4_project_d(&view->view_projection, point, view->viewport, DEPTH);
    return (swvi_pixel){p.x, p.y};
}

swvi_pixel swvi_view_arrow(const swvi_view *view, swvi_pixel start, swv_vec3_d direction,
                           double length)
{
    const swv_vec3_d turned = swv_mat4_transform_direction_d(&view->turn, direction);
    return (swvi_pixel){start.x + length * turned.x, start.y - length * turned.y};
}
