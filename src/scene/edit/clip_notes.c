/* The notes on where an added clip does not fit its character. */
#include <math.h>
#include <stdio.h>

#include "scene/edit/clip_fit.h"

/* A note with as many names as fit, and the number of the others. */
typedef struct name_list {
    swv_convert_note_kind kind;
    const char *lead;
    char text[320];
    size_t unlisted;
} name_list;

static void list_name(name_list *list, const char *name)
{
    const size_t size = strlen(list->text);
    if (size + SWVI_LONGEST_SHOWN + sizeof ", \"\"" > sizeof list->text)
        list->unlisted++;
    else
        (void)snprintf(list->text + size, sizeof list->text - size, "%s\"%.*s\"",
                       size > 0 ? ", " : "", SWVI_SHOW_STRING(name));
}

static void note_names(const name_list *list, swvi_editor *editor)
{
    if (list->unlisted > 0)
        SWVI_EDIT_NOTE(editor, list->kind, "%s: %s and %zu more", list->lead, list->text,
                       list->unlisted);
    else if (*list->text != '\0')
        SWVI_EDIT_NOTE(editor, list->kind, "%s: %s", list->lead, list->text);
}

swv_status swvi_note_misfits(const swvi_clip_fit *self)
{
    swvi_editor *editor = self->editor;
    const swvi_nodes *own = &editor->old->nodes, *other = &self->other->nodes;
    name_list lacking = {SWV_CONVERT_LEFT_OUT, .lead = "the character lacks these of the clip"};
    name_list unused = {SWV_CONVERT_CHANGED,
                        .lead = "the clip lacks these bones, which stay at rest"};
    name_list differing = {SWV_CONVERT_CHANGED,
                           .lead = "these rest differently in the clip's file, and take its pose"};
    bool *has_node = SWVI_ARENA_ZEROED(&editor->build->scratch, bool, own->count);
    bool *has_channel =
        SWVI_ARENA_ZEROED(&editor->build->scratch, bool, self->other->blend_channels.count);
    if (!has_node || !has_channel)
        return SWV_ERR_MEMORY;
    double longest = 0;
    for (size_t node = 0; node < own->count; node++)
        if (own->kinds[node] == SWV_NODE_BONE)
            longest =
                fmax(longest, swv_vec3_length_d(swv_pose_local(editor->rest)[node].translation));
    for (int32_t node = 0; (size_t)node < other->count; node++) {
        if (self->partners[node] >= 0)
            has_node[self->partners[node]] = true;
        else if (other->kinds[node] == SWV_NODE_BONE ||
                 swvi_is_animated(self->other, (size_t)node, true))
            list_name(&lacking, other->names[node]);
    }
    for (size_t channel = 0; channel < editor->old->blend_channels.count; channel++)
        for (size_t i = 0; i < self->channel_partners[channel].count; i++)
            has_channel[self->channel_partners[channel].items[i].channel] = true;
    for (size_t channel = 0; channel < self->other->blend_channels.count; channel++)
        if (!has_channel[channel] && swvi_is_animated(self->other, channel, false))
            list_name(&lacking, self->other->blend_channels.names[channel]);
    note_names(&lacking, editor);
    for (size_t node = 0; node < own->count; node++)
        if (own->kinds[node] == SWV_NODE_BONE && !has_node[node])
            list_name(&unused, own->names[node]);
    note_names(&unused, editor);
    for (int32_t node = 0; (size_t)node < other->count; node++)
        if (self->partners[node] >= 0 &&
            (other->kinds[node] == SWV_NODE_BONE ||
             swvi_is_animated(self->other, (size_t)node, true)) &&
            swvi_rests_differently(self, node, longest))
            list_name(&differing, own->names[self->partners[node]]);
    note_names(&differing, editor);
    return SWV_OK;
}
