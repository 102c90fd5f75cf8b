#include "scene/notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/text/number.h"

typedef struct swvi_pending_note pending;

enum { PHRASE_SIZE = 200 };

static void describe_error(char *out, const swv_convert_note *note)
{
    char error[SWVI_NUMBER_SIZE], time[SWVI_NUMBER_SIZE];
    swvi_format_rounded(error, 100 * note->error, 3);
    swvi_format_rounded(time, note->time, 6);
    if (note->animation)
        (void)snprintf(out, PHRASE_SIZE, ": off by %s%% at %s s of animation \"%.*s\"", error, time,
                       SWVI_SHOW_STRING(note->animation->name));
    else
        (void)snprintf(out, PHRASE_SIZE, ": off by %s%%", error);
}

static void send(const swvi_notes *notes, const pending *kind)
{
    swv_convert_note note = kind->note;
    char others[PHRASE_SIZE] = "", error[PHRASE_SIZE] = "";
    if (note.count > 1)
        (void)snprintf(others, sizeof others, " and %zu more", note.count - 1);
    if (note.error > 0)
        describe_error(error, &note);
    swv_error line = {0};
    swvi_report report = {.error = &line};
    if (note.node >= 0)
        (void)swvi_fail(&report, SWV_OK, NULL, "node \"%.*s\"%s: %s%s",
                        SWVI_SHOW_STRING(notes->scene->nodes.names[note.node]), others, kind->text,
                        error);
    else if (note.animation && note.error == 0)
        (void)swvi_fail(&report, SWV_OK, NULL, "animation \"%.*s\"%s: %s",
                        SWVI_SHOW_STRING(note.animation->name), others, kind->text);
    else if (note.count > 1 && note.error == 0)
        (void)swvi_fail(&report, SWV_OK, NULL, "%s (and %zu more like it)", kind->text,
                        note.count - 1);
    else
        (void)swvi_fail(&report, SWV_OK, NULL, "%s%s", kind->text, error);
    note.message = line.message;
    notes->observer.note(notes->observer.user, &note);
}

static bool names_its_subject(const char *format)
{
    return swvi_text_starts_with(swvi_text_of(format + strcspn(format, " ")), " \"%.*s\": ");
}

static bool is_same_kind(const pending *a, const pending *b)
{
    return strcmp(a->text, b->text) == 0 ||
           (a->note.node < 0 && b->note.node < 0 && a->format == b->format &&
            names_its_subject(a->format)) ||
           (a->note.animation && b->note.animation && a->format == b->format);
}

static void join(pending *known, const pending *more)
{
    const size_t count =
        known->note.count + (more->last_node < 0 || more->last_node != known->last_node);
    if (more->note.error > known->note.error)
        *known = *more;
    known->note.count = count;
    known->last_node = more->last_node;
}

static void add_note(swvi_notes *notes, swv_convert_note note, const char *format,
                     va_list arguments)
{
    if (!notes->observer.note)
        return;
    note.count = 1;
    pending more = {.note = note, .format = format, .last_node = note.node};
    (void)vsnprintf(more.text, sizeof more.text, format, arguments);
    for (size_t i = 0; i < notes->count; i++) {
        if (is_same_kind(&notes->kinds[i], &more)) {
            join(&notes->kinds[i], &more);
            return;
        }
    }
    if (notes->count == SWVI_MOST_NOTE_KINDS)
        swvi_notes_send(notes);
    notes->kinds[notes->count++] = more;
}

void swvi_note(swvi_notes *notes, swv_convert_note note, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_note(notes, note, format, arguments);
    va_end(arguments);
}

void swvi_notes_send(swvi_notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        send(notes, &notes->kinds[i]);
    notes->count = 0;
}
