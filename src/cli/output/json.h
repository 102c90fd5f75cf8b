/* --json: what the objects of all commands share. */
#ifndef SWIVEL_CLI_OUTPUT_JSON_H
#define SWIVEL_CLI_OUTPUT_JSON_H

#include <swivel/frame.h>

#include "cli/command.h"
#include "support/text/json.h"

extern const cli_option cli_option_json;

/* Opens a command's JSON object with its axes and unit. The caller adds "warnings", and ends it. */
swvi_json cli_begin_json(swvi_sink *out, swv_frame frame);

/* Those two members alone, for an object that is already open. */
void cli_json_frame(swvi_json *json, swv_frame frame);

void cli_json_vector(swvi_json *json, const char *key, swv_vec3_d v);
void cli_json_quat(swvi_json *json, const char *key, swv_quat_d q);

#endif
