/* swivel diff: where two scenes' poses differ. `inputs` are A and B. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <swivel/compare.h>

#include "cli/input.h"
#include "cli/options/arguments.h"
#include "cli/output/heading.h"
#include "cli/output/json.h"
#include "cli/output/number.h"
#include "cli/output/progress.h"
#include "cli/output/report.h"
#include "support/text/escape.h"

static const char *side_name(int side)
{
    return side == 0 ? "A" : "B";
}

static bool difference_is_lone(const swv_difference *d)
{
    return d->kind == SWV_DIFFERENCE_LONE_NODE || d->kind == SWV_DIFFERENCE_LONE_MESH ||
           d->kind == SWV_DIFFERENCE_LONE_ANIMATION || d->kind == SWV_DIFFERENCE_LONE_COLLIDER;
}

static bool cause_has_axis(const swv_difference_cause *cause)
{
    return cause->axis.x != 0 || cause->axis.y != 0 || cause->axis.z != 0;
}

enum { MOST_SHOWN = 16 };

static void put_number(swvi_sink *out, const char *before, double value, const char *after)
{
    swvi_sink_text(out, before);
    swvi_sink_text(out, cli_rounded(value).text);
    swvi_sink_text(out, after);
}

static void put_count(swvi_sink *out, size_t count, const char *one, const char *many)
{
    swvi_sink_integer(out, (int64_t)count);
    swvi_sink_text(out, count == 1 ? one : many);
}

static void put_animation(swvi_sink *out, const char *before, const swv_animation *animation)
{
    swvi_sink_text(out, before);
    swvi_sink_char(out, '"');
    swvi_sink_escaped(out, swv_animation_name(animation), swvi_escape_terminal);
    swvi_sink_char(out, '"');
}

static void put_axis(swvi_sink *out, const char *before, swv_vec3_d axis)
{
    const double parts[] = {axis.x, axis.y, axis.z};
    swvi_sink_text(out, before);
    for (swv_axis i = 0; i < 3; i++) {
        if (fabs(parts[i]) > 1 - 1e-6) {
            swvi_sink_text(out, swv_axis_name(2 * i + (parts[i] < 0)));
            return;
        }
    }
    for (size_t i = 0; i < 3; i++)
        put_number(out, i == 0 ? "(" : ", ", round(1000 * parts[i]) / 1000, i == 2 ? ")" : "");
}

static void print_cause(swvi_sink *out, const swv_difference_cause *cause)
{
    if (cause->unit_factor != 1)
        put_number(out, "  B is ", cause->unit_factor, " times A's size: a unit factor.\n");
    if (cause->turn_deg != 0) {
        put_number(out, "  B is turned ", cause->turn_deg, " degrees");
        put_axis(out, " about ", cause->axis);
        swvi_sink_text(out, ": the files may disagree on which way is up or front.\n");
    }
    if (cause->mirrored) {
        swvi_sink_text(out, "  B is a mirror image");
        if (cause_has_axis(cause))
            put_axis(out, " along ", cause->axis);
        swvi_sink_text(out, ": the files may disagree on handedness.\n");
    }
}

static void print_difference(swvi_sink *out, const cli_input *inputs, const swv_difference *d)
{
    static const char *const phrases[] = {
        [SWV_DIFFERENCE_POSITION] = ": its position differs by ",
        [SWV_DIFFERENCE_AXES] = ": its axes or scale differ by ",
        [SWV_DIFFERENCE_AIM] = ": where it points differs by ",
        [SWV_DIFFERENCE_VERTICES] = ": its vertices differ by ",
        [SWV_DIFFERENCE_WINDING] = ": its mesh is inside out",
        [SWV_DIFFERENCE_LONE_NODE] = ": only in ",
        [SWV_DIFFERENCE_LONE_MESH] = ": has a mesh only in ",
        [SWV_DIFFERENCE_LONE_ANIMATION] = ": only in ",
        [SWV_DIFFERENCE_BLEND_SHAPE] = ": one of its blend shapes differs by ",
        [SWV_DIFFERENCE_SKIN_WEIGHTS] =
            ": its skin weights differ; nudging its joints parts the vertices by ",
        [SWV_DIFFERENCE_COLLIDER] = ": its collider differs by ",
        [SWV_DIFFERENCE_BODY] = ": its body has another kind of motion, mass or centre of mass",
        [SWV_DIFFERENCE_LONE_COLLIDER] = ": has a collider only in "};
    if (d->kind == SWV_DIFFERENCE_LONE_ANIMATION)
        put_animation(out, "Animation ", d->animations[d->side]);
    else
        swvi_sink_escaped(out, cli_input_node_path(&inputs[d->side], (size_t)d->nodes[d->side]),
                          swvi_escape_terminal);
    swvi_sink_text(out, phrases[d->kind]);
    if (difference_is_lone(d)) {
        swvi_sink_text(out, side_name(d->side));
    } else if (d->animations[0]) {
        put_number(out, "", d->size, "");
        put_number(out, " at ", d->times[0], " s");
        put_animation(out, " of ", d->animations[0]);
        for (int side = 0; side < 2; side++)
            if (d->times[side] > swv_animation_end(d->animations[side]) + 1e-3)
                swvi_sink_text(out,
                               side == 0 ? ", which has ended in A" : ", which has ended in B");
    } else if (d->kind != SWV_DIFFERENCE_WINDING && d->kind != SWV_DIFFERENCE_BODY) {
        put_number(out, "", d->size, d->kind <= SWV_DIFFERENCE_VERTICES ? " at rest" : "");
    }
    if (d->follower_count > 0) {
        swvi_sink_text(out, "; ");
        put_count(out, d->follower_count, " more node follows it", " more nodes follow it");
    }
    swvi_sink_text(out, ".\n");
}

static void print_scope(swvi_sink *out, const swv_comparison *result, bool has_tolerance)
{
    swvi_sink_text(out, "Compared ");
    put_count(out, result->node_count, " node, ", " nodes, ");
    put_count(out, result->mesh_count, " mesh and ", " meshes and ");
    put_count(out, result->animation_count, " animation", " animations");
    put_number(out, ", in A's axes and unit, to within ",
               has_tolerance ? result->tolerance : SWV_DEFAULT_RELATIVE_TOLERANCE,
               has_tolerance ? ".\n" : " of each part's size.\n");
    if (result->thinned)
        swvi_sink_text(out, "The scenes are large, so not every frame or shape was compared.\n");
    if (result->unavailable_mesh_count > 0)
        put_count(out, result->unavailable_mesh_count, " mesh cannot be read, and was left out.\n",
                  " meshes cannot be read, and were left out.\n");
}

static void print_text(swvi_sink *out, const cli_input *inputs, const swv_comparison *result,
                       bool has_tolerance)
{
    for (int side = 0; side < 2; side++) {
        swvi_sink_text(out, side == 0 ? "A is " : "B is ");
        cli_input_print_heading(&inputs[side], out);
    }
    print_scope(out, result, has_tolerance);
    swvi_sink_text(out, result->difference_count == 0 ? "\nThe scenes are equal.\n" : "\n");
    for (size_t i = 0; i < result->difference_count && i < MOST_SHOWN; i++) {
        print_difference(out, inputs, result->differences[i]);
        /* A cause speaks of B's size and bearing, which are A's where no point has moved. */
        if (!result->only_axes_differ)
            print_cause(out, &result->differences[i]->cause);
    }
    if (result->difference_count > MOST_SHOWN)
        put_count(out, result->difference_count - MOST_SHOWN, " more difference is in --json.\n",
                  " more differences are in --json.\n");
    if (result->only_axes_differ)
        swvi_sink_text(out, "\nOnly the axes and scale of nodes differ, as after convert "
                            "--apply-root.\nAll positions and vertices are the same.\n");
}

