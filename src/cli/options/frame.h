/* Frames on the command line. Each function reports a failure in one line and returns false. */
#ifndef SWIVEL_CLI_OPTIONS_FRAME_H
#define SWIVEL_CLI_OPTIONS_FRAME_H

#include <swivel/frame.h>

#include "cli/command.h"

/* What JSON states where nothing else gives a frame. */
extern const swv_frame cli_gltf_frame;

extern const cli_option cli_option_to, cli_option_axes, cli_option_unit, cli_option_from;

/* For the option list of a command that can give its results in another frame. */
#define CLI_FRAME_OPTIONS &cli_option_to, &cli_option_axes, &cli_option_unit

/* The frame that --to, --axes and --unit ask for. What they leave open is zero, for swv_frame_or
 * or swv_pose_options to fill in. */
bool cli_requested_frame(swv_frame *out, const cli_arguments *arguments);

/* The value of --from, or of an option like it: a preset or axes, a unit, or both with a comma
 * between. NULL gives zeros, for the file's own frame. */
bool cli_stated_frame(swv_frame *out, const char *name, const char *text);

/* Reads the value of the option named `option`: a preset, or axes such as "+x,+z,-y", which leave
 * the unit of `frame` as it is. */
bool cli_parse_frame(swv_frame *frame, const char *option, const char *text);

#endif
