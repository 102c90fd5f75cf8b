/* Playing another file's animations on a character.
 *
 * A tool that changes a rig's frame either carries each bone's axes along, or leaves the bones as
 * they are under a root that turns and scales, or folds that root into them. So the matrix from a
 * bone's space in the other file to its space here is one of a few, and the one that brings the
 * rest poses closest is taken. */
#include <math.h>
#include <stdio.h>

#include <swivel/morph.h>
#include <swivel/quat.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/edit/partners.h"
#include "scene/edit/restate.h"

/* Rest poses that differ by less, in radians or as a share of a bone's length, are the same. */
static const double SAME_ANGLE = 0.02, SAME_LENGTH = 0.01;

typedef struct adder {
    swvi_editor *editor;
    const swv_scene *other;
    int32_t *partners;
    swvi_weight_partners *channel_partners;
    swv_mat4_d frame;       /* from the other scene's world to this one's */
    swv_mat4_d bones, undo; /* the same for a bone's space, and back */
} adder;

static swv_trs_d own_rest(const adder *self, int32_t node)
{
    return swv_pose_local(self->editor->rest)[self->partners[node]];
}

typedef struct misfit {
    double angle, length, scale, distance;
} misfit;

static misfit misfit_of(const adder *self, const swvi_restatement *how)
{
    const swv_trs_d own = own_rest(self, how->from);
    swv_trs_d given;
    double shear = 0;
    if (swvi_restated_trs(&given, &shear, self->editor, how, (swvi_moment){0}) != SWV_OK)
        return (misfit){HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    const double distance = swv_vec3_length_d(swv_vec3_sub_d(own.translation, given.translation));
    const double length =
        fmax(swv_vec3_length_d(own.translation), swv_vec3_length_d(given.translation));
    const double size = fmax(swv_vec3_length_d(own.scale), swv_vec3_length_d(given.scale));
    return (misfit){
        swv_quat_angle_between_d(own.rotation, given.rotation), length > 0 ? distance / length : 0,
        size > 0 ? swv_vec3_length_d(swv_vec3_sub_d(own.scale, given.scale)) / size : 0, distance};
}

static double cost_of(misfit off)
{
    return off.angle + off.length + 4 * off.scale;
}

static bool is_inner(const adder *self, int32_t node)
{
    const int32_t parent = self->other->nodes.parents[node], own = self->partners[node];
    return own >= 0 && parent >= 0 && self->partners[parent] >= 0 &&
           self->partners[parent] == self->editor->old->nodes.parents[own];
}

static bool is_inner_bone(const adder *self, int32_t node)
{
    const swv_node_kind *kinds = self->other->nodes.kinds;
    return is_inner(self, node) && kinds[node] == SWV_NODE_BONE &&
           kinds[self->other->nodes.parents[node]] == SWV_NODE_BONE;
}

/* Relative to its own parent in both scenes. */
static swvi_restatement local_way(const adder *self, int32_t node)
{
    swvi_restatement how = swvi_restatement_of(self->other, (size_t)node);
    const swv_inherit_mode mode = swvi_node_inherit_mode(&self->other->nodes, (size_t)node);
    how.before = self->bones;
    how.after = self->undo;
    how.signs = swv_vec3_mul_d(own_rest(self, node).scale,
                               swvi_own_scale_at(self->other, (size_t)node, (swvi_moment){0}));
    how.keeps_mode =
        mode == swvi_node_inherit_mode(&self->editor->old->nodes, (size_t)self->partners[node]);
    return how;
}

static void set_bones(adder *self, const swv_mat4_d *axes, double factor)
{
    const double by = factor / longest_axis(axes);
    const swv_mat4_d scale = scaling_matrix((swv_vec3_d){by, by, by});
    self->bones = swv_mat4_mul_d(&scale, axes);
    if (swvi_undo(&self->undo, &self->bones) != SWV_OK)
        self->bones = self->undo = swv_mat4_identity_d();
}

static int32_t root_of(const swv_scene *scene, int32_t node)
{
    while (scene->nodes.parents[node] >= 0)
        node = scene->nodes.parents[node];
    return node;
}

/* The bones' axes, if one of the two scenes has had its root folded in. */
static swv_mat4_d between_roots(const adder *self, int32_t node)
{
    const int32_t root = root_of(self->other, node);
    const int32_t own_root = root_of(self->editor->old, self->partners[node]);
    swv_mat4_d undo = swvi_rest_world(self->editor, own_root);
    if (swvi_undo(&undo, &undo) != SWV_OK)
        return self->frame;
    swv_mat4_d axes = swvi_path_matrix(&self->editor->paths, -1, root, (swvi_moment){0});
    axes = swv_mat4_mul_d(&self->frame, &axes);
    axes = swv_mat4_mul_d(&undo, &axes);
    axes.m[12] = axes.m[13] = axes.m[14] = 0;
    return axes;
}

static void choose_bones(adder *self)
{
    const int32_t count = (int32_t)self->other->nodes.count;
    swv_mat4_d axes[] = {self->frame, swv_mat4_identity_d(), self->frame};
    double factors[] = {longest_axis(&self->frame), 1, 1}, least = HUGE_VAL;
    int32_t first = 0;
    while (first < count && !is_inner_bone(self, first))
        first++;
    if (first < count) { /* the bones are as long in both worlds */
        const int32_t parent = self->other->nodes.parents[first];
        const swv_mat4_d given =
            swvi_path_matrix(&self->editor->paths, -1, parent, (swvi_moment){0});
        const swv_mat4_d own = swvi_rest_world(self->editor, self->partners[parent]);
        factors[2] = factors[0] * longest_axis(&given) / longest_axis(&own);
        axes[2] = between_roots(self, first);
    }
    size_t best = 0;
    for (size_t i = 0; i < 9; i++) {
        double cost = 0;
        set_bones(self, &axes[i / 3], factors[i % 3]);
        for (int32_t node = 0; node < count; node++) {
            if (first < count ? !is_inner_bone(self, node) : self->partners[node] < 0)
                continue;
            const swvi_restatement how = local_way(self, node);
            cost += cost_of(misfit_of(self, &how));
        }
        if (cost < least - SAME_LENGTH) {
            least = cost;
            best = i;
        }
    }
    set_bones(self, &axes[best / 3], factors[best % 3]);
}

/* Its nearest ancestor that has a partner above its own, and that moves alike in both scenes. */
static int32_t find_anchor(const adder *self, const swv_animation *animation, int32_t node)
{
    const swvi_nodes *other = &self->other->nodes;
    int32_t anchor = other->parents[node], own = self->partners[node];
    while (anchor >= 0 &&
           (self->partners[anchor] < 0 || (other->kinds[anchor] != SWV_NODE_BONE &&
                                           !swvi_animation_find_node(animation, (size_t)anchor))))
        anchor = other->parents[anchor];
    while (anchor >= 0 && own > self->partners[anchor])
        own = self->editor->old->nodes.parents[own];
    return anchor >= 0 && own == self->partners[anchor] ? anchor : -1;
}

/* With no anchor, the node follows the other file's world, unless the character's rest pose shows
 * that its parent only places it. */
static swvi_restatement choose_way(const adder *self, const swv_animation *animation, int32_t node)
{
    const swvi_restatement local = local_way(self, node);
    swvi_restatement far = local;
    far.top = far.against = find_anchor(self, animation, node);
    far.keeps_mode = false;
    if (far.top >= 0 && far.top == local.top && is_inner(self, node))
        return local;
    swv_mat4_d undo =
        swvi_rest_world(self->editor, self->editor->old->nodes.parents[self->partners[node]]);
    if (swvi_undo(&undo, &undo) != SWV_OK)
        return local;
    swv_mat4_d above = self->frame;
    if (far.top >= 0) {
        above = swvi_rest_world(self->editor, self->partners[far.top]);
        above = swv_mat4_mul_d(&above, &self->bones);
    }
    far.before = swv_mat4_mul_d(&undo, &above);
    if (far.top >= 0 ||
        cost_of(misfit_of(self, &far)) <= cost_of(misfit_of(self, &local)) + SAME_LENGTH)
        return far;
    /* The motion of what lies above it in the other file comes along. */
    above = swvi_path_matrix(&self->editor->paths, -1, local.top, (swvi_moment){0});
    if (swvi_undo(&undo, &above) != SWV_OK)
        return local;
    far.before = swv_mat4_mul_d(&self->bones, &undo);
    return far;
}

static swv_status add_node(swvi_track_list *list, adder *self, const swvi_clip *clip, int32_t node)
{
    swvi_editor *editor = self->editor;
    const swvi_driven *driven = swvi_animation_find_node(clip->animation, (size_t)node);
    if (!driven && self->other->nodes.kinds[node] != SWV_NODE_BONE)
        return SWV_OK;
    const swvi_restatement how = choose_way(self, clip->animation, node);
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

static swv_status add_source(double *weights, const adder *self, const swvi_weight_source *source,
                             const swvi_clip *clip, const swvi_timeline *line)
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

static swv_status add_weight(swvi_track_list *list, adder *self, const swvi_clip *clip,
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

static swv_status add_visibility(swv_animation *out, const adder *self, const swv_animation *given)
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

static swv_status add_clip(adder *self, const swv_animation *given)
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

/* Cameras, lights and their targets are no part of a character's motion. */
static bool is_part_of_model(const swvi_nodes *nodes, size_t node)
{
    return nodes->roles[node] == SWVI_ROLE_NONE && nodes->kinds[node] != SWV_NODE_CAMERA &&
           nodes->kinds[node] != SWV_NODE_LIGHT;
}

static bool is_driven(const swv_scene *scene, size_t index, bool is_node)
{
    for (size_t a = 0; a < scene->animations.count; a++)
        if ((is_node ? swvi_animation_find_node
                     : swvi_animation_find_channel)(&scene->animations.items[a], index))
            return !is_node || is_part_of_model(&scene->nodes, index);
    return false;
}

static bool rests_differently(const adder *self, int32_t node, double longest)
{
    const swvi_restatement how = choose_way(self, NULL, node);
    const misfit off = misfit_of(self, &how);
    return off.angle > SAME_ANGLE || off.scale > SAME_LENGTH ||
           (off.length > SAME_LENGTH && off.distance > SAME_LENGTH * SAME_LENGTH * longest);
}

static swv_status name_misfits(const adder *self)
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
        else if (other->kinds[node] == SWV_NODE_BONE || is_driven(self->other, (size_t)node, true))
            list_name(&lacking, other->names[node]);
    }
    for (size_t channel = 0; channel < editor->old->blend_channels.count; channel++)
        for (size_t i = 0; i < self->channel_partners[channel].count; i++)
            has_channel[self->channel_partners[channel].items[i].channel] = true;
    for (size_t channel = 0; channel < self->other->blend_channels.count; channel++)
        if (!has_channel[channel] && is_driven(self->other, channel, false))
            list_name(&lacking, self->other->blend_channels.names[channel]);
    note_names(&lacking, editor);
    for (size_t node = 0; node < own->count; node++)
        if (own->kinds[node] == SWV_NODE_BONE && !has_node[node])
            list_name(&unused, own->names[node]);
    note_names(&unused, editor);
    for (int32_t node = 0; (size_t)node < other->count; node++)
        if (self->partners[node] >= 0 &&
            (other->kinds[node] == SWV_NODE_BONE || is_driven(self->other, (size_t)node, true)) &&
            rests_differently(self, node, longest))
            list_name(&differing, own->names[self->partners[node]]);
    note_names(&differing, editor);
    return SWV_OK;
}

static swv_status find_partners(adder *self)
{
    swvi_build *build = self->editor->build;
    const swv_scene *character = self->editor->old;
    SWVI_TRY(swvi_find_node_partners(&self->partners, &build->scratch, character, self->other));
    swv_frame_change change;
    if (swv_frame_change_between(&change, self->other->frame, character->frame) != SWV_OK)
        return swvi_fail(&build->report, SWV_ERR_NOT_FINITE, NULL,
                         "the clip's unit is too far from the character's");
    self->frame = swv_frame_change_to_mat4_d(&change);
    for (size_t node = 0; node < self->other->nodes.count; node++)
        if (self->partners[node] == SWVI_SEVERAL_PARTNERS &&
            self->other->nodes.kinds[node] == SWV_NODE_BONE && is_driven(self->other, node, true))
            return swvi_fail(&build->report, SWV_ERR_UNSUPPORTED, NULL,
                             "several of the character's bones could be the clip's \"%.*s\"; "
                             "remove the other skeletons first",
                             SWVI_SHOW_STRING(self->other->nodes.names[node]));
    return swvi_find_channel_partners(&self->channel_partners, &build->scratch, character,
                                      self->other);
}

swv_status swvi_edit_add_clips(swvi_editor *editor)
{
    adder self = {editor, .other = editor->edit->clips};
    const swvi_animations *given = &self.other->animations;
    bool has_any = false;
    SWVI_TRY(find_partners(&self));
    choose_bones(&self);
    for (size_t i = 0; i < given->count; i++) {
        const swv_animation *animation = &given->items[i];
        if (swv_animation_is_empty(animation))
            continue;
        has_any = true;
        SWVI_TRY(swvi_walker_blame(&editor->paths.walker, add_clip(&self, animation), "animation",
                                   animation->name));
    }
    if (editor->build->scene->animations.count > editor->old->animations.count)
        return name_misfits(&self);
    return swvi_fail(
        &editor->build->report, SWV_ERR_NOT_FOUND, NULL, "%s",
        has_any
            ? "nothing that the clip moves has the name of one of the character's nodes or morphs"
            : "the clip's file has no animation that moves anything");
}
