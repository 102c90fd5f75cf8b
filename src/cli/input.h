/* What every command that reads a scene shares: loading it, and the head of its output. */
#ifndef SWIVEL_CLI_INPUT_H
#define SWIVEL_CLI_INPUT_H

#include <swivel/pose.h>
#include <swivel/scene.h>

#include "cli/command.h"
#include "cli/frame_options.h"
#include "cli/limit_options.h"
#include "cli/time_options.h"
#include "text/json.h"

extern const cli_option cli_option_json;

typedef struct cli_input {
    const char *label; /* the file's name in messages */
    swv_scene *scene;
    swv_pose *pose;
    cli_moment moment;
    size_t node_count;
    char *path; /* has room for the longest */
    size_t path_capacity;
} cli_input;

/* What a command reads besides the nodes, joined by |. */
enum {
    CLI_NEEDS_NODES_ONLY = 0,
    CLI_NEEDS_MESHES = 1,
    CLI_NEEDS_ANIMATION = 2,
    CLI_NEEDS_PHYSICS = 4,
    CLI_NEEDS_SOURCE = 8 /* all of those, and a glTF 2.0 file's own bytes */
};

/* Loads a file, or standard input for "-", and evaluates it in the frame and at the time that the
 * arguments ask for, if the command has CLI_FRAME_OPTIONS and CLI_TIME_OPTIONS. Asking for a time
 * loads the animation too. On failure it reports why, and there is nothing to close. */
bool cli_input_open(cli_input *input, const char *file, const cli_arguments *arguments,
                    unsigned needs);
void cli_input_close(cli_input *input);

/* Whether a library call succeeded. If not, reports why under the file's name. */
bool cli_input_succeeded(const cli_input *input, swv_status status, const swv_error *error);

/* One zeroed item per node, for free(). Reports a failure and returns NULL. */
void *cli_input_per_node(const cli_input *input, size_t item_size);

/* A node's "/parent/child", valid until the next call. */
const char *cli_input_node_path(const cli_input *input, size_t node);

/* Opens a command's JSON object with its axes and unit. The caller adds "warnings", and ends it. */
swvi_json cli_begin_json(swvi_sink *out, swv_frame frame);

/* The same for a scene, with its warnings. */
swvi_json cli_input_begin_json(const cli_input *input, swvi_sink *out);

/* Those members alone, for an object that is already open. */
void cli_json_frame(swvi_json *json, swv_frame frame);
void cli_input_json_warnings(swvi_json *json, const cli_input *input);

void cli_json_vector(swvi_json *json, const char *key, swv_vec3_d v);

/* The warnings, on standard error. */
void cli_input_print_warnings(const cli_input *input);

/* For people: those, and a line each on the file with its frame and on the animation in use. */
void cli_input_print_heading(const cli_input *input, swvi_sink *out);

#endif
