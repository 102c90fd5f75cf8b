/* swivel world: the world transform of every node. */
#include <math.h>
#include <stdlib.h>

#include "cli/options/arguments.h"
#include "cli/options/selection.h"
#include "cli/output/heading.h"
#include "cli/output/placement.h"
#include "cli/output/tree.h"
#include "math/in_double.h"
#include "support/text/escape.h"

typedef struct listing {
    const cli_input *input;
    const int32_t *index; /* of each node among those listed, or -1 */
    bool by_path;         /* a selection lacks the ancestors that a tree would hang from */
    const cli_tree_row *rows;
    double scene_size;
} listing;

static void write_node(swvi_json *json, const listing *list, size_t node)
{
    const cli_input *input = list->input;
    const int32_t parent = swv_scene_node_parent(input->scene, node);
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "path", cli_input_node_path(input, node));
    swvi_json_string(json, "name", swv_scene_node_name(input->scene, node));
    swvi_json_integer(json, "parent", parent < 0 ? -1 : list->index[parent]);
    swvi_json_doubles(json, "world", swv_pose_world(input->pose)[node].m, 16);
    swvi_json_doubles(json, "geometry_world", swv_pose_geometry_world(input->pose)[node].m, 16);
    swvi_json_bool(json, "visible", swv_pose_visible(input->pose)[node]);
    const int32_t target = swv_scene_node_target(input->scene, node);
    if (target >= 0)
        swvi_json_string(json, "target", cli_input_node_path(input, (size_t)target));
    swvi_json_end_object(json);
}

static cli_exit print_json(const listing *list, swvi_sink *out)
{
    swvi_json json = cli_input_begin_json(list->input, out);
    swvi_json_begin_array(&json, "nodes");
    for (size_t node = 0; node < list->input->node_count && !out->failed; node++)
        if (list->index[node] >= 0)
            write_node(&json, list, node);
    swvi_json_end_array(&json);
    swvi_json_end_object(&json);
    return CLI_DONE;
}

static double largest_coordinate(const cli_input *input)
{
    const swv_mat4_d *world = swv_pose_world(input->pose);
    double largest = 0;
    for (size_t node = 0; node < input->node_count; node++)
        largest = fmax(largest, vec3_largest_magnitude(swv_mat4_translation_d(&world[node])));
    return largest;
}

static void table_rows(cli_table *table, const void *user)
{
    const listing *list = user;
    const cli_input *input = list->input;
    cli_table_cell(table, "node");
    cli_placement_titles(table);
    cli_table_end_row(table);
    for (size_t i = 0; i < input->node_count; i++) {
        const size_t node = list->rows[i].node;
        if (list->index[node] < 0)
            continue;
        if (list->by_path)
            cli_table_cell(table, cli_input_node_path(input, node));
        else
            cli_tree_cell(table, input, list->rows[i]);
        cli_placement_cells(table, &swv_pose_world(input->pose)[node],
                            swv_pose_local(input->pose)[node].scale, list->scene_size);
        cli_table_end_row(table);
    }
}

static void print_targets(const listing *list, swvi_sink *out)
{
    const swv_scene *scene = list->input->scene;
    const char *gap = "\n";
    for (size_t node = 0; node < list->input->node_count; node++) {
        const int32_t target = swv_scene_node_target(scene, node);
        if (target < 0 || list->index[node] < 0)
            continue;
        swvi_sink_text(out, gap);
        swvi_sink_escaped(out, swv_scene_node_name(scene, node), swvi_escape_terminal);
        swvi_sink_text(out, " looks at ");
        swvi_sink_escaped(out, swv_scene_node_name(scene, (size_t)target), swvi_escape_terminal);
        swvi_sink_text(out, ", whatever its own rotation.\n");
        gap = "";
    }
}

static bool afford_targets(const listing *list)
{
    uint64_t spent = 0;
    for (size_t node = 0; node < list->input->node_count; node++) {
        const int32_t target = swv_scene_node_target(list->input->scene, node);
        if (target >= 0 &&
            !cli_input_afford_text(list->input, &spent, list->input->path_sizes[target]))
            return false;
    }
    return true;
}

static cli_exit print_table(listing *list, swvi_sink *out)
{
    static const cli_column columns[] = {{0, false}, CLI_PLACEMENT_COLUMNS};
    cli_tree_row *rows = cli_tree_rows(list->input);
    if (!rows)
        return CLI_ERROR;
    list->rows = rows;
    list->scene_size = largest_coordinate(list->input);
    cli_input_print_heading(list->input, out);
    if (list->input->node_count > 0) {
        swvi_sink_text(out,
                       "World space. Rotations are degrees about fixed x, then y, then z.\n\n");
        cli_table_print(out, columns, table_rows, list);
        print_targets(list, out);
    }
    free(rows);
    return CLI_DONE;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    cli_input input;
    if (!cli_input_open(&input, arguments->operands[0], arguments, CLI_NEEDS_NODES_ONLY))
        return CLI_ERROR;

    const char *glob = cli_value(arguments, &cli_option_node);
    int32_t *index = cli_select_nodes(&input, glob);
    cli_exit status = CLI_ERROR;
    const bool as_json = cli_given(arguments, &cli_option_json), has_paths = as_json || glob;
    if (index && (!has_paths || cli_afford_paths(&input, index))) {
        listing list = {.input = &input, .index = index, .by_path = glob != NULL};
        if (afford_targets(&list))
            status = as_json ? print_json(&list, out) : print_table(&list, out);
    }
    free(index);
    cli_input_close(&input);
    return status;
}

const cli_command cli_command_world = {
    .name = "world",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "the world transform of every node",
    .description =
        "Prints the world position, rotation and scale of every node of an FBX or glTF file, in\n"
        "the file's own axes and unit, or in those asked for. A node is marked \"mirror\" if it\n"
        "is turned inside out, and \"shear\" if those three cannot hold its matrix. A FILE of -\n"
        "is standard input.\n",
    .options = {CLI_TIME_OPTIONS, CLI_FRAME_OPTIONS, &cli_option_node, &cli_option_json,
                CLI_INPUT_OPTIONS},
    .examples = {{"swivel world rig.fbx", "every node, as a tree"},
                 {"swivel world rig.fbx --node 'Hand*'", "nodes whose name starts with Hand"},
                 {"swivel world rig.fbx --node '*/Elbow/*'", "everything below Elbow"},
                 {"swivel world arm.fbx --time 0.5", "half a second into the first animation"},
                 {"swivel world rig.fbx --to unity", "in Unity's axes, and in metres"},
                 {"swivel world rig.fbx --axes +x,+z,-y", "with z up, in the file's unit"},
                 {"swivel world - --json < rig.fbx", "full matrices, from standard input"}},
    .run = run,
};
