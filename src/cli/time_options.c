#include "cli/time_options.h"

#include <stdio.h>
#include <string.h>

#include "cli/arguments.h"
#include "cli/report.h"

enum { LISTED_ANIMATIONS = 20, LISTED_NAME_SIZE = 200 };

const cli_option cli_option_time = {
    .name = "--time", .value_name = "S", .help = "pose at this time of the animation, in seconds"};
const cli_option cli_option_animation = {
    .name = "--animation", .value_name = "NAME", .help = "use this animation instead of the first"};

bool cli_requested_moment(cli_moment *out, const cli_arguments *arguments)
{
    const char *name = cli_value(arguments, &cli_option_animation);
    const bool has_time = cli_given(arguments, &cli_option_time);
    *out = (cli_moment){.animated = has_time || name, .has_time = has_time, .animation_name = name};
    return cli_number(&out->time, arguments, &cli_option_time, "a number of seconds, such as 1.5");
}

static void report_unknown_animation(const char *name, const swv_scene *scene, const char *label)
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

bool cli_resolve_moment(cli_moment *moment, const swv_scene *scene, const char *label)
{
    if (!moment->animated)
        return true;
    const char *name = moment->animation_name;
    moment->animation =
        name ? swv_scene_find_animation(scene, name) : swv_scene_animation_at(scene, 0);
    if (name && !moment->animation) {
        report_unknown_animation(name, scene, label);
        return false;
    }
    if (!moment->has_time)
        moment->time = swv_animation_start(moment->animation);
    return true;
}
