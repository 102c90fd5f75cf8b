/* swivel explain: how one node's matrix comes about. */
#include <math.h>

#include <swivel/explain.h>
#include <swivel/vec3.h>

#include "cli/options/arguments.h"
#include "cli/options/node_operand.h"
#include "cli/output/heading.h"
#include "cli/output/placement.h"
#include "support/text/escape.h"

enum { MATRIX_SIZE = 16 };

typedef struct account {
    const cli_input *input;
    const swv_explanation *explanation;
    size_t step_count;
    const swv_explained_node *subject; /* the last step */
    double size;                       /* of the longest offset, to tell rounding noise by */
} account;

static void write_term(swvi_json *json, const swv_explained_term *term)
{
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "name", term->name);
    swvi_json_string(json, "symbol", term->symbol);
    swvi_json_doubles(json, "value", term->values, term->count);
    if (term->order)
        swvi_json_string(json, "order", term->order);
    swvi_json_end_object(json);
}

static void write_step(swvi_json *json, const cli_input *input, const swv_explained_node *step)
{
    swvi_json_string(json, "path", cli_input_node_path(input, step->node));
    swvi_json_string(json, "name", swv_scene_node_name(input->scene, step->node));
    swvi_json_begin_array(json, "terms");
    for (size_t i = 0; i < step->term_count; i++)
        write_term(json, step->terms[i]);
    swvi_json_end_array(json);
    swvi_json_string(json, "inherit_mode", swv_inherit_mode_name(step->inherit_mode));
    swvi_json_begin_object(json, "local");
    cli_json_vector(json, "translation", step->local.translation);
    cli_json_quat(json, "rotation", step->local.rotation);
    cli_json_vector(json, "scale", step->local.scale);
    swvi_json_end_object(json);
    cli_json_vector(json, "offset", step->offset);
    swvi_json_doubles(json, "world", step->world.m, MATRIX_SIZE);
    swvi_json_doubles(json, "geometry_world", step->geometry_world.m, MATRIX_SIZE);
}

static void print_json(const account *a, swvi_sink *out)
{
    swvi_json json = cli_input_begin_json(a->input, out);
    write_step(&json, a->input, a->subject);
    swvi_json_begin_array(&json, "ancestors");
    for (size_t i = 0; i + 1 < a->step_count; i++) {
        swvi_json_begin_object(&json, NULL);
        write_step(&json, a->input, swv_explanation_step_at(a->explanation, i));
        swvi_json_end_object(&json);
    }
    swvi_json_end_array(&json);
    swvi_json_end_object(&json);
}

/* A matrix takes a row for each of its upper three. */
static void term_rows(cli_table *table, const void *user)
{
    const swv_explained_node *step = user;
    for (size_t i = 0; i < step->term_count; i++) {
        const swv_explained_term *term = step->terms[i];
        const bool is_matrix = term->count == MATRIX_SIZE;
        const size_t rows = is_matrix ? 3 : 1, stride = is_matrix ? 4 : 1;
        for (size_t row = 0; row < rows; row++) {
            cli_table_cell(table, row == 0 ? term->symbol : "");
            cli_table_cell(table, row == 0 ? term->name : "");
            for (size_t at = row; at < term->count; at += stride)
                cli_table_number(table, term->values[at]);
            if (term->order)
                cli_table_cell(table, term->order);
            cli_table_end_row(table);
        }
    }
}

static void print_step(const account *a, const swv_explained_node *step, swvi_sink *out)
{
    static const cli_column columns[] = {{2, false}, {2, false}, CLI_VECTOR_COLUMNS, {2, true}};
    const swv_scene *scene = a->input->scene;
    swvi_sink_char(out, '\n');
    swvi_sink_escaped(out, swv_scene_node_name(scene, step->node), swvi_escape_terminal);
    swvi_sink_text(out, step->term_count > 0 ? "\n" : "\n  every term is the identity\n");
    cli_table_print(out, columns, term_rows, step);
    if (swv_scene_node_parent(scene, step->node) < 0)
        return;
    swvi_sink_text(out, "  inherits by ");
    swvi_sink_text(out, swv_inherit_mode_name(step->inherit_mode));
    swvi_sink_text(out, ": ");
    swvi_sink_text(out, swv_inherit_mode_text(step->inherit_mode));
    swvi_sink_char(out, '\n');
}

