#include "cli/input.h"

#include <stdlib.h>
#include <string.h>

#include <swivel/io.h>

#include "cli/progress.h"
#include "cli/report.h"
#include "text/escape.h"
#include "text/number.h"

/* Each key of the top object, and each item of its lists, gets a line. */
enum { JSON_LINE_DEPTH = 2 };

const cli_option cli_option_json = {
    .name = "--json", .help = "print one JSON object, with numbers that read back exactly"};

static bool out_of_memory(const cli_input *input)
{
    cli_fail("%s: %s", input->label, swv_status_text(SWV_ERR_MEMORY));
    return false;
}

bool cli_input_succeeded(const cli_input *input, swv_status status, const swv_error *error)
{
    if (status != SWV_OK)
        cli_fail("%s: %s%s", input->label,
                 *error->message ? error->message : swv_status_text(status),
                 cli_limit_advice(error));
    return status == SWV_OK;
}

void *cli_input_per_node(const cli_input *input, size_t item_size)
{
    void *items = calloc(input->node_count > 0 ? input->node_count : 1, item_size);
    if (!items)
        out_of_memory(input);
    return items;
}

/* Done before any output, so that none is left half written for want of memory. */
static bool reserve_longest_path(cli_input *input)
{
    size_t *lengths = cli_input_per_node(input, sizeof *lengths), longest = 0;
    if (!lengths)
        return false;
    for (size_t node = 0; node < input->node_count; node++) {
        const int32_t parent = swv_scene_node_parent(input->scene, node);
        lengths[node] = (parent < 0 ? 0 : lengths[parent]) + 1 +
                        strlen(swv_scene_node_name(input->scene, node));
        if (lengths[node] > longest)
            longest = lengths[node];
    }
    free(lengths);
    input->path_capacity = longest + 1;
    input->path = malloc(input->path_capacity);
    return input->path || out_of_memory(input);
}

static bool load(cli_input *input, const char *file, const cli_arguments *arguments, unsigned needs)
{
    swv_load_options options = {.struct_size = sizeof options};
    if (!cli_requested_limits(&options, arguments))
        return false;
    if (!(needs & CLI_NEEDS_MESHES))
        options.flags |= SWV_LOAD_SKIP_MESHES;
    if (!(needs & CLI_NEEDS_ANIMATION) && !input->moment.animated)
        options.flags |= SWV_LOAD_SKIP_ANIMATION;
    if (!(needs & CLI_NEEDS_PHYSICS))
        options.flags |= SWV_LOAD_SKIP_PHYSICS;
    if (needs & CLI_NEEDS_SOURCE)
        options.flags = SWV_LOAD_KEEP_SOURCE;

    if (*file == '\0') {
        cli_fail("the file name is empty; give a path, or - for standard input");
        return false;
    }
    const bool is_stdin = strcmp(file, "-") == 0;
    input->label = is_stdin ? "standard input" : file;
    cli_progress progress;
    options.progress = cli_progress_begin(&progress, "reading");
    swv_error error = {0};
    const swv_status status = is_stdin
                                  ? swv_scene_load_stream(&input->scene, stdin, &options, &error)
                                  : swv_scene_load_file(&input->scene, file, &options, &error);
    cli_progress_end(&progress);
    if (status == SWV_OK)
        input->node_count = swv_scene_node_count(input->scene);
    return cli_input_succeeded(input, status, &error);
}

static bool evaluate(cli_input *input, swv_frame frame)
{
    const swv_pose_options options = {.struct_size = sizeof options,
                                      .frame = frame,
                                      .animation = input->moment.animation,
                                      .time = input->moment.time};
    swv_error error = {0};
    swv_status status = swv_pose_create(&input->pose, input->scene);
    if (status == SWV_OK)
        status = swv_pose_evaluate_with(input->pose, &options, &error);
    return cli_input_succeeded(input, status, &error);
}

bool cli_input_open(cli_input *input, const char *file, const cli_arguments *arguments,
                    unsigned needs)
{
    swv_frame frame;
    *input = (cli_input){0};
    if (cli_requested_frame(&frame, arguments) && cli_requested_moment(&input->moment, arguments) &&
        load(input, file, arguments, needs) &&
        cli_resolve_moment(&input->moment, input->scene, input->label) && evaluate(input, frame) &&
        reserve_longest_path(input))
        return true;
    cli_input_close(input);
    return false;
}

void cli_input_close(cli_input *input)
{
    free(input->path);
    swv_pose_free(input->pose);
    swv_scene_free(input->scene);
}

const char *cli_input_node_path(const cli_input *input, size_t node)
{
    swv_scene_node_path(input->path, input->path_capacity, input->scene, node);
    return input->path;
}

void cli_json_frame(swvi_json *json, swv_frame frame)
{
    swvi_json_begin_object(json, "axes");
    swvi_json_string(json, "right", swv_axis_name(frame.right));
    swvi_json_string(json, "up", swv_axis_name(frame.up));
    swvi_json_string(json, "front", swv_axis_name(frame.front));
    swvi_json_end_object(json);
    swvi_json_double(json, "unit_meters", frame.unit_meters);
}

swvi_json cli_begin_json(swvi_sink *out, swv_frame frame)
{
    swvi_json json = swvi_json_start(out, JSON_LINE_DEPTH);
    swvi_json_begin_object(&json, NULL);
    cli_json_frame(&json, frame);
    return json;
}

void cli_json_vector(swvi_json *json, const char *key, swv_vec3_d v)
{
    swvi_json_doubles(json, key, (const double[]){v.x, v.y, v.z}, 3);
}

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
    char time[SWVI_NUMBER_SIZE], start[SWVI_NUMBER_SIZE], end[SWVI_NUMBER_SIZE], facts[160];
    swvi_format_rounded(time, moment->time, 6);
    swvi_format_rounded(start, swv_animation_start(moment->animation), 6);
    swvi_format_rounded(end, swv_animation_end(moment->animation), 6);
    snprintf(facts, sizeof facts, "\" (%s to %s s) at %s s.\n", start, end, time);
    swvi_sink_text(out, "Animation \"");
    swvi_sink_escaped(out, swv_animation_name(moment->animation), swvi_escape_terminal);
    swvi_sink_text(out, facts);
}

void cli_input_print_heading(const cli_input *input, swvi_sink *out)
{
    cli_input_print_warnings(input);
    const swv_frame frame = swv_pose_frame(input->pose);
    char unit[SWVI_NUMBER_SIZE], facts[128];
    swvi_format_rounded(unit, frame.unit_meters, 6);
    snprintf(facts, sizeof facts, ": %zu node%s; right %s, up %s, front %s; 1 unit = %s m\n",
             input->node_count, input->node_count == 1 ? "" : "s", swv_axis_name(frame.right),
             swv_axis_name(frame.up), swv_axis_name(frame.front), unit);
    swvi_sink_escaped(out, input->label, swvi_escape_terminal);
    swvi_sink_text(out, facts);
    if (input->moment.animation)
        print_moment(&input->moment, out);
}
