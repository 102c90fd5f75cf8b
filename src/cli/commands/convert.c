/* swivel convert: the same scene as glTF 2.0, with plain TRS, in another frame. */
#include "cli/conversion.h"

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    cli_conversion convert;
    return cli_conversion_begin(&convert, arguments) ? cli_conversion_end(&convert, true, out)
                                                     : CLI_ERROR;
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
        "- is standard input. If it states the wrong axes or unit, give the true ones with "
        "--from.\n",
    .options = {&cli_option_gltf_output, CLI_CONVERSION_OPTIONS},
    .examples = {{"swivel convert arm.fbx -o arm.glb", "y up, in metres, with plain keys"},
                 {"swivel convert arm.fbx --apply-root -o arm.glb",
                  "without the exporter's turn and scale"},
                 {"swivel convert arm.fbx --range 0:0.5 --fps 60 -o start.glb",
                  "half a second, resampled"},
                 {"swivel convert arm.fbx --from mm -o small.glb",
                  "for a file that is really in millimetres"},
                 {"swivel convert arm.glb --to blender -o z.gltf", "z up, with materials kept"}},
    .run = run,
};
