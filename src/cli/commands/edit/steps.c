#include "cli/commands/edit/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options/time.h"
#include "cli/output/report.h"

static const char *space_name(size_t index)
{
    static const char *const names[] = {[SWV_SPACE_LOCAL] = "local", [SWV_SPACE_WORLD] = "world"};
    return index < sizeof names / sizeof *names ? names[index] : NULL;
}

#define STEP(option, value, text)                                                                  \
    {                                                                                              \
        .name = (option), .value_name = (value), .help = (text), .is_step = true                   \
    }

const cli_option cli_step_options[CLI_STEP_COUNT] = {
    [CLI_STEP_NODE] =
        STEP("--node", "GLOB", "select nodes by name or path, for the steps after it"),
    [CLI_STEP_SPACE] = {"--space", NULL, "local|world", "for the steps after it; local at first",
                        space_name, true},
    [SWV_EDIT_TRANSLATE] = STEP("--translate", "X,Y,Z", "move the nodes"),
    [SWV_EDIT_ROTATE] = STEP("--rotate", "X,Y,Z,DEGREES", "turn them about an axis"),
    [SWV_EDIT_SCALE] = STEP("--scale", "X,Y,Z", "scale them; one number is for all three"),
    [SWV_EDIT_FREEZE] = STEP("--freeze", NULL, "bake each one's transform into what it holds"),
    [SWV_EDIT_PIVOT] =
        STEP("--pivot", "X,Y,Z|center|bottom", "move each one's origin, and nothing else"),
    [SWV_EDIT_PARENT] = STEP("--parent", "NODE|/", "put them under that node; they stay in place"),
    [SWV_EDIT_REMOVE] = STEP("--remove", NULL, "remove them, with all that is below them"),
    [SWV_EDIT_ADD_CLIPS] =
        STEP("--add-clip", "FILE", "add its animations by bone name, and select them"),
    [CLI_STEP_CLIP_FROM] = STEP("--clip-from", "FRAME", "as --from, for the clip files after it"),
    [CLI_STEP_CLIP] =
        STEP("--clip", "NAME", "select animations, for the steps after it; * is any text"),
    [SWV_EDIT_TRIM] = STEP("--trim", "A:B", "keep only A to B seconds of them"),
    [SWV_EDIT_RENAME] = STEP("--rename", "NEW", "rename one"),
    [SWV_EDIT_DROP] = STEP("--drop", NULL, "remove them"),
    [SWV_EDIT_IN_PLACE] = STEP("--in-place", NULL, "take out their travel along the ground")};

/* Returns how many finite numbers stand between the commas, or 0 for any other text. */
static size_t read_numbers(double *numbers, size_t most, const char *text)
{
    for (size_t count = 0; count < most; text++) {
        char *end;
        numbers[count] = strtod(text, &end);
        if (end == text || !isfinite(numbers[count++]))
            return 0;
        text = end + strspn(end, " ");
        if (*text != ',')
            return *text == '\0' ? count : 0;
    }
    return 0;
}

static bool read_value(swv_edit *edit, const char *text)
{
    double v[4] = {0};
    const size_t count = read_numbers(v, 4, text);
    edit->vector = count == 1 ? (swv_vec3_d){v[0], v[0], v[0]} : (swv_vec3_d){v[0], v[1], v[2]};
    switch (edit->kind) {
    case CLI_STEP_SPACE:
        edit->space =
            strcmp(text, space_name(SWV_SPACE_WORLD)) == 0 ? SWV_SPACE_WORLD : SWV_SPACE_LOCAL;
        return strcmp(text, space_name((size_t)edit->space)) == 0;
    case SWV_EDIT_TRANSLATE:
        return count == 3;
    case SWV_EDIT_ROTATE:
        edit->angle = v[3] / 180 * acos(-1);
        return count == 4;
    case SWV_EDIT_SCALE:
        return count == 1 || count == 3;
    case SWV_EDIT_PIVOT:
        edit->pivot = strcmp(text, "center") == 0   ? SWV_PIVOT_CENTER
                      : strcmp(text, "bottom") == 0 ? SWV_PIVOT_BOTTOM
                                                    : SWV_PIVOT_POINT;
        return count == 3 || edit->pivot != SWV_PIVOT_POINT;
    case SWV_EDIT_TRIM:
        return cli_parse_span(&edit->start, &edit->end, text);
    default:
        edit->vector = (swv_vec3_d){0, 0, 0};
        edit->name = text;
        return true;
    }
}

bool cli_read_step(swv_edit *edit, const cli_step *step)
{
    *edit =
        (swv_edit){.struct_size = sizeof *edit, .kind = cli_step_kind(step), .space = edit->space};
    if (read_value(edit, step->value))
        return true;
    cli_fail("%s: \"%s\" is not %s%s", step->option->name, step->value, step->option->value_name,
             edit->kind == SWV_EDIT_TRIM ? ", a start and a later end in seconds" : "");
    return false;
}

/* Of nodes, or of animations. */
typedef struct selection {
    const char *options;
    bool is_made;
    const cli_step *unused;
} selection;

static bool check_used(const selection *chosen)
{
    if (chosen->unused)
        cli_fail("%s %s is for the steps after it, and there is none", chosen->unused->option->name,
                 chosen->unused->value);
    return !chosen->unused;
}

bool cli_check_steps(const cli_arguments *arguments)
{
    selection nodes = {.options = "--node GLOB"},
              clips = {.options = "--clip NAME or --add-clip FILE"};
    selection frames = {0};
    bool changes = false;
    for (const cli_step *step = arguments->steps;
         step && step < arguments->steps + arguments->step_count; step++) {
        swv_edit edit = {0};
        if (!cli_read_step(&edit, step))
            return false;
        if (edit.kind == CLI_STEP_CLIP_FROM || edit.kind == SWV_EDIT_ADD_CLIPS)
            frames.unused = edit.kind == CLI_STEP_CLIP_FROM ? step : NULL;
        if (edit.kind == CLI_STEP_SPACE || edit.kind == CLI_STEP_CLIP_FROM)
            continue;
        selection *chosen = edit.kind < SWV_EDIT_ADD_CLIPS ? &nodes : &clips;
        const bool selects = edit.kind == CLI_STEP_NODE || edit.kind == CLI_STEP_CLIP;
        if (selects || edit.kind == SWV_EDIT_ADD_CLIPS) {
            if (!check_used(chosen))
                return false;
        } else if (!chosen->is_made) {
            cli_fail("%s has nothing selected; give %s before it", step->option->name,
                     chosen->options);
            return false;
        }
        chosen->unused = selects ? step : NULL;
        chosen->is_made = edit.kind != SWV_EDIT_REMOVE && edit.kind != SWV_EDIT_DROP;
        changes |= !selects;
    }
    if (!check_used(&nodes) || !check_used(&clips) || !check_used(&frames))
        return false;
    if (!changes)
        cli_fail("edit needs a step, such as --node NAME --freeze; see swivel edit --help");
    return changes;
}
