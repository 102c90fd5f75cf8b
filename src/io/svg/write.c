/* The page: a heading, four panels, a legend, and notes on what was left out. */
#include <swivel/draw.h>

#include <math.h>

#include <swivel/vec3.h>

#include "io/frame_text.h"
#include "io/output.h"
#include "io/svg/panel.h"
#include "io/svg/style.h"
#include "support/options.h"
#include "support/text/number.h"

enum { DEFAULT_MAX_EDGES = 12000, DEFAULT_MAX_NODES = 500, TITLE_COLUMNS = 80 };

/* In pixels. */
enum {
    MARGIN = 12,
    LINE = 18,
    PANELS_TOP = 72,
    LEGEND_BASELINE = PANELS_TOP + 2 * (SWVI_PANEL_HEIGHT + MARGIN) + 10,
    PAGE_WIDTH = 2 * SWVI_PANEL_WIDTH + 3 * MARGIN,
    PAGE_HEIGHT = LEGEND_BASELINE + LINE + MARGIN
};

/* A share of the scene's size that is within the rounding of a file's floats. */
static const double UNSEEN = 1e-6;

typedef struct page {
    const char *title;
    swvi_sketch sketch;
    swvi_view views[SWVI_VIEW_COUNT];
} page;

static void write_integer(swvi_sink *sink, const char *before, size_t value, const char *after)
{
    swvi_sink_text(sink, before);
    swvi_sink_integer(sink, (int64_t)value);
    swvi_sink_text(sink, after);
}

static void write_size(swvi_sink *sink, size_t width, size_t height)
{
    write_integer(sink, " width='", width, "'");
    write_integer(sink, " height='", height, "'");
}

static void write_contents(swvi_sink *sink, const swvi_sketch *sketch)
{
    const size_t nodes = sketch->scene_node_count, meshes = sketch->mesh_count;
    const swv_frame frame = sketch->frame;
    if (sketch->chosen_count < nodes)
        write_integer(sink, "", sketch->chosen_count, " of ");
    write_integer(sink, "", nodes, nodes == 1 ? " node" : " nodes");
    write_integer(sink, ", ", meshes, meshes == 1 ? " mesh" : " meshes");
    write_integer(sink, ", ", sketch->collider_count,
                  sketch->collider_count == 1 ? " collider" : " colliders");
    swvi_sink_text(sink, "; ");
    swvi_sink_axes(sink, frame);
    swvi_sink_text(sink, "; 1 unit = ");
    swvi_svg_length(sink, frame.unit_meters);
}

/* A part below `noise` is written as 0. */
static void write_lengths(swvi_sink *sink, swv_vec3_d v, double noise, double meters,
                          const char *const after[3])
{
    const double parts[3] = {v.x, v.y, v.z};
    for (size_t i = 0; i < 3; i++) {
        swvi_svg_number(sink, fabs(parts[i]) < noise ? 0 : parts[i] * meters);
        swvi_sink_text(sink, after[i]);
    }
}

static void write_extent(swvi_sink *sink, const swvi_sketch *sketch)
{
    const double unit = sketch->frame.unit_meters;
    if (sketch->is_empty) {
        swvi_sink_text(sink, "The scene is empty.");
        return;
    }
    const double half_diagonal = sketch->radius * swv_vec3_length_d(sketch->half_size);
    write_lengths(sink, sketch->half_size, UNSEEN, 2 * unit * sketch->radius,
                  (const char *const[]){" m wide, ", " m high, ", " m deep; centred "});
    write_lengths(sink, sketch->centre, UNSEEN * half_diagonal, unit,
                  (const char *const[]){" m right, ", " m up and ", " m in front of the origin"});
}

static void write_heading(swvi_sink *sink, const page *picture)
{
    swvi_svg_begin_text(sink, "font-size='15' font-weight='bold'", (swvi_pixel){MARGIN, 24});
    swvi_svg_name(sink, picture->title, TITLE_COLUMNS);
    swvi_sink_text(sink, "</text>\n");
    swvi_svg_begin_text(sink, STYLE_NOTE, (swvi_pixel){MARGIN, 24 + LINE});
    write_contents(sink, &picture->sketch);
    swvi_sink_text(sink, "</text>\n");
    swvi_svg_begin_text(sink, STYLE_NOTE, (swvi_pixel){MARGIN, 24 + 2 * LINE});
    write_extent(sink, &picture->sketch);
    swvi_sink_text(sink, "</text>\n");
}

static void write_panel(swvi_sink *sink, const swvi_sketch *sketch, const swvi_view *view)
{
    const size_t column = (size_t)view->kind % 2, row = (size_t)view->kind / 2;
    swvi_sink_text(sink, "<g id='");
    swvi_sink_text(sink, view->name);
    write_integer(sink, "' transform='translate(", MARGIN + column * (SWVI_PANEL_WIDTH + MARGIN),
                  " ");
    write_integer(sink, "", PANELS_TOP + row * (SWVI_PANEL_HEIGHT + MARGIN), ")'>\n<rect");
    write_size(sink, SWVI_PANEL_WIDTH, SWVI_PANEL_HEIGHT);
    swvi_sink_text(sink, " fill='none' stroke='#cbd2d9'/>\n");
    swvi_svg_panel(sink, sketch, view);
    swvi_sink_text(sink, "</g>\n");
}

