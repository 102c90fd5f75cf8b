/* The --help pages, made from the commands' descriptions. */
#ifndef SWIVEL_CLI_OUTPUT_HELP_H
#define SWIVEL_CLI_OUTPUT_HELP_H

#include "cli/command.h"

/* `commands` ends with NULL. */
void cli_print_overview(swvi_sink *out, const cli_command *const *commands);

void cli_print_help(swvi_sink *out, const cli_command *command);

#endif
