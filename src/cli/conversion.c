#include "cli/conversion.h"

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

static swv_status write_gltf(const swv_output *output, swv_progress progress, const void *user,
                             swv_error *error)
{
    const cli_conversion *convert = user;
    swv_convert_options options = convert->options;
    options.progress = progress;
    return swv_scene_write_gltf(output, convert->input.scene, &options, error);
}

static cli_exit convert_scene(cli_conversion *convert, swvi_sink *out)
{
    if (!cli_write_output(convert->output, out, &convert->input, write_gltf, convert))
        return CLI_ERROR;
    if (convert->as_json)
        cli_notes_print_json(&convert->notes, &convert->options, out);
    else
        cli_notes_print(&convert->notes);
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
    *convert =
        (cli_conversion){.output = cli_value(arguments, &cli_option_gltf_output),
                         .options = {.struct_size = sizeof convert->options,
                                     .apply_root = cli_given(arguments, &cli_option_apply_root),
                                     .report = {cli_notes_take, &convert->notes}},
                         .as_json = cli_given(arguments, &cli_option_json),
                         .notes = {.input = &convert->input}};
    return check_output_name(arguments->command->name, convert->output) &&
           cli_check_json_has_room(convert->as_json, convert->output) &&
           cli_positive_number(&convert->options.tolerance, arguments, &cli_option_key_tolerance) &&
           cli_requested_timing(&convert->options.timing, arguments) &&
           cli_requested_frame(&convert->options.frame, arguments) &&
           cli_input_open(&convert->input, arguments->operands[0], arguments,
                          CLI_NEEDS_ALL | CLI_KEEPS_NO_POSE);
}

cli_exit cli_conversion_end(cli_conversion *convert, bool is_ready, swvi_sink *out)
{
    const cli_exit status = is_ready ? convert_scene(convert, out) : CLI_ERROR;
    cli_notes_free(&convert->notes);
    cli_input_close(&convert->input);
    return status;
}