static void write_legend(swvi_sink *sink)
{
    static const struct {
        const char *style, *words;
        bool is_circle;
        double width;
    } keys[] = {{STYLE_NODE, "node", true, 72},
                {STYLE_X_AXIS, "x", false, 46},
                {STYLE_Y_AXIS, "y", false, 46},
                {STYLE_Z_AXIS, "z", false, 56},
                {STYLE_LINK, "parent link", false, 110},
                {STYLE_ROTATION_PIVOT, "rotation pivot", true, 126},
                {STYLE_SCALING_PIVOT, "scaling pivot", true, 126},
                {STYLE_MESH, "mesh edge", false, 114},
                {STYLE_COLLIDER, "collider", false, 92},
                {STYLE_ORIGIN, "through the origin", false, 0}};
    swvi_pixel at = {MARGIN, LEGEND_BASELINE - 4};
    swvi_sink_text(sink, "<g id='legend'>\n");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i].is_circle) {
            swvi_svg_begin_circle(sink, keys[i].style, (swvi_pixel){at.x + 10, at.y});
            swvi_sink_text(sink, "</circle>\n");
        } else {
            swvi_svg_begin_path(sink, keys[i].style);
            swvi_svg_line(sink, at, (swvi_pixel){at.x + 16, at.y});
            swvi_svg_end_path(sink);
        }
        swvi_svg_text(sink, STYLE_NOTE, (swvi_pixel){at.x + 22, LEGEND_BASELINE}, keys[i].words);
        at.x += keys[i].width;
    }
    swvi_sink_text(sink, "</g>\n");
}

static void write_omissions(swvi_sink *sink, const swvi_sketch *sketch)
{
    swvi_svg_begin_text(sink, STYLE_WARNING, (swvi_pixel){MARGIN, LEGEND_BASELINE + LINE});
    if (sketch->far_count > 0)
        write_integer(sink, "Far nodes left out: ", sketch->far_count, ". ");
    if (sketch->node_count < sketch->chosen_count)
        write_integer(sink, "Nodes thinned to ", sketch->node_count, ". ");
    if (sketch->meshes.coarsenings > 0)
        write_integer(sink, "Mesh edges thinned to ", sketch->meshes.count, ". ");
    if (sketch->colliders.coarsenings > 0)
        write_integer(sink, "Collider edges thinned to ", sketch->colliders.count, ". ");
    if (sketch->unavailable_mesh_count > 0)
        write_integer(sink, "Meshes that could not be read: ", sketch->unavailable_mesh_count, ".");
    swvi_sink_text(sink, "</text>\n");
}

static swv_status write_document(swvi_sink *sink, void *user)
{
    const page *picture = user;
    swvi_sink_text(
        sink, "<?xml version='1.0' encoding='UTF-8'?>\n<svg xmlns='http://www.w3.org/2000/svg'");
    write_size(sink, PAGE_WIDTH, PAGE_HEIGHT);
    write_integer(sink, " viewBox='0 0 ", PAGE_WIDTH, " ");
    write_integer(sink, "", PAGE_HEIGHT, "'");
    swvi_sink_text(sink,
                   " font-family='sans-serif' font-size='12' fill='#1f2933' stroke-linecap='round' "
                   "stroke-linejoin='round'>\n<rect width='100%' height='100%' fill='#fff'/>\n");
    write_heading(sink, picture);
    for (size_t i = 0; i < SWVI_VIEW_COUNT; i++)
        write_panel(sink, &picture->sketch, &picture->views[i]);
    write_legend(sink);
    write_omissions(sink, &picture->sketch);
    swvi_sink_text(sink, "</svg>\n");
    return SWV_OK;
}

static swv_draw_options with_defaults(swv_draw_options options)
{
    options.title = options.title ? options.title : "";
    options.max_edges = options.max_edges != 0 ? options.max_edges : DEFAULT_MAX_EDGES;
    options.max_nodes = options.max_nodes != 0 ? options.max_nodes : DEFAULT_MAX_NODES;
    return options;
}

static swv_status draw(swvi_mesh_walk *walk, const swv_output *output,
                       const swv_draw_options *given)
{
    swv_draw_options options;
    SWVI_TRY(SWVI_COPY_OPTIONS(&options, &walk->report, swv_draw_options, given, nodes));
    options = with_defaults(options);
    const swv_scene_bake_options limits = {.max_items = options.max_items,
                                           .progress = options.progress};
    page picture = {.title = options.title};
    SWVI_TRY(swvi_mesh_walk_begin(walk, &limits, false));
    SWVI_TRY(swvi_sketch_scene(&picture.sketch, walk, &options));
    for (int kind = 0; kind < SWVI_VIEW_COUNT; kind++)
        SWVI_TRY(
            swvi_view_make(&picture.views[kind], (swvi_view_kind)kind, picture.sketch.half_size));
    return swvi_output_write(output, write_document, &picture, options.progress, &walk->report);
}

swv_status swv_scene_write_svg(const swv_output *output, const swv_scene *scene,
                               const swv_pose *pose, const swv_draw_options *options,
                               swv_error *error)
{
    swvi_mesh_walk walk = {.scene = scene, .pose = pose, .report = {.error = error}};
    return swvi_mesh_walk_end(&walk, draw(&walk, output, options));
}
