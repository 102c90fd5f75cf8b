#include "cli/options/time.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options/arguments.h"
#include "cli/output/report.h"

enum { LISTED_ANIMATIONS = 20, LISTED_NAME_SIZE = 200 };

const cli_option cli_option_time = {
    .name = "--time", .value_name = "S", .help = "pose at this time of the animation, in seconds"};
const cli_option cli_option_animation = {.name = "--animation",
                                         .value_name = "NAME",
                                         .help =
                                             "use this animation instead of the first that moves"};

const cli_option cli_option_fps = {.name = "--fps",
                                   .value_name = "N",
                                   .help = "resample at N frames a second (default: FILE's own)"};

static const char *range_name(size_t index)
{
    static const char *const names[] = {[SWV_RANGE_TAKE] = "take", [SWV_RANGE_KEYS] = "keys"};
    return index < sizeof names / sizeof *names ? names[index] : NULL;
}

const cli_option cli_option_range = {
    .name = "--range",
    .value_name = "take|keys|A:B",
    .help = "write each take's own range, all its keys, or A to B seconds",
    .value_at = range_name};

bool cli_parse_span(double *start, double *end, const char *text)
{
    char *colon, *rest;
    *start = strtod(text, &colon);
    if (colon == text || *colon != ':')
        return false;
    *end = strtod(colon + 1, &rest);
    return rest != colon + 1 && *rest == '\0' && isfinite(*end - *start) && *start <= *end;
}

bool cli_requested_timing(swv_timing *out, const cli_arguments *arguments)
{
    const char *text = cli_value(arguments, &cli_option_range);
    *out = (swv_timing){0};
    while (text && out->range < SWV_RANGE_GIVEN &&
           strcmp(text, range_name((size_t)out->range)) != 0)
        out->range++;
    if (text && out->range == SWV_RANGE_GIVEN && !cli_parse_span(&out->start, &out->end, text)) {
        cli_fail("--range: \"%s\" is not take, keys, or a start and a later end in seconds, such "
                 "as 0.5:2",
                 text);
        return false;
    }
    return cli_positive_number(&out->frames_per_second, arguments, &cli_option_fps);
}

bool cli_requested_moment(cli_moment *out, const cli_arguments *arguments)
{
    const char *name = cli_value(arguments, &cli_option_animation);
    const bool has_time = cli_given(arguments, &cli_option_time);
    *out = (cli_moment){.animated = has_time || name, .has_time = has_time, .animation_name = name};
    return cli_number(&out->time, arguments, &cli_option_time, "a number of seconds, such as 1.5");
}

void cli_report_unknown_animation(const char *name, const swv_scene *scene, const char *label)
{
    const size_t count = swv_scene_animation_count(scene);
    char names[LISTED_ANIMATIONS * (LISTED_NAME_SIZE + 8)] = "none";
    size_t length = 0;
    for (size_t i = 0; i < count && i < LISTED_ANIMATIONS; i++) {
        snprintf(names + length, sizeof names - length, "%s\"%.*s\"", i > 0 ? ", " : "",
                 LISTED_NAME_SIZE, swv_animation_name(swv_scene_animation_at(scene, i)));
        length += strlen(names + length);
    }
    if (count > LISTED_ANIMATIONS)
        snprintf(names + length, sizeof names - length, " and %zu more", count - LISTED_ANIMATIONS);
    cli_fail("%s: no animation is named \"%s\"; the file has %s", label, name, names);
}

/* Or the very first, if none moves anything. */
static const swv_animation *first_to_move(const swv_scene *scene)
{
    for (size_t i = 0; i < swv_scene_animation_count(scene); i++)
        if (!swv_animation_is_empty(swv_scene_animation_at(scene, i)))
            return swv_scene_animation_at(scene, i);
    return swv_scene_animation_at(scene, 0);
}

bool cli_resolve_moment(cli_moment *moment, const swv_scene *scene, const char *label)
{
    if (!moment->animated)
        return true;
    const char *name = moment->animation_name;
    moment->animation = name ? swv_scene_find_animation(scene, name) : first_to_move(scene);
    if (name && !moment->animation) {
        cli_report_unknown_animation(name, scene, label);
        return false;
    }
    if (!moment->has_time)
        moment->time = swv_animation_start(moment->animation);
    return true;
}
