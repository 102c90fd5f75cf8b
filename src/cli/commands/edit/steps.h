/* The steps of `swivel edit`, from the command line. */
#ifndef SWIVEL_CLI_COMMANDS_EDIT_STEPS_H
#define SWIVEL_CLI_COMMANDS_EDIT_STEPS_H

#include <swivel/edit.h>

#include "cli/options/arguments.h"

/* A step that changes the scene stands at its swv_edit_kind. The others only choose. */
enum {
    CLI_STEP_NODE = 0,
    CLI_STEP_SPACE = SWV_EDIT_IN_PLACE + 1,
    CLI_STEP_CLIP,
    CLI_STEP_CLIP_FROM,
    CLI_STEP_COUNT
};
extern const cli_option cli_step_options[CLI_STEP_COUNT];

static inline int32_t cli_step_kind(const cli_step *step)
{
    return (int32_t)(step->option - cli_step_options);
}

/* Sets the kind, and the fields that the step's own value gives. The space stays unless it is that.
 * Reports a bad value and returns false. */
bool cli_read_step(swv_edit *edit, const cli_step *step);

/* Finds what is wrong with the steps and their order before any file is read, and reports it. */
bool cli_check_steps(const cli_arguments *arguments);

#endif
