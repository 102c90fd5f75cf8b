#include "cli/output/convert_notes.h"

#include <stdlib.h>
#include <string.h>

#include "cli/output/heading.h"
#include "cli/output/report.h"

static bool keep(cli_notes *notes, swv_convert_note note)
{
    if (notes->count == notes->capacity) {
        const size_t capacity = 2 * notes->capacity + 16;
        swv_convert_note *items = realloc(notes->items, capacity * sizeof *items);
        if (!items)
            return false;
        notes->items = items;
        notes->capacity = capacity;
    }
    const size_t size = strlen(note.message) + 1;
    char *copy = malloc(size);
    note.message = copy ? memcpy(copy, note.message, size) : NULL;
    if (note.message)
        notes->items[notes->count++] = note;
    return note.message != NULL;
}

static void warn(const cli_notes *notes, const char *line)
{
    cli_note("%s: warning: %s", notes->input->label, line);
}

static void tell(const cli_notes *notes, const swv_convert_note *note)
{
    if (note->kind == SWV_CONVERT_CHANGED)
        cli_note("%s: note: %s", notes->input->label, note->message);
    else
        warn(notes, note->message);
}

void cli_notes_take(void *user, const swv_convert_note *note)
{
    cli_notes *notes = user;
    notes->inexact |= note->kind == SWV_CONVERT_INEXACT;
    notes->incomplete |= note->kind == SWV_CONVERT_LEFT_OUT;
    if (!keep(notes, *note))
        tell(notes, note);
}

void cli_notes_free(cli_notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free((void *)notes->items[i].message);
    free(notes->items);
}

void cli_notes_tell(const cli_notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        tell(notes, &notes->items[i]);
}

void cli_notes_print(const cli_notes *notes)
{
    cli_input_print_warnings(notes->input);
    cli_notes_tell(notes);
    if (notes->inexact)
        warn(notes, "the output is not exact; swivel diff shows where, and by how much");
}

static void write_note(swvi_json *json, const cli_input *input, const swv_convert_note *note)
{
    static const char *const kinds[] = {[SWV_CONVERT_LEFT_OUT] = "left_out",
                                        [SWV_CONVERT_CHANGED] = "changed",
                                        [SWV_CONVERT_INEXACT] = "inexact"};
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "kind", kinds[note->kind]);
    if (note->node >= 0)
        swvi_json_string(json, "path", cli_input_node_path(input, (size_t)note->node));
    swvi_json_double(json, "size", note->error);
    swvi_json_integer(json, "count", (int64_t)note->count);
    if (note->animation) {
        swvi_json_string(json, "animation", swv_animation_name(note->animation));
        swvi_json_double(json, "time", note->time);
    }
    swvi_json_string(json, "message", note->message);
    swvi_json_end_object(json);
}

static void write_animations(swvi_json *json, const swv_scene *scene, const swv_timing *timing)
{
    const bool keeps_empty = swv_scene_format_version(scene) == 2; /* they may drive materials */
    swvi_json_begin_array(json, "animations");
    for (size_t i = 0; i < swv_scene_animation_count(scene); i++) {
        const swv_animation *animation = swv_scene_animation_at(scene, i);
        if (swv_animation_is_empty(animation) && !keeps_empty)
            continue;
        swvi_json_begin_object(json, NULL);
        swvi_json_string(json, "name", swv_animation_name(animation));
        swvi_json_double(json, "delay", swv_animation_span(animation, timing).delay);
        swvi_json_end_object(json);
    }
    swvi_json_end_array(json);
}

void cli_notes_write_json(swvi_json *json, const cli_notes *notes, const swv_timing *timing)
{
    cli_input_json_warnings(json, notes->input);
    swvi_json_bool(json, "exact", !notes->inexact && !notes->incomplete);
    swvi_json_begin_array(json, "notes");
    for (size_t i = 0; i < notes->count; i++)
        write_note(json, notes->input, &notes->items[i]);
    swvi_json_end_array(json);
    write_animations(json, notes->input->scene, timing);
}
