#include "cli/conversion.h"

#include <stdio.h>

#include "cli/output/file.h"
#include "cli/output/report.h"

const cli_option cli_option_gltf_output = {.name = "--output",
                                           .alias = "-o",
                                           .value_name = "OUT",
                                           .help =
                                               "write this .glb or .gltf; - is standard output"};
const cli_option cli_option_key_tolerance = {
    .name = "--tolerance",
    .value_name = "X",
    .help = "how far points may stray, in FILE's unit (default: 1e-4 of each part's size)"};
const cli_option cli_option_apply_root = {
    .name = "--apply-root", .help = "fold in the turn and scale of the top-level nodes"};

const cli_option cli_option_max_weights = {
    .name = "--max-weights",
    .value_name = "N",
    .help = "keep the N heaviest skin weights of each point; most engines read 4"};

static swv_status write_gltf(const swv_output *output, swv_progress progress, const void *user,
                             swv_error *error)
{
    const cli_conversion *convert = user;
    swv_convert_options options = convert->options;
    options.progress = progress;
    return swv_scene_write_gltf(output, convert->input.scene, &options, error);
}

static bool discard(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
    return true;
}

static void keep_first_loss(void *user, const swv_convert_note *note)
{
    swv_error *loss = user;
    if (note->kind != SWV_CONVERT_CHANGED && *loss->message == '\0')
        (void)snprintf(loss->message, sizeof loss->message, "%s", note->message);
}

/* A trial tells what would be lost. */
static bool may_replace_input(const cli_conversion *convert)
{
    swv_convert_options options = convert->options;
    swv_error loss = {0}, error = {0};
    if (swv_scene_format_version(convert->input.scene) != 2)
        return cli_refuse_input(convert->output, "glTF 2.0 cannot hold all that it may have");
    if (options.timing.range == SWV_RANGE_GIVEN && !convert->is_edit)
        return cli_refuse_input(convert->output, "--range cuts its animations");
    options.report = (swv_convert_report){keep_first_loss, &loss};
    const swv_status status = swv_scene_write_gltf(&(swv_output){.write = discard},
                                                   convert->input.scene, &options, &error);
    return cli_input_succeeded(&convert->input, status, &error) &&
           (*loss.message == '\0' || cli_refuse_input(convert->output, loss.message));
}

static cli_exit convert_scene(cli_conversion *convert, swvi_sink *out, swvi_json *json)
{
    if ((cli_is_input(convert->output, convert->input.file) && !may_replace_input(convert)) ||
        !cli_write_output(convert->output, out, &convert->input, write_gltf, convert))
        return CLI_ERROR;
    if (!convert->as_json) {
        cli_notes_print(&convert->notes);
    } else if (json) {
        cli_notes_write_json(json, &convert->notes, &convert->options.timing);
    } else {
        swvi_json own = cli_begin_json(out, swv_frame_or(convert->options.frame, cli_gltf_frame));
        cli_notes_write_json(&own, &convert->notes, &convert->options.timing);
        swvi_json_end_object(&own);
    }
    return CLI_DONE;
}

static bool check_output_name(const char *command, const char *path)
{
    if (!path)
        cli_fail("%s needs a file to write; give -o OUT.glb or -o OUT.gltf", command);
    else if (*path == '\0')
        cli_fail("-o: the file name is empty; give a path, or - for standard output");
    else if (cli_gltf_format(path) == 0 && !cli_lacks_extension(path))
        cli_fail("%s: %s writes glTF 2.0; give a name that ends in .glb or .gltf", path, command);
    else
        return true;
    return false;
}

bool cli_conversion_begin(cli_conversion *convert, const cli_arguments *arguments)
{
    uint64_t max_weights = 0;
    *convert =
        (cli_conversion){.options = {.struct_size = sizeof convert->options,
                                     .apply_root = cli_given(arguments, &cli_option_apply_root),
                                     .report = {cli_notes_take, &convert->notes}},
                         .as_json = cli_given(arguments, &cli_option_json)};
    const bool are_good =
        cli_positive_number(&convert->options.tolerance, arguments, &cli_option_key_tolerance) &&
        cli_count(&max_weights, arguments, &cli_option_max_weights) &&
        cli_requested_timing(&convert->options.timing, arguments) &&
        cli_requested_frame(&convert->options.frame, arguments);
    convert->options.max_weights = (size_t)(max_weights < UINT32_MAX ? max_weights : UINT32_MAX);
    return are_good;
}

bool cli_conversion_open(cli_conversion *convert, const cli_arguments *arguments, const char *file,
                         const char *output)
{
    convert->output = output;
    convert->notes = (cli_notes){.input = &convert->input};
    return check_output_name(arguments->command->name, output) &&
           cli_check_json_has_room(convert->as_json, output) &&
           cli_input_open(&convert->input, file, arguments, CLI_NEEDS_ALL | CLI_KEEPS_NO_POSE);
}

cli_exit cli_conversion_end(cli_conversion *convert, bool is_ready, swvi_sink *out, swvi_json *json)
{
    const cli_exit status = is_ready ? convert_scene(convert, out, json) : CLI_ERROR;
    cli_notes_free(&convert->notes);
    cli_input_close(&convert->input);
    return status;
}
