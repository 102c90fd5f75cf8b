/* What a conversion or an edit tells its caller: one note for each kind of thing, with a count. */
#ifndef SWIVEL_SCENE_NOTES_H
#define SWIVEL_SCENE_NOTES_H

#include <swivel/convert.h>

#include "scene/scene.h"

enum { SWVI_MOST_NOTE_KINDS = 32 };

/* Start from {.scene, .observer}. */
typedef struct swvi_notes {
    const swv_scene *scene; /* the source, whose nodes and animations the notes name */
    swv_convert_report observer;
    struct swvi_pending_note {
        swv_convert_note note;
        const char *format;
        int32_t last_node;
        char text[SWV_ERROR_MESSAGE_SIZE];
    } kinds[SWVI_MOST_NOTE_KINDS];
    size_t count;
} swvi_notes;

/* The message gets the note's node or else its animation before it, and any error after it. The
 * format is as for swvi_fail. Notes are of one kind if they have the same text or, where they name
 * an animation or start with `noun "name": `, the same format. */
void swvi_note(swvi_notes *notes, swv_convert_note note, const char *format, ...) SWVI_PRINTF(3);

void swvi_notes_send(swvi_notes *notes);

#endif
