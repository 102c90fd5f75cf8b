/* What `swivel diff` prints, for people or as JSON. `inputs` are A and B. */
#ifndef SWIVEL_CLI_COMMANDS_DIFF_H
#define SWIVEL_CLI_COMMANDS_DIFF_H

#include <swivel/compare.h>

#include "cli/input.h"

void cli_diff_print_text(swvi_sink *out, const cli_input *inputs, const swv_comparison *result,
                         bool has_tolerance);
void cli_diff_print_json(swvi_sink *out, const cli_input *inputs, const swv_comparison *result);

static inline const char *cli_side_name(int side)
{
    return side == 0 ? "A" : "B";
}

static inline bool cli_difference_is_lone(const swv_difference *d)
{
    return d->kind == SWV_DIFFERENCE_LONE_NODE || d->kind == SWV_DIFFERENCE_LONE_MESH ||
           d->kind == SWV_DIFFERENCE_LONE_ANIMATION || d->kind == SWV_DIFFERENCE_LONE_COLLIDER;
}

static inline bool cli_cause_has_axis(const swv_difference_cause *cause)
{
    return cause->axis.x != 0 || cause->axis.y != 0 || cause->axis.z != 0;
}

#endif
