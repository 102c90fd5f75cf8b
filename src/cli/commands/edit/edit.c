/* swivel edit: a scene, changed step by step, as glTF 2.0. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/edit/steps.h"
#include "cli/conversion.h"
#include "cli/options/glob.h"
#include "cli/options/node_operand.h"
#include "cli/options/selection.h"
#include "cli/output/file.h"
#include "cli/output/progress.h"
#include "cli/output/report.h"
#include "support/system/files.h"

typedef struct item_list {
    size_t *items;
    size_t count;
} item_list;

typedef struct editing {
    const cli_arguments *arguments;
    cli_conversion convert;
    item_list nodes, clips;
    swv_frame clip_frame;
    const cli_step *step;
} editing;

static bool make_room(item_list *list, size_t room)
{
    free(list->items);
    *list = (item_list){calloc(room + 1, sizeof *list->items), 0};
    if (!list->items)
        cli_fail("out of memory");
    return list->items != NULL;
}

static bool select_nodes(editing *self, const char *glob)
{
    const cli_input *input = &self->convert.input;
    int32_t *index = cli_select_nodes(input, glob);
    const bool found = index && make_room(&self->nodes, input->node_count);
    for (size_t node = 0; found && node < input->node_count; node++)
        if (index[node] >= 0)
            self->nodes.items[self->nodes.count++] = node;
    free(index);
    return found;
}

/* From `first` on. */
static bool select_clips(editing *self, const char *glob, size_t first)
{
    const cli_input *input = &self->convert.input;
    const size_t count = swv_scene_animation_count(input->scene);
    if (!make_room(&self->clips, count))
        return false;
    for (size_t i = first; i < count; i++)
        if (cli_glob_matches(glob, swv_animation_name(swv_scene_animation_at(input->scene, i))))
            self->clips.items[self->clips.count++] = i;
    if (self->clips.count == 0)
        cli_report_unknown_animation(glob, input->scene, input->label);
    return self->clips.count > 0;
}

/* A step's messages start with the step. */
static void describe(char *out, size_t size, const cli_step *step, const char *message)
{
    snprintf(out, size, "%s%s%.200s: %s", step->option->name, *step->value ? " " : "", step->value,
             message);
}

static void take_note(void *user, const swv_convert_note *note)
{
    editing *self = user;
    char line[2 * SWV_ERROR_MESSAGE_SIZE];
    describe(line, sizeof line, self->step, note->message);
    cli_notes_take(&self->convert.notes,
                   &(swv_convert_note){note->kind, -1, .message = line, .count = note->count});
}

static bool apply(editing *self, swv_edit edit)
{
    cli_input *input = &self->convert.input;
    const item_list *chosen = edit.kind < SWV_EDIT_ADD_CLIPS ? &self->nodes : &self->clips;
    swv_scene *scene = NULL;
    swv_error error = {0};
    cli_progress progress;
    edit.timing = self->convert.options.timing;
    edit.items = chosen->items;
    edit.item_count = chosen->count;
    edit.report = (swv_convert_report){take_note, self};
    edit.new_nodes = cli_input_per_node(input, sizeof *edit.new_nodes);
    if (!edit.new_nodes)
        return false;
    edit.progress = cli_progress_begin(&progress, "editing");
    const swv_status status = swv_scene_edit(&scene, input->scene, &edit, &error);
    cli_progress_end(&progress);
    self->nodes.count = edit.kind == SWV_EDIT_REMOVE ? 0 : self->nodes.count;
    for (size_t i = 0; status == SWV_OK && i < self->nodes.count; i++)
        self->nodes.items[i] = (size_t)edit.new_nodes[self->nodes.items[i]];
    free(edit.new_nodes);
    if (status == SWV_OK)
        return cli_input_replace(input, scene);
    char line[2 * SWV_ERROR_MESSAGE_SIZE];
    describe(line, sizeof line, self->step, error.message);
    cli_fail("%s: %s%s", input->label, line, cli_limit_advice(&error));
    return false;
}

