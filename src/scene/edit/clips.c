/* Trimming, renaming and dropping animations. */
#include <math.h>

#include "scene/edit/editor.h"
#include "support/text/number.h"

swv_status swvi_edit_trim(swvi_editor *editor)
{
    const swvi_animations *animations = &editor->build->scene->animations;
    for (size_t a = 0; a < animations->count; a++) {
        swv_animation *animation = &animations->items[a];
        if (!editor->is_chosen[a])
            continue;
        const swv_span span = swv_animation_span(animation, &editor->edit->timing);
        const double first = animation->plays_from_zero ? fmin(span.start, 0) : span.start;
        const double start = fmax(editor->edit->start, first),
                     end = fmin(editor->edit->end, span.end);
        if (start > end ||
            (start == end && editor->edit->start < editor->edit->end && first < span.end)) {
            char from[SWVI_NUMBER_SIZE], to[SWVI_NUMBER_SIZE];
            swvi_format_rounded(from, first, 6);
            swvi_format_rounded(to, span.end, 6);
            return swvi_fail(
                &editor->build->report, SWV_ERR_UNSUPPORTED, NULL,
                "animation \"%.*s\": it runs from %s to %s s, so that range leaves nothing of it",
                SWVI_SHOW_STRING(animation->name), from, to);
        }
        animation->start = start;
        animation->end = end;
        animation->is_trimmed = true;
        animation->plays_from_zero = false;
    }
    return SWV_OK;
}

swv_status swvi_edit_rename(swvi_editor *editor)
{
    swv_scene *scene = editor->build->scene;
    const swv_edit *edit = editor->edit;
    for (size_t a = 0; a < scene->animations.count; a++) {
        if (a != *edit->items && editor->is_chosen[a])
            return swvi_fail(&editor->build->report, SWV_ERR_UNSUPPORTED, NULL,
                             "several animations are selected, and only one can have the name");
        if (a != *edit->items && strcmp(scene->animations.items[a].name, edit->name) == 0)
            return swvi_fail(&editor->build->report, SWV_ERR_UNSUPPORTED, NULL,
                             "another animation has the name \"%.*s\"",
                             SWVI_SHOW_STRING(edit->name));
    }
    swv_animation *animation = &scene->animations.items[*edit->items];
    animation->name = swvi_arena_copy_text(&scene->arena, swvi_text_of(edit->name));
    animation->origin.marks |= SWVI_CHANGED;
    return animation->name ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_edit_drop(swvi_editor *editor)
{
    swvi_animations *animations = &editor->build->scene->animations;
    animations->count = 0;
    for (size_t a = 0; a < editor->old->animations.count; a++)
        if (!editor->is_chosen[a])
            animations->items[animations->count++] = animations->items[a];
    return SWV_OK;
}