static void json_cause(swvi_json *json, const swv_difference_cause *cause)
{
    swvi_json_begin_object(json, "cause");
    swvi_json_double(json, "unit_factor", cause->unit_factor);
    swvi_json_double(json, "turn_deg", cause->turn_deg);
    swvi_json_bool(json, "mirrored", cause->mirrored);
    if (cause_has_axis(cause))
        cli_json_vector(json, "axis", cause->axis);
    swvi_json_end_object(json);
}

static void json_difference(swvi_json *json, const cli_input *inputs, const swv_difference *d)
{
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "kind", swv_difference_kind_name(d->kind));
    if (d->nodes[d->side] >= 0)
        swvi_json_string(json, "path",
                         cli_input_node_path(&inputs[d->side], (size_t)d->nodes[d->side]));
    if (difference_is_lone(d))
        swvi_json_string(json, "only_in", d->side == 0 ? "a" : "b");
    if (d->animations[d->side])
        swvi_json_string(json, "animation", swv_animation_name(d->animations[d->side]));
    if (d->animations[0] && d->animations[1])
        swvi_json_double(json, "time", d->times[0]);
    swvi_json_double(json, "size", d->size);
    swvi_json_integer(json, "followers", (int64_t)d->follower_count);
    json_cause(json, &d->cause);
    swvi_json_end_object(json);
}

static void json_warnings(swvi_json *json, const cli_input *inputs)
{
    swvi_json_begin_array(json, "warnings");
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < swv_scene_warning_count(inputs[side].scene); i++) {
            char line[SWV_ERROR_MESSAGE_SIZE + 4];
            snprintf(line, sizeof line, "%s: %s", side_name(side),
                     swv_scene_warning_at(inputs[side].scene, i));
            swvi_json_string(json, NULL, line);
        }
    }
    swvi_json_end_array(json);
}

