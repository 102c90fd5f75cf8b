#include "cli/options/frame.h"

#include <stdio.h>
#include <string.h>

#include "cli/options/arguments.h"
#include "cli/options/suggest.h"
#include "cli/output/report.h"

const swv_frame cli_gltf_frame = {SWV_AXIS_POS_X, SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, 1};

const cli_option cli_option_to = {
    .name = "--to",
    .value_name = "PRESET",
    .help = "use a tool's axes and unit: gltf, unity, unreal, blender, ...",
    .value_at = swv_frame_preset_name};
const cli_option cli_option_axes = {.name = "--axes",
                                    .value_name = "R,U,F",
                                    .help = "use these right, up and front axes, as in +x,+z,-y"};
const cli_option cli_option_unit = {.name = "--unit",
                                    .value_name = "UNIT",
                                    .help = "use m, cm, mm, km, in, ft, yd, or a number of metres"};

const cli_option cli_option_from = {
    .name = "--from",
    .value_name = "FRAME",
    .help = "the frame that the file is really in, as in blender, gltf,cm or +x,+z,-y",
    .value_at = swv_frame_preset_name};

static bool parse_preset(swv_frame *frame, const char *option, const char *text)
{
    if (swv_frame_preset(frame, text) == SWV_OK)
        return true;
    cli_suggestion suggestion = {.typed = text};
    char names[256] = "";
    for (size_t i = 0; swv_frame_preset_name(i); i++) {
        const size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s", i > 0 ? ", " : "",
                 swv_frame_preset_name(i));
        cli_suggest(&suggestion, swv_frame_preset_name(i));
    }
    if (suggestion.best)
        cli_fail("%s: unknown preset \"%s\"; did you mean %s? The presets are %s", option, text,
                 suggestion.best, names);
    else
        cli_fail("%s: unknown preset \"%s\"; the presets are %s", option, text, names);
    return false;
}

/* `text` holds three axes, of which two are the same. */
static char repeated_letter(const char *text)
{
    static const char *const letters[] = {"xX", "yY"};
    for (size_t i = 0; i < sizeof letters / sizeof *letters; i++) {
        const char *first = strpbrk(text, letters[i]);
        if (first && strpbrk(first + 1, letters[i]))
            return letters[i][0];
    }
    return 'z';
}

static bool parse_axes(swv_frame *frame, const char *option, const char *text)
{
    const swv_status status = swv_frame_parse_axes(frame, text);
    if (status == SWV_ERR_DEGENERATE)
        cli_fail(
            "%s: \"%s\" repeats the %c axis; right, up and front must use x, y and z once each",
            option, text, repeated_letter(text));
    else if (status != SWV_OK)
        cli_fail("%s: \"%s\" is not three signed axes; give right, up and front, as in +x,+z,-y",
                 option, text);
    return status == SWV_OK;
}

static bool parse_unit(swv_frame *frame, const char *option, const char *text)
{
    if (swv_unit_parse(&frame->unit_meters, text) == SWV_OK)
        return true;
    cli_fail("%s: \"%s\" is not a unit; give m, cm, mm, km, in, ft, yd, or a positive number of "
             "metres such as 0.3",
             option, text);
    return false;
}

bool cli_parse_frame(swv_frame *frame, const char *option, const char *text)
{
    return strchr(text, ',') ? parse_axes(frame, option, text) : parse_preset(frame, option, text);
}

bool cli_requested_frame(swv_frame *out, const cli_arguments *arguments)
{
    const char *to = cli_value(arguments, &cli_option_to);
    const char *axes = cli_value(arguments, &cli_option_axes);
    const char *unit = cli_value(arguments, &cli_option_unit);
    if (to && axes) {
        cli_fail("--to and --axes both set the axes; give one of them");
        return false;
    }
    *out = (swv_frame){0};
    return (!to || cli_parse_frame(out, cli_option_to.name, to)) &&
           (!axes || parse_axes(out, cli_option_axes.name, axes)) &&
           (!unit || parse_unit(out, cli_option_unit.name, unit));
}

bool cli_stated_frame(swv_frame *out, const char *name, const char *text)
{
    *out = (swv_frame){0};
    if (!text || swv_unit_parse(&out->unit_meters, text) == SWV_OK)
        return true;
    size_t commas = 0;
    for (const char *at = text; *at != '\0'; at++)
        commas += *at == ',';
    const char *unit = commas % 2 == 1 ? strrchr(text, ',') : NULL;
    char axes[64];
    snprintf(axes, sizeof axes, "%.*s", (int)(unit ? (size_t)(unit - text) : strlen(text)), text);
    return cli_parse_frame(out, name, axes) && (!unit || parse_unit(out, name, unit + 1));
}
