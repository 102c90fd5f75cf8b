/* Ctrl-C and its like, while a file is being written. */
#ifndef SWIVEL_CLI_OUTPUT_INTERRUPT_H
#define SWIVEL_CLI_OUTPUT_INTERRUPT_H

#include <stdbool.h>

/* From here on, an interrupt cancels the work instead of ending the process, so that a writer can
 * remove its temporary file. A second one ends the process at once. */
void cli_defer_interrupts(void);

bool cli_is_interrupted(void);

/* Ends that, and lets an interrupt that came meanwhile take its course. */
void cli_resume_interrupts(void);

#endif
