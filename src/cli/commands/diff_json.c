#include <stdio.h>

#include "cli/commands/diff.h"
#include "cli/output/json.h"

static void json_cause(swvi_json *json, const swv_difference_cause *cause)
{
    swvi_json_begin_object(json, "cause");
    swvi_json_double(json, "unit_factor", cause->unit_factor);
    swvi_json_double(json, "turn_deg", cause->turn_deg);
    swvi_json_bool(json, "mirrored", cause->mirrored);
    if (cli_cause_has_axis(cause))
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
    if (cli_difference_is_lone(d))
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
            snprintf(line, sizeof line, "%s: %s", cli_side_name(side),
                     swv_scene_warning_at(inputs[side].scene, i));
            swvi_json_string(json, NULL, line);
        }
    }
    swvi_json_end_array(json);
}

void cli_diff_print_json(swvi_sink *out, const cli_input *inputs, const swv_comparison *result)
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
