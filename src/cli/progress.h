/* Progress on standard error, when that is a terminal and the work is slow. */
#ifndef SWIVEL_CLI_PROGRESS_H
#define SWIVEL_CLI_PROGRESS_H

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

/* From here on, an interrupt cancels the work instead of ending the process, so that a writer can
 * remove its temporary file. A second one ends the process at once. */
void cli_defer_interrupts(void);

/* Ends that, and lets an interrupt that came meanwhile take its course. */
void cli_resume_interrupts(void);

#endif
