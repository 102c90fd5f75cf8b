/* One rotation, written in all of its notations. */
#ifndef SWIVEL_CLI_COMMANDS_ROTATION_OUTPUT_H
#define SWIVEL_CLI_COMMANDS_ROTATION_OUTPUT_H

#include <swivel/frame.h>

#include "cli/commands/rotation/input.h"

typedef struct cli_rotation_report {
    cli_rotation rotation;
    swv_frame frame; /* that the rotation is now in */
    bool reframed;
    swv_euler_order order;
    bool all_orders;
} cli_rotation_report;

/* For people. Warnings go to standard error. */
void cli_print_rotation(swvi_sink *out, const cli_rotation_report *report);

void cli_print_rotation_json(swvi_sink *out, const cli_rotation_report *report);

#endif