/* A clip with no name of its own gets the file's, without folder and extension. */
static bool add_clips(editing *self, swv_edit edit, const char *path)
{
    const size_t known = swv_scene_animation_count(self->convert.input.scene);
    cli_input file;
    if (cli_is_input(self->convert.output, path) &&
        !cli_is_input(self->convert.output, self->convert.input.file))
        return cli_refuse_input(self->convert.output, "only its clips are taken");
    if (!cli_input_open_other(&file, path, self->arguments,
                              CLI_NEEDS_MESHES | CLI_NEEDS_ANIMATION | CLI_IS_ADDED,
                              self->clip_frame))
        return false;
    const char *base = swvi_file_name(path), *dot = strrchr(base, '.');
    char stem[256];
    snprintf(stem, sizeof stem, "%.*s", (int)(dot ? (size_t)(dot - base) : strlen(base)), base);
    for (size_t i = 0; i < swv_scene_warning_count(file.scene); i++)
        take_note(self,
                  &(swv_convert_note){SWV_CONVERT_CHANGED,
                                      .message = swv_scene_warning_at(file.scene, i), .count = 1});
    edit.clips = file.scene;
    edit.name = strcmp(path, "-") != 0 ? stem : NULL;
    const bool added = apply(self, edit);
    cli_input_close(&file);
    return added && select_clips(self, "*", known);
}

static bool run_step(editing *self, swv_edit edit, const char *value)
{
    size_t parent = 0;
    switch (edit.kind) {
    case CLI_STEP_SPACE:
        return true;
    case CLI_STEP_CLIP_FROM:
        return cli_stated_frame(&self->clip_frame, self->step->option->name, value);
    case CLI_STEP_NODE:
        return select_nodes(self, value);
    case CLI_STEP_CLIP:
        return select_clips(self, value, 0);
    case SWV_EDIT_ADD_CLIPS:
        return add_clips(self, edit, value);
    case SWV_EDIT_PARENT:
        if (strcmp(value, "/") != 0 && !cli_find_one_node(&parent, &self->convert.input, value))
            return false;
        edit.parent = strcmp(value, "/") != 0 ? (int32_t)parent : -1;
        return apply(self, edit);
    default:
        return apply(self, edit);
    }
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    editing self = {.arguments = arguments};
    if (!cli_check_steps(arguments) || !cli_conversion_begin(&self.convert, arguments) ||
        !cli_conversion_open(&self.convert, arguments, arguments->operands[0],
                             cli_value(arguments, &cli_option_gltf_output)))
        return CLI_ERROR;
    self.convert.is_edit = true;
    swv_edit edit = {0};
    bool is_ready = true;
    for (size_t i = 0; is_ready && i < arguments->step_count; i++) {
        self.step = &arguments->steps[i];
        is_ready = cli_read_step(&edit, self.step) && run_step(&self, edit, self.step->value);
    }
    free(self.nodes.items);
    free(self.clips.items);
    return cli_conversion_end(&self.convert, is_ready, out, NULL);
}

#define STEP(name) &cli_step_options[SWV_EDIT_##name]

const cli_command cli_command_edit = {
    .name = "edit",
    .operands = "FILE -o OUT STEP...",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "move, freeze or reparent nodes; add and cut clips",
    .description =
        "Runs the steps in their order, in FILE's axes and unit, and then writes the scene as\n"
        "convert does. Children, meshes, skins, keys and colliders follow each step. One that\n"
        "selects nothing or cannot be done is an error, and nothing is written.\n",
    .options = {&cli_option_gltf_output, &cli_step_options[CLI_STEP_NODE],
                &cli_step_options[CLI_STEP_SPACE], STEP(TRANSLATE), STEP(ROTATE), STEP(SCALE),
                STEP(FREEZE), STEP(PIVOT), STEP(PARENT), STEP(REMOVE),
                &cli_step_options[CLI_STEP_CLIP_FROM], STEP(ADD_CLIPS),
                &cli_step_options[CLI_STEP_CLIP], STEP(TRIM), STEP(RENAME), STEP(DROP),
                STEP(IN_PLACE), CLI_CONVERSION_OPTIONS},
    .examples = {{"swivel edit arm.fbx -o a.glb --node Elbow --freeze",
                  "Elbow's transform into what it holds"},
                 {"swivel edit arm.fbx -o a.glb --node Elbow --parent /",
                  "to the top level, moving as before"},
                 {"swivel edit arm.fbx -o a.glb --clip '*' --trim 0:0.5",
                  "half a second of each clip"},
                 {"swivel edit arm.fbx -o a.glb --add-clip arm.fbx --rename b",
                  "a clip from another file"}},
    .run = run,
};
