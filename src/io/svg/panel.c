#include "io/svg/panel.h"

#include <math.h>

#include "io/svg/labels.h"
#include "io/svg/style.h"

enum { LINES_PER_PATH = 500, DENSE_EDGES = 2000, TOOLTIP_COLUMNS = 64, FLOOR_CELLS = 4 };

static const double LONGEST_BAR = 100; /* pixels */
static const char *const AXIS_STYLES[3] = {STYLE_X_AXIS, STYLE_Y_AXIS, STYLE_Z_AXIS};

typedef struct panel {
    swvi_sink *sink;
    const swvi_sketch *sketch;
    const swvi_view *view;
} panel;

static void draw_line(panel p, swv_vec3_d from, swv_vec3_d to)
{
    swvi_svg_line(p.sink, swvi_view_point(p.view, from), swvi_view_point(p.view, to));
}

/* In several paths, as XML parsers limit the length of an attribute. */
static void draw_wire(panel p, const swvi_wire *wire, const char *style)
{
    for (size_t first = 0; first < wire->count; first += LINES_PER_PATH) {
        swvi_svg_begin_path(p.sink, style);
        for (size_t i = first; i < wire->count && i < first + LINES_PER_PATH; i++)
            draw_line(p, wire->edges[i].ends[0], wire->edges[i].ends[1]);
        swvi_svg_end_path(p.sink);
    }
}

