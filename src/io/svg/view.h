/* The four cameras, from sketch space to the pixels of a panel. */
#ifndef SWIVEL_IO_SVG_VIEW_H
#define SWIVEL_IO_SVG_VIEW_H

#include <swivel/projection.h>

#include "io/svg/markup.h"

enum { SWVI_PANEL_WIDTH = 480, SWVI_PANEL_HEIGHT = 360 };

/* In reading order, which puts the top view above the front and the side view beside it. */
typedef enum swvi_view_kind {
    SWVI_VIEW_TOP,
    SWVI_VIEW_PERSPECTIVE,
    SWVI_VIEW_FRONT,
    SWVI_VIEW_SIDE,
    SWVI_VIEW_COUNT
} swvi_view_kind;

typedef struct swvi_view {
    swvi_view_kind kind;
    const char *name;
    swv_mat4_d turn; /* from sketch space to the camera's axes */
    swv_mat4_d view_projection;
    swv_viewport_d viewport;
    double pixels_per_unit; /* of a flat view; the three share it */
} swvi_view;

/* Frames the box of this half size, whose sides are at most 1. */
swv_status swvi_view_make(swvi_view *out, swvi_view_kind kind, swv_vec3_d half_size);

swvi_pixel swvi_view_point(const swvi_view *view, swv_vec3_d point);

/* The end of a unit vector drawn from `start`, `length` pixels long unless it is foreshortened. */
swvi_pixel swvi_view_arrow(const swvi_view *view, swvi_pixel start, swv_vec3_d direction,
                           double length);

#endif
