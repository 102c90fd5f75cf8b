/* swivel convert: the same scene as glTF 2.0, with plain TRS, in another frame. */
#include <swivel/convert.h>

#include "cli/options/arguments.h"
#include "cli/output/convert_notes.h"
#include "cli/output/file.h"
#include "cli/output/json.h"
#include "cli/output/report.h"

static const cli_option option_output = {.name = "--output",
                                         .alias = "-o",
                                         .value_name = "OUT",
                                         .help = "write this .glb or .gltf; - is standard output"};
static const cli_option option_tolerance = {
    .name = "--tolerance",
    .value_name = "X",
    .help = "how far points may stray, in FILE's unit (default: 1e-4 of each part's size)"};
static const cli_option option_apply_root = {
    .name = "--apply-root", .help = "fold in the turn and scale of the top-level nodes"};

typedef struct conversion {
    cli_input input;
    const char *output;
    swv_convert_options options;
    bool as_json;
    cli_notes notes;
} conversion;

static swv_status write_gltf(const swv_output *output, swv_progress progress, const void *user,
                             swv_error *error)
{
    const conversion *convert = user;
    swv_convert_options options = convert->options;
    options.progress = progress;
    return swv_scene_write_gltf(output, convert->input.scene, &options, error);
}

static cli_exit convert_scene(conversion *convert, swvi_sink *out)
{
    convert->notes.input = &convert->input;
    convert->options.report = (swv_convert_report){cli_notes_take, &convert->notes};
    if (!cli_write_output(convert->output, out, &convert->input, write_gltf, convert))
        return CLI_ERROR;
    if (convert->as_json)
        cli_notes_print_json(&convert->notes, &convert->options, out);
    else
        cli_notes_print(&convert->notes);
    return CLI_DONE;
}

static bool check_output_name(const char *path)
{
    if (!path)
        cli_fail("convert needs a file to write; give -o OUT.glb or -o OUT.gltf");
    else if (*path == '\0')
        cli_fail("-o: the file name is empty; give a path, or - for standard output");
    else if (cli_gltf_format(path) == 0 && !cli_lacks_extension(path))
        cli_fail("%s: convert writes glTF 2.0; give a name that ends in .glb or .gltf", path);
    else
        return true;
    return false;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    conversion convert = {.output = cli_value(arguments, &option_output),
                          .options = {.struct_size = sizeof convert.options,
                                      .apply_root = cli_given(arguments, &option_apply_root)},
                          .as_json = cli_given(arguments, &cli_option_json)};
    if (!check_output_name(convert.output) ||
        !cli_check_json_has_room(convert.as_json, convert.output) ||
        !cli_positive_number(&convert.options.tolerance, arguments, &option_tolerance) ||
        !cli_requested_timing(&convert.options.timing, arguments) ||
        !cli_requested_frame(&convert.options.frame, arguments) ||
        !cli_input_open(&convert.input, arguments->operands[0], arguments, CLI_NEEDS_SOURCE))
        return CLI_ERROR;
    const cli_exit status = convert_scene(&convert, out);
    cli_notes_free(&convert.notes);
    cli_input_close(&convert.input);
    return status;
}

const cli_command cli_command_convert = {
    .name = "convert",
    .operands = "FILE -o OUT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "the same scene as glTF 2.0, plain TRS, in another frame",
    .description =
        "Writes the scene as glTF 2.0, by default in glTF's own frame: y up, in metres. The\n"
        "change goes into vertices, nodes and keys, with no corrective root and no pivot helpers.\n"
        "What is left out, added or inexact is listed on standard error. FILE is FBX or glTF;\n"
        "- is standard input. glTF records no frame, so --unit resizes a model and --axes turns "
        "it.\n",
    .options = {&option_output, CLI_FRAME_OPTIONS, &option_apply_root, &cli_option_fps,
                &cli_option_range, &option_tolerance, &cli_option_json, CLI_LIMIT_OPTIONS,
                &cli_option_max_items, &cli_option_max_samples},
    .examples = {{"swivel convert arm.fbx -o arm.glb", "y up, in metres, with plain keys"},
                 {"swivel convert arm.fbx --apply-root -o arm.glb",
                  "without the exporter's turn and scale"},
                 {"swivel convert arm.fbx --range 0:0.5 --fps 60 -o start.glb",
                  "half a second, resampled"},
                 {"swivel convert arm.fbx --unit 100 -o small.glb",
                  "for a model 100 times too large"},
                 {"swivel convert arm.glb --to blender -o z.gltf", "z up, with materials kept"}},
    .run = run,
};