/* The largest of 1, 2 or 5 times a power of ten that is at most limit. */
static double round_step(double limit)
{
    const double power = pow(10, floor(log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

/* The lines at `origin`, and at every `step` from it unless that is 0. */
static void draw_rules(panel p, const char *style, swvi_pixel origin, double step)
{
    const double width = SWVI_PANEL_WIDTH, height = SWVI_PANEL_HEIGHT;
    const int count = step > 0 ? (int)(width / step) + 2 : 1;
    if (step > 0)
        origin = (swvi_pixel){fmod(origin.x, step), fmod(origin.y, step)};
    swvi_svg_begin_path(p.sink, style);
    for (int i = 0; i < count; i++) {
        const double x = origin.x + i * step, y = origin.y + i * step;
        if (x > 0 && x < width)
            swvi_svg_line(p.sink, (swvi_pixel){x, 0}, (swvi_pixel){x, height});
        if (y > 0 && y < height)
            swvi_svg_line(p.sink, (swvi_pixel){0, y}, (swvi_pixel){width, y});
    }
    swvi_svg_end_path(p.sink);
}

static void draw_scale_bar(panel p, double pixels, double meters)
{
    const swvi_pixel right = {SWVI_PANEL_WIDTH - 12, SWVI_PANEL_HEIGHT - 12};
    const swvi_pixel left = {right.x - pixels, right.y};
    swvi_svg_begin_path(p.sink, STYLE_SCALE_BAR);
    swvi_svg_line(p.sink, left, right);
    swvi_svg_line(p.sink, left, (swvi_pixel){left.x, left.y - 5});
    swvi_svg_line(p.sink, right, (swvi_pixel){right.x, right.y - 5});
    swvi_svg_end_path(p.sink);
    swvi_svg_begin_text(p.sink, "text-anchor='end'", (swvi_pixel){left.x - 6, left.y + 1});
    swvi_svg_length(p.sink, meters);
    swvi_sink_text(p.sink, "</text>\n");
}

/* A grid of squares as long as the bar, which passes through the world's origin. */
static void draw_scale(panel p)
{
    const swv_vec3_d centre = p.sketch->centre;
    const double radius = p.sketch->radius;
    const double meters_per_pixel = radius / p.view->pixels_per_unit * p.sketch->frame.unit_meters;
    const double meters = round_step(LONGEST_BAR * meters_per_pixel);
    const double pixels = meters / meters_per_pixel;
    if (!isnormal(pixels)) /* the size in metres is beyond the range of double */
        return;
    const swvi_pixel origin = swvi_view_point(
        p.view, (swv_vec3_d){-centre.x / radius, -centre.y / radius, -centre.z / radius});
    draw_rules(p, STYLE_GRID, origin, pixels);
    draw_rules(p, STYLE_ORIGIN, origin, 0);
    draw_scale_bar(p, pixels, meters);
}

/* The underside of the scene's box, as a cue for depth. */
static void draw_floor(panel p)
{
    const swv_vec3_d half = p.sketch->half_size;
    swvi_svg_begin_path(p.sink, STYLE_GRID);
    for (int i = 0; i <= FLOOR_CELLS; i++) {
        const double t = 2.0 * i / FLOOR_CELLS - 1;
        draw_line(p, (swv_vec3_d){t * half.x, -half.y, -half.z},
                  (swv_vec3_d){t * half.x, -half.y, half.z});
        draw_line(p, (swv_vec3_d){-half.x, -half.y, t * half.z},
                  (swv_vec3_d){half.x, -half.y, t * half.z});
    }
    swvi_svg_end_path(p.sink);
}

/* The world's axes, less any that points along the view. */
static void draw_compass(panel p)
{
    static const char *const letters[3] = {"x", "y", "z"};
    const swvi_pixel centre = {30, SWVI_PANEL_HEIGHT - 30};
    for (size_t axis = 0; axis < 3; axis++) {
        const swv_vec3_d direction = p.sketch->world_axes[axis];
        const swvi_pixel tip = swvi_view_arrow(p.view, centre, direction, 15);
        const swvi_pixel letter = swvi_view_arrow(p.view, centre, direction, 23);
        if (hypot(tip.x - centre.x, tip.y - centre.y) < 1)
            continue;
        swvi_svg_begin_path(p.sink, AXIS_STYLES[axis]);
        swvi_svg_line(p.sink, centre, tip);
        swvi_svg_end_path(p.sink);
        swvi_svg_text(p.sink, STYLE_NOTE " text-anchor='middle'",
                      (swvi_pixel){letter.x, letter.y + 3}, letters[axis]);
    }
}

static void draw_links(panel p)
{
    swvi_svg_begin_path(p.sink, STYLE_LINK);
    for (size_t i = 0; i < p.sketch->node_count; i++)
        draw_line(p, p.sketch->nodes[i].parent, p.sketch->nodes[i].origin);
    swvi_svg_end_path(p.sink);
}

/* They tell whose each pivot is. */
static void draw_tethers(panel p)
{
    swvi_svg_begin_path(p.sink, STYLE_TETHER);
    for (size_t i = 0; i < p.sketch->node_count; i++) {
        const swvi_sketch_node *node = &p.sketch->nodes[i];
        for (int kind = 0; kind < SWVI_PIVOT_KINDS; kind++)
            if (node->has_pivot[kind])
                draw_line(p, node->origin, node->pivots[kind]);
    }
    swvi_svg_end_path(p.sink);
}

/* Axes show direction only, and get shorter as the nodes get more. */
static void draw_axes(panel p)
{
    const double length = fmax(6, fmin(22, 80 / sqrt((double)p.sketch->node_count + 1)));
    for (size_t axis = 0; axis < 3; axis++) {
        swvi_svg_begin_path(p.sink, AXIS_STYLES[axis]);
        for (size_t i = 0; i < p.sketch->node_count; i++) {
            const swvi_sketch_node *node = &p.sketch->nodes[i];
            const swvi_pixel origin = swvi_view_point(p.view, node->origin);
            swvi_svg_line(p.sink, origin,
                          swvi_view_arrow(p.view, origin, node->axes[axis], length));
        }
        swvi_svg_end_path(p.sink);
    }
}

static void draw_mark(panel p, const char *style, swv_vec3_d position, const char *tooltip)
{
    swvi_svg_begin_circle(p.sink, style, swvi_view_point(p.view, position));
    swvi_sink_text(p.sink, "<title>");
    swvi_svg_name(p.sink, tooltip, TOOLTIP_COLUMNS);
    swvi_sink_text(p.sink, "</title></circle>\n");
}

static void draw_marks(panel p)
{
    static const char *const pivot_styles[SWVI_PIVOT_KINDS] = {
        [SWVI_ROTATION_PIVOT] = STYLE_ROTATION_PIVOT, [SWVI_SCALING_PIVOT] = STYLE_SCALING_PIVOT};
    for (size_t i = 0; i < p.sketch->node_count; i++) {
        const swvi_sketch_node *node = &p.sketch->nodes[i];
        draw_mark(p, STYLE_NODE, node->origin, node->name);
        for (int kind = 0; kind < SWVI_PIVOT_KINDS; kind++)
            if (node->has_pivot[kind])
                draw_mark(p, pivot_styles[kind], node->pivots[kind], node->name);
    }
}

void swvi_svg_panel(swvi_sink *sink, const swvi_sketch *sketch, const swvi_view *view)
{
    const panel p = {sink, sketch, view};
    if (view->kind == SWVI_VIEW_PERSPECTIVE)
        draw_floor(p);
    else
        draw_scale(p);
    draw_wire(p, &sketch->meshes,
              sketch->meshes.count > DENSE_EDGES ? STYLE_DENSE_MESH : STYLE_MESH);
    draw_wire(p, &sketch->colliders, STYLE_COLLIDER);
    draw_links(p);
    draw_tethers(p);
    swvi_svg_labels(sink, sketch, view);
    draw_axes(p);
    draw_marks(p);
    draw_compass(p);
    swvi_svg_text(sink, "font-weight='bold'", (swvi_pixel){10, 17}, view->name);
}
