/* The options that change the limits on input. */
#ifndef SWIVEL_CLI_OPTIONS_LIMIT_H
#define SWIVEL_CLI_OPTIONS_LIMIT_H

#include <swivel/io.h>

#include "cli/command.h"

extern const cli_option cli_option_max_file_size, cli_option_max_memory, cli_option_max_nesting,
    cli_option_max_depth;

/* Those of a load. */
#define CLI_LIMIT_OPTIONS                                                                          \
    &cli_option_max_file_size, &cli_option_max_memory, &cli_option_max_nesting,                    \
        &cli_option_max_depth

/* For one that also poses every mesh. */
extern const cli_option cli_option_max_items;
/* For one that bakes keys. */
extern const cli_option cli_option_max_samples;

/* Sets the limits that were given. Reports a bad one and returns false. */
bool cli_requested_limits(swv_load_options *out, const cli_arguments *arguments);

/* What to add to an error's message: the option that changes the limit it names, or "". */
const char *cli_limit_advice(const swv_error *error);

#endif
