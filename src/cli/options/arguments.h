/* The command line, read against a command's description.
 *
 * Options and operands may come in any order. A value is `--name value` or `--name=value`. After
 * `--` everything is an operand, and `-` and negative numbers always are. */
#ifndef SWIVEL_CLI_OPTIONS_ARGUMENTS_H
#define SWIVEL_CLI_OPTIONS_ARGUMENTS_H

#include <stdint.h>

#include "cli/command.h"

typedef struct cli_step {
    const cli_option *option;
    const char *value;
} cli_step;

struct cli_arguments {
    const cli_command *command;
    const char *values[CLI_MAX_OPTIONS];
    char **operands;
    size_t operand_count;
    cli_step *steps; /* for free() */
    size_t step_count;
};

/* Reads the NULL-terminated words after the command's name, moving the operands to their front.
 * Reports bad usage and returns false. */
bool cli_parse(cli_arguments *out, const cli_command *command, char **words);

/* Whether --help or -h is among the words. It wins over any mistake in the others. */
bool cli_wants_help(char *const *words);

/* An option's value, "" for a flag, or NULL if it was not given. */
const char *cli_value(const cli_arguments *arguments, const cli_option *option);

static inline bool cli_given(const cli_arguments *arguments, const cli_option *option)
{
    return cli_value(arguments, option) != NULL;
}

/* These read an option's value, and leave *out alone if it was not given. They report one that is
 * not `expected`, a finite number; a whole number from 1; or one above 0; and return false. */
bool cli_number(double *out, const cli_arguments *arguments, const cli_option *option,
                const char *expected);
bool cli_count(uint64_t *out, const cli_arguments *arguments, const cli_option *option);
bool cli_positive_number(double *out, const cli_arguments *arguments, const cli_option *option);

#endif
