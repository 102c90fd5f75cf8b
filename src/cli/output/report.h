/* Standard output and standard error. */
#ifndef SWIVEL_CLI_OUTPUT_REPORT_H
#define SWIVEL_CLI_OUTPUT_REPORT_H

#include "cli/command.h"
#include "support/report.h"

/* Writes "swivel: MESSAGE" to standard error, as one line whatever the arguments hold. */
void cli_note(const char *format, ...) SWVI_PRINTF(1);

/* As cli_note, and returns CLI_ERROR. */
cli_exit cli_fail(const char *format, ...) SWVI_PRINTF(1);

/* The latest MESSAGE of those two, before escaping. */
const char *cli_last_message(void);

/* Runs `body` with a sink on standard output. A write that fails is an error. */
cli_exit cli_with_output(cli_exit (*body)(char **words, swvi_sink *out), char **words);

#endif
