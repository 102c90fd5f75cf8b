/* What `convert` and `edit` share: their options, and writing the input's scene as glTF. */
#ifndef SWIVEL_CLI_CONVERSION_H
#define SWIVEL_CLI_CONVERSION_H

#include "cli/options/arguments.h"
#include "cli/output/convert_notes.h"
#include "cli/output/json.h"

extern const cli_option cli_option_gltf_output, cli_option_key_tolerance, cli_option_apply_root,
    cli_option_max_weights;

#define CLI_CONVERSION_OPTIONS                                                                     \
    CLI_FRAME_OPTIONS, &cli_option_apply_root, &cli_option_fps, &cli_option_range,                 \
        &cli_option_key_tolerance, &cli_option_max_weights, &cli_option_json, CLI_INPUT_OPTIONS,   \
        &cli_option_max_items, &cli_option_max_samples

/* Do not move it once begun. */
typedef struct cli_conversion {
    cli_input input;
    const char *output;
    swv_convert_options options;
    bool as_json;
    bool is_edit; /* it has been asked for what it drops */
    cli_notes notes;
} cli_conversion;

/* Reads the options. These two report a failure, and there is then nothing to end. */
bool cli_conversion_begin(cli_conversion *convert, const cli_arguments *arguments);
bool cli_conversion_open(cli_conversion *convert, const cli_arguments *arguments, const char *file,
                         const char *output);

/* Writes the file and the notes if the scene is ready, and frees everything. With --json the notes
 * go into `json`, or for NULL into an object of their own. */
cli_exit cli_conversion_end(cli_conversion *convert, bool is_ready, swvi_sink *out,
                            swvi_json *json);

#endif
