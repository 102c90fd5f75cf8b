#include "io/svg/labels.h"

enum { MAX_LABELS = 24, MAX_TRIED = 500, MAX_COLUMNS = 20 };

/* In pixels, for a monospaced font of size 10. The bands hold a panel's title and scale bar. */
static const double COLUMN_WIDTH = 6.1, LINE_HEIGHT = 12, DESCENT = 3, GAP = 4, BAND = 26;

typedef struct box {
    double left, top, width;
} box;

typedef struct label_layout {
    const swvi_sketch *sketch;
    const swvi_view *view;
    box boxes[MAX_LABELS];
    const char *names[MAX_LABELS];
    size_t count;
} label_layout;

static bool has_room(const label_layout *layout, box b)
{
    if (b.left < GAP || b.left + b.width > SWVI_PANEL_WIDTH - GAP || b.top < BAND - GAP ||
        b.top + LINE_HEIGHT > SWVI_PANEL_HEIGHT - BAND + GAP)
        return false;
    for (size_t i = 0; i < layout->count; i++) {
        const box other = layout->boxes[i];
        if (b.left < other.left + other.width + GAP && other.left < b.left + b.width + GAP &&
            b.top < other.top + LINE_HEIGHT && other.top < b.top + LINE_HEIGHT)
            return false;
    }
    return true;
}

static bool covers_a_node(const label_layout *layout, box b)
{
    for (size_t i = 0; i < layout->sketch->node_count; i++) {
        const swvi_pixel p = swvi_view_point(layout->view, layout->sketch->nodes[i].origin);
        if (p.x > b.left && p.x < b.left + b.width && p.y > b.top && p.y < b.top + LINE_HEIGHT)
            return true;
    }
    return false;
}

static void place(label_layout *layout, const char *name, swvi_pixel node)
{
    const double width = COLUMN_WIDTH * (double)swvi_svg_name(NULL, name, MAX_COLUMNS);
    const double right = node.x + GAP, left = node.x - GAP - width;
    const double below = node.y + GAP / 2, above = node.y - GAP / 2 - LINE_HEIGHT;
    const box places[] = {
        {right, below, width}, {left, below, width}, {left, above, width}, {right, above, width}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        if (*name && has_room(layout, places[i]) && !covers_a_node(layout, places[i])) {
            layout->names[layout->count] = name;
            layout->boxes[layout->count++] = places[i];
            return;
        }
    }
}

void swvi_svg_labels(swvi_sink *sink, const swvi_sketch *sketch, const swvi_view *view)
{
    label_layout layout = {.sketch = sketch, .view = view};
    for (size_t i = 0; i < sketch->node_count && i < MAX_TRIED && layout.count < MAX_LABELS; i++)
        place(&layout, sketch->nodes[i].name, swvi_view_point(view, sketch->nodes[i].origin));

    swvi_sink_text(sink,
                   "<g font-family='monospace' font-size='10' stroke='#fff' stroke-width='2.5' "
                   "stroke-opacity='.8' paint-order='stroke'>\n");
    for (size_t i = 0; i < layout.count; i++) {
        const box b = layout.boxes[i];
        swvi_svg_begin_text(sink, "class='label'",
                            (swvi_pixel){b.left, b.top + LINE_HEIGHT - DESCENT});
        swvi_svg_name(sink, layout.names[i], MAX_COLUMNS);
        swvi_sink_text(sink, "</text>\n");
    }
    swvi_sink_text(sink, "</g>\n");
}
