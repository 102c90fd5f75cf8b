/* What a command is. To add one, define its cli_command in a file of its own and add its name to
 * CLI_COMMANDS. Parsing, --help and the check that the output was written come with that;
 * input.h loads a scene, table.h aligns columns and output.h runs a writer. The test api.command
 * says where a new flag or JSON key has to be recorded and documented. */
#ifndef SWIVEL_CLI_COMMAND_H
#define SWIVEL_CLI_COMMAND_H

#include <stdbool.h>
#include <stddef.h>

#include "support/text/sink.h"

/* In the order of `swivel --help`. NAME stands for cli_command_NAME. */
/* clang-format off */
#define CLI_COMMANDS(X) \
    X(world) \
    X(bake) \
    X(colliders) \
    X(draw) \
    X(rotation) \
    X(convert) \
    X(edit) \
    X(diff) \
    X(check) \
    X(explain) \
    /* end of the list */
/* clang-format on */

typedef enum cli_exit {
    CLI_DONE = 0,
    CLI_FOUND = 1, /* the command looked for faults or differences, and there were some */
    CLI_ERROR = 2
} cli_exit;

enum { CLI_MAX_OPTIONS = 40, CLI_MAX_EXAMPLES = 8 };

/* Known by its address, so commands can share one. */
typedef struct cli_option {
    const char *name;       /* "--node" */
    const char *alias;      /* "-n", or NULL */
    const char *value_name; /* "GLOB", or NULL for a flag */
    const char *help;
    /* NULL, or the values that --help lists and the shells complete: NULL after the last. */
    const char *(*value_at)(size_t index);
    bool is_step; /* it may be given many times, and its place among the others counts */
} cli_option;

typedef struct cli_example {
    const char *line;
    const char *purpose;
} cli_example;

typedef struct cli_arguments cli_arguments;

/* Each list ends at its first empty entry. */
typedef struct cli_command {
    const char *name;
    const char *operands; /* as in the usage line: "FILE NODE" */
    size_t min_operands, max_operands;
    const char *summary;
    const char *description;
    const cli_option *options[CLI_MAX_OPTIONS + 1];
    cli_example examples[CLI_MAX_EXAMPLES + 1];
    /* Writes results to `out`, and errors through cli_fail. */
    cli_exit (*run)(const cli_arguments *arguments, swvi_sink *out);
} cli_command;

#define CLI_DECLARE_COMMAND(name) extern const cli_command cli_command_##name;
CLI_COMMANDS(CLI_DECLARE_COMMAND)

#endif
