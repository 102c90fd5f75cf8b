/* swivel draw: a picture of the scene. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <swivel/draw.h>

#include "cli/options/arguments.h"
#include "cli/options/selection.h"
#include "cli/output/file.h"
#include "cli/output/heading.h"
#include "cli/output/number.h"
#include "cli/output/report.h"
#include "support/system/files.h"

static const cli_option option_output = {.name = "--output",
                                         .alias = "-o",
                                         .value_name = "OUT.svg",
                                         .help = "the picture to write; - is standard output"};
static const cli_option option_max_edges = {.name = "--max-edges",
                                            .value_name = "N",
                                            .help =
                                                "thin meshes, and colliders, to N edges (12000)"};
static const cli_option option_max_nodes = {
    .name = "--max-nodes", .value_name = "N", .help = "draw at most N nodes (500)"};

typedef struct drawing {
    cli_input input;
    swv_draw_options options;
    size_t *part; /* what options.nodes points to */
} drawing;

static void make_title(char *out, size_t capacity, const cli_input *input)
{
    const char *name = swvi_file_name(input->label);
    if (input->moment.animation)
        snprintf(out, capacity, "%s at %s s", name, cli_rounded(input->moment.time).text);
    else
        snprintf(out, capacity, "%s", name);
}

static swv_status write_svg(const swv_output *output, swv_progress progress, const void *user,
                            swv_error *error)
{
    const drawing *draw = user;
    char title[512];
    make_title(title, sizeof title, &draw->input);
    swv_draw_options options = draw->options;
    options.title = title;
    options.progress = progress;
    return swv_scene_write_svg(output, draw->input.scene, draw->input.pose, &options, error);
}

static bool check_output(const char *path, const char *file)
{
    if (!path || *path == '\0')
        cli_fail("draw needs -o OUT.svg, or -o - for standard output");
    else if (!cli_has_extension(path, ".svg") && !cli_lacks_extension(path))
        cli_fail("%s: draw writes SVG; give a name that ends in .svg", path);
    else if (cli_is_input(path, file))
        cli_refuse_input(path, "draw writes a picture");
    else
        return true;
    return false;
}

static bool select_part(drawing *draw, const char *glob)
{
    if (!glob)
        return true;
    int32_t *index = cli_select_nodes(&draw->input, glob);
    draw->part = index ? cli_input_per_node(&draw->input, sizeof *draw->part) : NULL;
    draw->options.nodes = draw->part;
    for (size_t node = 0; draw->part && node < draw->input.node_count; node++)
        if (index[node] >= 0)
            draw->part[draw->options.node_count++] = node;
    free(index);
    return draw->part != NULL;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    const char *path = cli_value(arguments, &option_output);
    drawing draw = {.options.struct_size = sizeof draw.options};
    if (!check_output(path, arguments->operands[0]) ||
        !cli_count(&draw.options.max_edges, arguments, &option_max_edges) ||
        !cli_count(&draw.options.max_nodes, arguments, &option_max_nodes) ||
        !cli_input_open(&draw.input, arguments->operands[0], arguments,
                        CLI_NEEDS_MESHES | CLI_NEEDS_PHYSICS))
        return CLI_ERROR;
    const bool written = select_part(&draw, cli_value(arguments, &cli_option_node)) &&
                         cli_write_output(path, out, &draw.input, write_svg, &draw);
    if (written)
        cli_input_print_warnings(&draw.input);
    free(draw.part);
    cli_input_close(&draw.input);
    return written ? CLI_DONE : CLI_ERROR;
}

const cli_command cli_command_draw = {
    .name = "draw",
    .operands = "FILE -o OUT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "a picture of the nodes, pivots, meshes and colliders",
    .description =
        "Writes an SVG with front, side, top and perspective views of the node axes, parent "
        "links,\n"
        "pivots, mesh edges and colliders, with a scale bar. Large scenes are thinned. Viewport\n"
        "cameras are left out, as are far empties, cameras and lights. --node draws a part: the\n"
        "nodes that match and all below them. FILE is FBX or glTF; - is standard input.\n",
    .options = {&option_output, &cli_option_node, CLI_TIME_OPTIONS, CLI_FRAME_OPTIONS,
                &option_max_edges, &option_max_nodes, CLI_INPUT_OPTIONS, &cli_option_max_items},
    .examples = {{"swivel draw rig.fbx -o rig.svg", "the stored pose"},
                 {"swivel draw rig.fbx --node Elbow -o part.svg", "Elbow and everything below it"},
                 {"swivel draw arm.fbx --time 0.5 -o arm.svg", "half a second into the animation"}},
    .run = run,
};
