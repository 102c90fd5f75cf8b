/* Progress on standard error, when that is a terminal and the work is slow. */
#ifndef SWIVEL_CLI_OUTPUT_PROGRESS_H
#define SWIVEL_CLI_OUTPUT_PROGRESS_H

#include <swivel/output.h>

typedef struct cli_progress {
    const char *activity;
    bool visible;
    double next_time; /* of the next redraw, in seconds */
    int width;        /* of the line on show, or 0 */
} cli_progress;

/* Returns the observer to give to the library. It cancels the work after an interrupt. */
swv_progress cli_progress_begin(cli_progress *progress, const char *activity);

/* Erases the line. Call it before printing anything else. */
void cli_progress_end(const cli_progress *progress);

#endif
