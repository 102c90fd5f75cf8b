/* Playing another file's animations on a character. */
#include <stdio.h>

#include <swivel/morph.h>

#include "scene/edit/clip_fit.h"

static swv_status add_node(swvi_track_list *list, swvi_clip_fit *self, const swvi_clip *clip,
                           int32_t node)
{
    swvi_editor *editor = self->editor;
    const swvi_driven *driven = swvi_animation_find_node(clip->animation, (size_t)node);
    if (!driven && self->other->nodes.kinds[node] != SWV_NODE_BONE)
        return SWV_OK;
    const swvi_restatement how = swvi_fit_way(self, clip->animation, node);
    swvi_timeline line;
    swv_trs_d rest;
    double shear = 0;
    SWVI_TRY(swvi_restated_trs(&rest, &shear, editor, &how, (swvi_moment){0}));
    SWVI_TRY(swvi_sample_restated(&line, &shear, editor, &how, clip));
    if (shear > SAME_LENGTH)
        SWVI_EDIT_NOTE(editor, SWV_CONVERT_INEXACT, "the shear in the clip's motion is left out");
    for (swv_track_kind kind = 0; line.count > 0 && kind < SWV_TRACK_WEIGHT; kind++)
        SWVI_TRY(swvi_paths_keep(
            list, &editor->paths,
            (swvi_channel){kind, &line, swvi_channel_of(editor->transforms.items, kind),
                           .stride = sizeof rest},
            (size_t)self->partners[node], (swvi_origin){0},
            swvi_is_keyed(driven, kind) ? NULL : swvi_channel_of(&rest, kind)));
    return SWV_OK;
}

static swv_status add_source(double *weights, const swvi_clip_fit *self,
                             const swvi_weight_source *source, const swvi_clip *clip,
                             const swvi_timeline *line)
{
    const size_t count = source->morph ? source->morph->shape_count : 0;
    double *full = SWVI_ARENA_NEW(&self->editor->build->scratch, double, 2 * count);
    if (!full)
        return SWV_ERR_MEMORY;
    for (size_t s = 0; s < count; s++)
        full[s] = source->morph->shapes[s]->full_weight;
    for (size_t i = 0; i < line->count; i++) {
        const double weight = swvi_blend_weight_at(
            self->other, source->channel,
            (swvi_moment){.animation = clip->animation, .time = line->times[i]});
        if (count > 0)
            SWVI_TRY(swv_morph_in_between_weights_d(full + count, full, count, weight));
        weights[i] += source->factor * (count > 0 ? full[count + source->shape] : weight);
    }
    return swvi_walker_spend(&self->editor->paths.walker, line->count * count);
}

static swv_status add_weight(swvi_track_list *list, swvi_clip_fit *self, const swvi_clip *clip,
                             size_t channel)
{
    swvi_editor *editor = self->editor;
    const swvi_weight_partners sources = self->channel_partners[channel];
    swvi_timeline line;
    swvi_paths_clear(&editor->paths);
    for (size_t i = 0; i < sources.count; i++) {
        const swvi_driven *driven =
            swvi_animation_find_channel(clip->animation, sources.items[i].channel);
        if (driven)
            SWVI_TRY(swvi_walker_add_member(&editor->paths.walker, driven));
    }
    if (editor->paths.walker.members.count == 0)
        return SWV_OK;
    SWVI_TRY(swvi_walker_mixed_line(&line, &editor->paths.walker, clip, 1));
    if (!swvi_array_reserve(&editor->transforms, line.count))
        return SWV_ERR_MEMORY;
    double *weights = memset(editor->transforms.items, 0, line.count * sizeof *weights);
    for (size_t i = 0; i < sources.count; i++)
        SWVI_TRY(add_source(weights, self, &sources.items[i], clip, &line));
    return swvi_paths_keep(
        list, &editor->paths,
        (swvi_channel){SWV_TRACK_WEIGHT, &line, weights, .stride = sizeof *weights}, channel,
        (swvi_origin){0}, NULL);
}

static bool is_default_name(const char *name)
{
    static const char *const defaults[] = {"Take 001", "Take001",     "Animation",
                                           "Scene",    "Unreal Take", "AnimStack"};
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++)
        if (strcmp(name, defaults[i]) == 0)
            return true;
    return *name == '\0' || *name == '#' || strstr(name, "mixamo.com");
}

