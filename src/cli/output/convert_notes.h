/* What `swivel convert` has to say. Notes wait until the file is written: a failure is one line,
 * and progress has the terminal. */
#ifndef SWIVEL_CLI_OUTPUT_CONVERT_NOTES_H
#define SWIVEL_CLI_OUTPUT_CONVERT_NOTES_H

#include <swivel/convert.h>

#include "cli/input.h"
#include "support/text/json.h"

typedef struct cli_notes {
    const cli_input *input;
    swv_convert_note *items; /* each owns its message */
    size_t count, capacity;
    bool inexact, incomplete;
} cli_notes;

/* For swv_convert_report, with a cli_notes as `user`. A note that memory has no room for goes to
 * standard error at once. */
void cli_notes_take(void *user, const swv_convert_note *note);
void cli_notes_free(cli_notes *notes);

/* On standard error. The second has the scene's own warnings first, and a verdict last. */
void cli_notes_tell(const cli_notes *notes);
void cli_notes_print(const cli_notes *notes);

/* The members of an open object. */
void cli_notes_write_json(swvi_json *json, const cli_notes *notes, const swv_timing *timing);

#endif
