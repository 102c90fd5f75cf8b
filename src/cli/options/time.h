/* --time and --animation. Each function reports a failure in one line and returns false. */
#ifndef SWIVEL_CLI_OPTIONS_TIME_H
#define SWIVEL_CLI_OPTIONS_TIME_H

#include <swivel/animation.h>

#include "cli/command.h"

extern const cli_option cli_option_time, cli_option_animation;

/* For the option list of a command that can pose a scene at a time. */
#define CLI_TIME_OPTIONS &cli_option_time, &cli_option_animation

typedef struct cli_moment {
    bool animated;              /* either option was given; if not, the stored values are meant */
    bool has_time;              /* if not, the animation's start is meant */
    double time;                /* in seconds */
    const char *animation_name; /* NULL for the first */
    const swv_animation *animation;
} cli_moment;

bool cli_requested_moment(cli_moment *out, const cli_arguments *arguments);

/* Fills in the animation and the time. A scene with no animation is the same at every time, so
 * without a name that is no failure, and the animation stays NULL. */
bool cli_resolve_moment(cli_moment *moment, const swv_scene *scene, const char *label);

extern const cli_option cli_option_fps, cli_option_range;

/* Reports a bad value and returns false. */
bool cli_requested_timing(swv_timing *out, const cli_arguments *arguments);

/* Reads "A:B", where B is not before A. It reports nothing. */
bool cli_parse_span(double *start, double *end, const char *text);

/* Lists the names that the scene has. */
void cli_report_unknown_animation(const char *name, const swv_scene *scene, const char *label);

#endif
