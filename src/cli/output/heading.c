#include "cli/output/heading.h"

#include <stdio.h>

#include "cli/output/number.h"
#include "cli/output/report.h"
#include "support/text/escape.h"

/* The scene's warnings, then the command's own, then NULL. */
static const char *warning(const cli_input *input, size_t index)
{
    if (index == swv_scene_warning_count(input->scene) && input->moment.animated &&
        !input->moment.animation)
        return "the file has no animation, so --time gives its stored values";
    return swv_scene_warning_at(input->scene, index);
}

void cli_input_json_warnings(swvi_json *json, const cli_input *input)
{
    swvi_json_begin_array(json, "warnings");
    for (size_t i = 0; warning(input, i); i++)
        swvi_json_string(json, NULL, warning(input, i));
    swvi_json_end_array(json);
}

swvi_json cli_input_begin_json(const cli_input *input, swvi_sink *out)
{
    swvi_json json = cli_begin_json(out, swv_pose_frame(input->pose));
    cli_input_json_warnings(&json, input);
    if (input->moment.animation) {
        swvi_json_string(&json, "animation", swv_animation_name(input->moment.animation));
        swvi_json_double(&json, "time", input->moment.time);
    }
    return json;
}

void cli_input_print_warnings(const cli_input *input)
{
    for (size_t i = 0; warning(input, i); i++)
        cli_note("%s: warning: %s", input->label, warning(input, i));
}

static void print_moment(const cli_moment *moment, swvi_sink *out)
{
    char facts[160];
    snprintf(facts, sizeof facts, "\" (%s to %s s) at %s s.\n",
             cli_rounded(swv_animation_start(moment->animation)).text,
             cli_rounded(swv_animation_end(moment->animation)).text,
             cli_rounded(moment->time).text);
    swvi_sink_text(out, "Animation \"");
    swvi_sink_escaped(out, swv_animation_name(moment->animation), swvi_escape_terminal);
    swvi_sink_text(out, facts);
}

void cli_input_print_heading(const cli_input *input, swvi_sink *out)
{
    cli_input_print_warnings(input);
    const swv_frame frame = swv_pose_frame(input->pose);
    char facts[128];
    snprintf(facts, sizeof facts, ": %zu node%s; right %s, up %s, front %s; 1 unit = %s m\n",
             input->node_count, input->node_count == 1 ? "" : "s", swv_axis_name(frame.right),
             swv_axis_name(frame.up), swv_axis_name(frame.front),
             cli_rounded(frame.unit_meters).text);
    swvi_sink_escaped(out, input->label, swvi_escape_terminal);
    swvi_sink_text(out, facts);
    if (input->moment.animation)
        print_moment(&input->moment, out);
}
