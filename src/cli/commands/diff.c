/* swivel diff: where two scenes' poses differ. */
#include <string.h>

#include "cli/commands/diff.h"
#include "cli/options/arguments.h"
#include "cli/output/json.h"
#include "cli/output/progress.h"
#include "cli/output/report.h"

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
        cli_diff_print_json(out, inputs, result);
    else
        cli_diff_print_text(out, inputs, result, cli_given(arguments, &option_tolerance));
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

    const unsigned needs = CLI_NEEDS_MESHES | CLI_NEEDS_ANIMATION | CLI_NEEDS_PHYSICS;
    cli_input inputs[2];
    if (!cli_input_open(&inputs[0], files[0], arguments, needs))
        return CLI_ERROR;
    cli_exit status = CLI_ERROR;
    if (cli_input_open(&inputs[1], files[1], arguments, needs)) {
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
        "mirror. The exit status is 0 if the scenes are equal, and 1 if they differ.\n",
    .options = {&option_tolerance, &cli_option_json, CLI_LIMIT_OPTIONS, &cli_option_max_items},
    .examples = {{"swivel diff rig.fbx rig.fbx", "a scene equals itself"},
                 {"swivel diff arm.fbx arm.fbx --tolerance 0.1", "to a tenth of A's unit"},
                 {"swivel diff rig.fbx - --json < rig.fbx", "for a script"}},
    .run = run,
};