static void print_json(swvi_sink *out, const cli_input *inputs, const swv_comparison *result)
{
    swvi_json json = cli_begin_json(out, swv_scene_frame(inputs[0].scene));
    json_warnings(&json, inputs);
    swvi_json_bool(&json, "equal", result->difference_count == 0);
    swvi_json_bool(&json, "only_axes_differ", result->only_axes_differ);
    swvi_json_double(&json, "scene_size", result->scene_size);
    swvi_json_double(&json, "tolerance", result->tolerance);
    swvi_json_begin_object(&json, "compared");
    swvi_json_integer(&json, "nodes", (int64_t)result->node_count);
    swvi_json_integer(&json, "meshes", (int64_t)result->mesh_count);
    swvi_json_integer(&json, "animations", (int64_t)result->animation_count);
    swvi_json_integer(&json, "times", (int64_t)result->time_count);
    swvi_json_integer(&json, "unavailable_meshes", (int64_t)result->unavailable_mesh_count);
    swvi_json_bool(&json, "thinned", result->thinned);
    swvi_json_end_object(&json);
    swvi_json_begin_array(&json, "differences");
    for (size_t i = 0; i < result->difference_count; i++)
        json_difference(&json, inputs, result->differences[i]);
    swvi_json_end_array(&json);
    swvi_json_end_object(&json);
}

static const cli_option option_tolerance = {
    .name = "--tolerance",
    .value_name = "X",
    .help = "the distance that counts, in A's unit (default: 1e-4 of each part's size)"};

static bool afford_differences(const cli_input *inputs, const swv_comparison *result)
{
    uint64_t spent = 0;
    for (size_t i = 0; i < result->difference_count; i++) {
        const swv_difference *d = result->differences[i];
        const cli_input *input = &inputs[d->side];
        size_t size = d->nodes[d->side] >= 0 ? input->path_sizes[d->nodes[d->side]] : 0;
        if (d->animations[d->side])
            size += strlen(swv_animation_name(d->animations[d->side]));
        if (!cli_input_afford_text(input, &spent, size))
            return false;
    }
    return true;
}

static cli_exit print(const cli_arguments *arguments, swvi_sink *out, const cli_input *inputs,
                      const swv_comparison *result)
{
    if (!afford_differences(inputs, result))
        return CLI_ERROR;
    if (cli_given(arguments, &cli_option_json))
        print_json(out, inputs, result);
    else
        print_text(out, inputs, result, cli_given(arguments, &option_tolerance));
    return result->difference_count == 0 ? CLI_DONE : CLI_FOUND;
}

static cli_exit compare(const cli_arguments *arguments, swvi_sink *out, const cli_input *inputs,
                        double tolerance)
{
    cli_progress progress;
    const swv_compare_options options = {.struct_size = sizeof options,
                                         .tolerance = tolerance,
                                         .progress = cli_progress_begin(&progress, "comparing")};
    swv_comparison *result = NULL;
    swv_error error = {0};
    const swv_status status =
        swv_scene_compare(&result, inputs[0].scene, inputs[1].scene, &options, &error);
    cli_progress_end(&progress);
    if (status != SWV_OK)
        return cli_fail("%s against %s: %s%s", inputs[0].label, inputs[1].label,
                        *error.message ? error.message : swv_status_text(status),
                        cli_limit_advice(&error));
    const cli_exit verdict = print(arguments, out, inputs, result);
    swv_comparison_free(result);
    return verdict;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    char *const *files = arguments->operands;
    double tolerance = 0;
    if (!cli_positive_number(&tolerance, arguments, &option_tolerance))
        return CLI_ERROR;
    if (strcmp(files[0], "-") == 0 && strcmp(files[1], "-") == 0)
        return cli_fail("only one of the two files can be standard input");

    cli_input inputs[2];
    if (!cli_input_open(&inputs[0], files[0], arguments, CLI_NEEDS_ALL))
        return CLI_ERROR;
    cli_exit status = CLI_ERROR;
    if (cli_input_open_other(&inputs[1], files[1], arguments, CLI_NEEDS_ALL, (swv_frame){0})) {
        status = compare(arguments, out, inputs, tolerance);
        cli_input_close(&inputs[1]);
    }
    cli_input_close(&inputs[0]);
    return status;
}

const cli_command cli_command_diff = {
    .name = "diff",
    .operands = "A B",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "where two scenes' poses differ",
    .description =
        "Compares two FBX or glTF files in A's axes and unit: world poses by node path, posed\n"
        "vertices in any order, blend shapes, skin weights and colliders, at rest and at every "
        "frame.\n"
        "Names the highest node that differs, and recognises a unit factor, a 90 degree turn and "
        "a\n"
        "mirror. The exit status is 0 if the scenes are equal, and 1 if they differ.\n"
        "--from is about A.\n",
    .options = {&option_tolerance, &cli_option_json, CLI_INPUT_OPTIONS, &cli_option_max_items},
    .examples = {{"swivel diff rig.fbx rig.fbx", "a scene equals itself"},
                 {"swivel diff arm.fbx arm.fbx --tolerance 0.1", "to a tenth of A's unit"},
                 {"swivel diff rig.fbx - --json < rig.fbx", "for a script"}},
    .run = run,
};