/* NULL if out of memory. */
static const char *choose_name(const swvi_editor *editor, const char *name)
{
    swv_scene *scene = editor->build->scene;
    const char *given = editor->edit->name;
    if (given && *given != '\0' && (is_default_name(name) || swv_scene_find_animation(scene, name)))
        name = given;
    const size_t size = strlen(name) + sizeof " 18446744073709551615";
    char *chosen = swvi_arena_copy(&scene->arena, name, strlen(name) + 1, size, 1);
    size_t number = 1;
    for (size_t i = 0; i < scene->animations.count; i++)
        number += swvi_text_starts_with(swvi_text_of(scene->animations.items[i].name), name);
    while (chosen && swv_scene_find_animation(scene, chosen))
        (void)snprintf(chosen, size, "%s %zu", name, number++);
    return chosen;
}

static swv_status add_visibility(swv_animation *out, const swvi_clip_fit *self,
                                 const swv_animation *given)
{
    swvi_arena *arena = &self->editor->build->scene->arena;
    swvi_other_track *tracks = SWVI_ARENA_NEW(arena, swvi_other_track, given->other_track_count);
    out->other_tracks = tracks;
    for (size_t i = 0; tracks && i < given->other_track_count; i++) {
        const swvi_plain_track *old = &given->other_tracks[i].keys;
        if (!given->other_tracks[i].is_visibility || self->partners[old->target] < 0 ||
            old->sampler.interpolation == SWV_INTERPOLATION_CUBIC)
            continue;
        swv_sampler_d keys = old->sampler;
        keys.times = SWVI_ARENA_COPY(arena, double, keys.times, keys.count);
        keys.values = SWVI_ARENA_COPY(arena, double, keys.values, keys.count);
        if (!keys.times || !keys.values)
            return SWV_ERR_MEMORY;
        tracks[out->other_track_count++] = (swvi_other_track){
            {(size_t)self->partners[old->target], .sampler = keys}, .is_visibility = true};
    }
    return tracks ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add_clip(swvi_clip_fit *self, const swv_animation *given)
{
    swvi_build *build = self->editor->build;
    const swvi_clip clip = swvi_whole_clip(given);
    swvi_track_list list = {0};
    for (size_t node = 0; node < self->other->nodes.count; node++)
        if (self->partners[node] >= 0)
            SWVI_TRY(add_node(&list, self, &clip, (int32_t)node));
    for (size_t channel = 0; channel < build->scene->blend_channels.count; channel++)
        SWVI_TRY(add_weight(&list, self, &clip, channel));
    SWVI_TRY(swvi_walker_spend(&self->editor->paths.walker,
                               self->other->nodes.count + build->scene->blend_channels.count));
    swv_animation switches = {0};
    SWVI_TRY(add_visibility(&switches, self, given));
    const bool is_idle = list.count + switches.other_track_count == 0;
    if (is_idle || given->other_track_count > switches.other_track_count)
        SWVI_EDIT_NOTE(self->editor, SWV_CONVERT_LEFT_OUT, "animation \"%.*s\": %s",
                       SWVI_SHOW_STRING(given->name),
                       is_idle ? "it drives nothing that the character has"
                               : "only its keys for nodes and morphs are added");
    if (is_idle)
        return SWV_OK;
    const char *name = choose_name(self->editor, given->name);
    swv_animation *added = NULL;
    SWVI_TRY(name ? swvi_build_animation(&added, build, name) : SWV_ERR_MEMORY);
    *added = (swv_animation){build->scene,
                             name,
                             given->start,
                             given->end,
                             given->frame_origin,
                             given->plays_from_zero,
                             .is_sampled = true,
                             .is_trimmed = given->is_trimmed,
                             .other_tracks = switches.other_tracks,
                             .other_track_count = switches.other_track_count};
    swvi_keep_key_range(added, given);
    return swvi_build_tracks(build, added, &list, NULL);
}

swv_status swvi_edit_add_clips(swvi_editor *editor)
{
    swvi_clip_fit self;
    SWVI_TRY(swvi_fit_clips(&self, editor));
    const swvi_animations *given = &self.other->animations;
    bool has_any = false;
    for (size_t i = 0; i < given->count; i++) {
        const swv_animation *animation = &given->items[i];
        if (swv_animation_is_empty(animation))
            continue;
        has_any = true;
        SWVI_TRY(swvi_walker_blame(&editor->paths.walker, add_clip(&self, animation), "animation",
                                   animation->name));
    }
    if (editor->build->scene->animations.count > editor->old->animations.count)
        return swvi_note_misfits(&self);
    return swvi_fail(
        &editor->build->report, SWV_ERR_NOT_FOUND, NULL, "%s",
        has_any
            ? "nothing that the clip moves has the name of one of the character's nodes or morphs"
            : "the clip's file has no animation that moves anything");
}
