/* A command's scene: loaded, and posed as the arguments ask. */
#ifndef SWIVEL_CLI_INPUT_H
#define SWIVEL_CLI_INPUT_H

#include <swivel/pose.h>
#include <swivel/scene.h>

#include "cli/command.h"
#include "cli/options/frame.h"
#include "cli/options/limit.h"
#include "cli/options/time.h"

typedef struct cli_input {
    const char *file;  /* as it was given */
    const char *label; /* the file's name in messages */
    swv_scene *scene;
    swv_pose *pose;
    cli_moment moment;
    size_t node_count;
    char *path; /* has room for the longest */
    size_t path_capacity;
    size_t *path_sizes; /* by node */
} cli_input;

/* What a command reads besides the nodes, joined by |. */
enum {
    CLI_NEEDS_NODES_ONLY = 0,
    CLI_NEEDS_MESHES = 1,
    CLI_NEEDS_ANIMATION = 2,
    CLI_NEEDS_PHYSICS = 4,
    CLI_NEEDS_ALL = 7,
    CLI_KEEPS_NO_POSE = 8,  /* the library poses the scene itself */
    CLI_IN_GLTF_FRAME = 16, /* where the arguments ask for no other */
    CLI_IS_ADDED = 32,      /* to the file that --scene is about */
    CLI_SKIPS_BROKEN_MESHES = 64
};

extern const cli_option cli_option_scene, cli_option_asset_root, cli_option_encoding;

/* For the option list of a command that loads a scene. */
#define CLI_INPUT_OPTIONS                                                                          \
    &cli_option_from, &cli_option_scene, &cli_option_asset_root, &cli_option_encoding,             \
        CLI_LIMIT_OPTIONS

/* Loads a file, or standard input for "-", and evaluates it in the frame and at the time that the
 * arguments ask for, if the command has CLI_FRAME_OPTIONS and CLI_TIME_OPTIONS. Asking for a time
 * loads the animation too. On failure it reports why, and there is nothing to close. */
bool cli_input_open(cli_input *input, const char *file, const cli_arguments *arguments,
                    unsigned needs);
/* The same for a file that --from is not about. */
bool cli_input_open_other(cli_input *input, const char *file, const cli_arguments *arguments,
                          unsigned needs, swv_frame stated);
void cli_input_close(cli_input *input);

/* Takes over a scene that was made from the input's. It has no pose. Reports a failure. */
bool cli_input_replace(cli_input *input, swv_scene *scene);

/* Whether a library call succeeded. If not, reports why under the file's name. */
bool cli_input_succeeded(const cli_input *input, swv_status status, const swv_error *error);

/* One zeroed item per node, for free(). Reports a failure and returns NULL. */
void *cli_input_per_node(const cli_input *input, size_t item_size);

/* A node's "/parent/child", valid until the next call. */
const char *cli_input_node_path(const cli_input *input, size_t node);

/* A long name repeats in the path of everything below it, so a small file can ask for terabytes.
 * Before any output, pass the size of each text that is to repeat, with *spent starting at 0. Past
 * the limit it reports why, and returns false. */
bool cli_input_afford_text(const cli_input *input, uint64_t *spent, size_t size);

#endif
