/* What comes first in a command's output: a scene's frame, its warnings and the moment shown. */
#ifndef SWIVEL_CLI_OUTPUT_HEADING_H
#define SWIVEL_CLI_OUTPUT_HEADING_H

#include "cli/input.h"
#include "cli/output/json.h"

/* As cli_begin_json, and then the warnings and the animation in use. */
swvi_json cli_input_begin_json(const cli_input *input, swvi_sink *out);

/* The warnings alone: as a member of an open object, or on standard error. */
void cli_input_json_warnings(swvi_json *json, const cli_input *input);
void cli_input_print_warnings(const cli_input *input);

/* For people: the warnings, and a line each on the file with its frame and on the animation. */
void cli_input_print_heading(const cli_input *input, swvi_sink *out);

#endif