static bool has_geometric_term(const swv_explained_node *step)
{
    return step->term_count > 0 && step->terms[step->term_count - 1]->symbol[0] == 'G';
}

static void result_row(cli_table *table, const account *a, const swv_mat4_d *world,
                       swv_vec3_d offset, swv_vec3_d own_scale)
{
    cli_position_cells(table, offset, a->size);
    cli_placement_cells(table, world, own_scale, a->size);
    cli_table_end_row(table);
}

static void result_rows(cli_table *table, const void *user)
{
    static const char *const titles[] = {"node", "moves by x", "y", "z"};
    const account *a = user;
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        cli_table_cell(table, titles[i]);
    cli_placement_titles(table);
    cli_table_end_row(table);
    for (size_t i = 0; i < a->step_count; i++) {
        const swv_explained_node *step = swv_explanation_step_at(a->explanation, i);
        cli_table_cell(table, swv_scene_node_name(a->input->scene, step->node));
        result_row(table, a, &step->world, step->offset, step->local.scale);
    }
    const swv_explained_node *last = a->subject;
    if (!has_geometric_term(last))
        return;
    cli_table_cell(table, "(its geometry)");
    result_row(table, a, &last->geometry_world,
               swv_vec3_sub_d(swv_mat4_translation_d(&last->geometry_world),
                              swv_mat4_translation_d(&last->world)),
               last->local.scale);
}

static void print_text(account *a, swvi_sink *out)
{
    static const cli_column columns[] = {{0, false}, CLI_VECTOR_COLUMNS, CLI_PLACEMENT_COLUMNS};
    cli_input_print_heading(a->input, out);
    swvi_sink_text(out,
                   swv_scene_node_form(a->input->scene, a->subject->node) == SWV_NODE_FORM_CHAIN
                       ? "A node is T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1. Gt Gr Gs "
                         "place its geometry alone.\n"
                       : "A node is T R S, with R a quaternion x, y, z, w; or a matrix M.\n");
    for (size_t i = 0; i < a->step_count; i++) {
        const swv_explained_node *step = swv_explanation_step_at(a->explanation, i);
        a->size = fmax(a->size, swv_vec3_length_d(step->offset));
        print_step(a, step, out);
    }
    swvi_sink_text(out, "\nWorld space after each node. Rotations are degrees about fixed x, then "
                        "y, then z.\n");
    cli_table_print(out, columns, result_rows, a);
}

static cli_exit explain(const cli_input *input, size_t node, bool as_json, swvi_sink *out)
{
    swv_explanation *explanation = NULL;
    swv_error error = {0};
    const swv_status status = swv_scene_explain(
        &explanation, input->scene, node, input->moment.animation, input->moment.time, &error);
    if (!cli_input_succeeded(input, status, &error))
        return CLI_ERROR;
    const size_t count = swv_explanation_step_count(explanation);
    account a = {input, explanation, count, swv_explanation_step_at(explanation, count - 1), 0};
    if (as_json)
        print_json(&a, out);
    else
        print_text(&a, out);
    swv_explanation_free(explanation);
    return CLI_DONE;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    cli_input input;
    if (!cli_input_open(&input, arguments->operands[0], arguments, CLI_NEEDS_NODES_ONLY))
        return CLI_ERROR;
    size_t node = 0;
    cli_exit status = CLI_ERROR;
    if (cli_find_one_node(&node, &input, arguments->operands[1]))
        status = explain(&input, node, cli_given(arguments, &cli_option_json), out);
    cli_input_close(&input);
    return status;
}

const cli_command cli_command_explain = {
    .name = "explain",
    .operands = "FILE NODE",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "how one node's matrix comes about",
    .description =
        "Shows, for a node and each of its ancestors, the terms that are not the identity, how\n"
        "it inherits scale, and where it leaves the result. NODE is a name, a path from the top,\n"
        "or @ and the node's index.\n",
    .options = {CLI_TIME_OPTIONS, &cli_option_json, CLI_INPUT_OPTIONS},
    .examples = {{"swivel explain rig.fbx Hand", "the terms of Hand and of its ancestors"},
                 {"swivel explain rig.fbx /Stretched/Plain", "a node by its path"},
                 {"swivel explain arm.fbx Elbow --time 0.5", "half a second into the animation"}},
    .run = run,
};
