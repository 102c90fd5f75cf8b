#include "scene/edit/restate.h"

#include <math.h>

#include <swivel/quat.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/animation/key_map.h"
#include "scene/build/colliders.h"
#include "scene/build/respace.h"
#include "scene/physics/subtree.h"
#include "scene/pose/gaze.h"

swvi_restatement swvi_restatement_of(const swv_scene *scene, size_t node)
{
    const int32_t parent = scene->nodes.parents[node];
    return (swvi_restatement){
        (int32_t)node,     parent, parent, swv_mat4_identity_d(), swv_mat4_identity_d(),
        .signs = {1, 1, 1}};
}

static swv_mat4_d aimed_world(const swvi_paths *paths, int32_t node, swvi_moment moment)
{
    swv_mat4_d worlds[3];
    if (swv_scene_node_target(paths->scene, (size_t)node) < 0)
        return swvi_path_matrix(paths, -1, node, moment);
    for (size_t i = 0; i < 3; i++)
        worlds[i] =
            swvi_path_matrix(paths, -1, swvi_gaze_member(paths->scene, (size_t)node, i), moment);
    return swvi_gaze_matrix(paths->scene, (size_t)node, worlds);
}

static swv_status find_matrix(swv_mat4_d *out, const swvi_paths *paths, const swvi_restatement *how,
                              swvi_moment moment)
{
    if (how->aims) {
        swv_mat4_d undo = aimed_world(paths, how->top, moment),
                   own = aimed_world(paths, how->from, moment);
        const bool can_aim = swvi_undo(&undo, &undo) == SWV_OK;
        *out = can_aim ? swv_mat4_mul_d(&undo, &own)
                       : swvi_path_matrix(paths, how->top, how->from, moment);
        return mat4_is_finite(out) ? SWV_OK : SWV_ERR_NOT_FINITE;
    }
    *out = how->keeps_mode ? swvi_own_matrix(paths->scene, (size_t)how->from, moment)
                           : swvi_path_matrix(paths, how->top, how->from, moment);
    if (how->against != how->top) {
        swv_mat4_d undo = swvi_path_matrix(paths, how->top, how->against, moment);
        SWVI_TRY(swvi_undo(&undo, &undo));
        *out = swv_mat4_mul_d(&undo, out);
    }
    *out = swv_mat4_mul_d(&how->before, out);
    *out = swv_mat4_mul_d(out, &how->after);
    return mat4_is_finite(out) ? SWV_OK : SWV_ERR_NOT_FINITE;
}

static swv_status split(swv_trs_d *out, double *shear, const swv_mat4_d *matrix,
                        const swvi_paths *paths, const swvi_restatement *how, swvi_moment moment)
{
    const swv_vec3_d s =
        swv_vec3_mul_d(how->signs, swvi_own_scale_at(paths->scene, (size_t)how->from, moment));
    *out = swv_mat4_to_trs_d(matrix,
                             (s.x < 0 ? SWV_MIRROR_X : 0) | (s.y < 0 ? SWV_MIRROR_Y : 0) |
                                 (s.z < 0 ? SWV_MIRROR_Z : 0),
                             shear);
    return trs_is_finite(out) ? SWV_OK : SWV_ERR_NOT_FINITE;
}

swv_status swvi_restated_trs(swv_trs_d *out, double *shear, const swvi_editor *editor,
                             const swvi_restatement *how, swvi_moment moment)
{
    swv_mat4_d matrix;
    SWVI_TRY(find_matrix(&matrix, &editor->paths, how, moment));
    return split(out, shear, &matrix, &editor->paths, how, moment);
}

static swv_status find_members(swvi_paths *paths, const swvi_restatement *how,
                               const swv_animation *animation)
{
    swvi_paths_clear(paths);
    if (how->keeps_mode && !swvi_animation_find_node(animation, (size_t)how->from))
        return swvi_walker_spend(&paths->walker, 1);
    for (size_t i = 0; how->aims && i < 6; i++) {
        const int32_t node = i < 3 ? how->from : how->top;
        if (node >= 0)
            SWVI_TRY(swvi_paths_add(paths, animation, -1,
                                    swvi_gaze_member(paths->scene, (size_t)node, i % 3)));
    }
    SWVI_TRY(swvi_paths_add(paths, animation, how->top, how->from));
    return swvi_paths_add(paths, animation, how->top, how->against);
}

swv_status swvi_sample_restated(swvi_timeline *line, double *shear, swvi_editor *editor,
                                const swvi_restatement *how, const swvi_clip *clip)
{
    swvi_paths *paths = &editor->paths;
    *line = (swvi_timeline){0};
    *shear = 0;
    SWVI_TRY(find_members(paths, how, clip->animation));
    if (paths->walker.members.count == 0)
        return SWV_OK;
    SWVI_TRY(swvi_paths_line(line, paths, clip));
    if (!swvi_array_reserve(&editor->matrices, line->count) ||
        !swvi_array_reserve(&editor->transforms, 2 * line->count))
        return SWV_ERR_MEMORY;
    swv_mat4_d *matrices = editor->matrices.items;
    swv_trs_d *locals = editor->transforms.items;
    for (size_t i = 0; i < line->count; i++) {
        const swvi_moment moment = {.animation = clip->animation, .time = line->times[i]};
        double own = 0;
        SWVI_TRY(find_matrix(&matrices[i], paths, how, moment));
        SWVI_TRY(split(&locals[i], &own, &matrices[i], paths, how, moment));
        *shear = fmax(*shear, own);
    }
    /* What has shrunk to a point takes the rotation of a neighbour, so as not to spin as it goes.
     */
    for (size_t i = 1; i < line->count; i++)
        if (longest_axis(&matrices[i]) == 0)
            locals[i].rotation = locals[i - 1].rotation;
    for (size_t i = line->count - 1; i-- > 0;)
        if (longest_axis(&matrices[i]) == 0)
            locals[i].rotation = locals[i + 1].rotation;
    return SWV_OK;
}

/* One node of the old scene, and the helper that it may get. */
typedef struct restater {
    swvi_editor *editor;
    const swvi_restatement *how;
    size_t node, helper;
    bool has_helper, rest_shears;
    swv_mat4_d rest;
    swv_trs_d stored, stored_helper;
} restater;

static swv_status add_helper(restater *self)
{
    swvi_build *build = self->editor->build;
    const swvi_nodes *nodes = &build->scene->nodes;
    SWVI_TRY(swvi_build_helper(&self->helper, build, self->node, SWVI_SHEAR_SUFFIX,
                               nodes->parents[self->node]));
    nodes->parents[self->node] = (int32_t)self->helper;
    self->has_helper = true;
    SWVI_EDIT_NOTE(self->editor, SWV_CONVERT_CHANGED,
                   "node \"%.*s\": TRS cannot hold its shear, so it gets a parent, \"%.*s\"",
                   SWVI_SHOW_STRING(nodes->names[self->node]),
                   SWVI_SHOW_STRING(nodes->names[self->helper]));
    return SWV_OK;
}

static swv_status store(swvi_build *build, size_t node, const swv_mat4_d *matrix,
                        const swv_trs_d *nearest, bool shears)
{
    return shears ? swvi_build_node_matrix(build, node, matrix)
                  : swvi_build_node_trs(build, node, nearest);
}

/* Where all that stands before the node's own transform is still, and its motion would shear, a
 * helper can hold that part, and the node keeps its keys. */
static swv_status try_still_helper(restater *self)
{
    swvi_editor *editor = self->editor;
    swvi_restatement above = *self->how;
    above.from = editor->old->nodes.parents[self->node];
    if (above.keeps_mode || above.aims || !is_identity(&above.after) ||
        editor->paths.modes[self->node] != SWV_INHERIT_PLAIN)
        return SWV_OK;
    swv_mat4_d matrix;
    double shear = 0, worst = 0;
    SWVI_TRY(find_matrix(&matrix, &editor->paths, &above, (swvi_moment){0}));
    const swv_trs_d nearest = swv_mat4_to_trs_d(&matrix, SWV_MIRROR_NONE, &shear);
    const swv_vec3_d s = vec3_absolute(nearest.scale);
    if (fmax(shear, fmax(fabs(s.x - s.y), fabs(s.x - s.z)) / s.x) <= SWVI_NEGLIGIBLE_SHEAR)
        return SWV_OK;
    for (size_t a = 0; a < editor->old->animations.count; a++) {
        swvi_timeline line;
        double own = 0;
        SWVI_TRY(find_members(&editor->paths, &above, editor->clips[a].animation));
        if (editor->paths.walker.members.count > 0)
            return SWV_OK;
        SWVI_TRY(swvi_sample_restated(&line, &own, editor, self->how, &editor->clips[a]));
        worst = fmax(worst, own + (line.count > 0 && self->rest_shears));
    }
    if (worst <= SWVI_NEGLIGIBLE_SHEAR)
        return SWV_OK;
    SWVI_TRY(add_helper(self));
    return store(editor->build, self->helper, &matrix, &nearest, shear > SWVI_NEGLIGIBLE_SHEAR);
}

/* Each split starts from the turn of the one before, so that both parts change smoothly. */
static swv_status split_in_two(swv_trs_d *helpers, swv_trs_d *nodes, const swv_mat4_d *matrices,
                               size_t count)
{
    swv_trs_d undo = swv_trs_identity_d();
    for (size_t i = 0; i < count; i++) {
        swv_mat4_d rest = swv_trs_to_mat4_d(&undo);
        rest = swv_mat4_mul_d(&matrices[i], &rest);
        SWVI_TRY(swv_mat4_to_trs_pair_d(&helpers[i], &nodes[i], &rest));
        nodes[i].rotation = swv_quat_normalize_d(
            swv_quat_mul_d(nodes[i].rotation, swv_quat_conjugate_d(undo.rotation)));
        undo.rotation = swv_quat_conjugate_d(nodes[i].rotation);
    }
    return SWV_OK;
}

static bool plays_the_same(const swvi_plain_track *old, const swvi_channel *channel)
{
    const size_t width = swv_track_width(channel->kind);
    for (size_t i = 0; i < channel->line->count; i++) {
        const double *value = (const double *)((const char *)channel->values + i * channel->stride);
        double played[4], apart = 0, opposed = 0, size = 0;
        swv_sampler_evaluate_d(played, &old->sampler, channel->line->times[i]);
        for (size_t k = 0; k < width; k++) {
            apart += fabs(played[k] - value[k]);
            opposed += fabs(played[k] + value[k]);
            size += fabs(played[k]);
        }
        if ((channel->kind == SWV_TRACK_ROTATION ? fmin(apart, opposed) : apart) > 1e-12 * size)
            return false;
    }
    return true;
}

/* A channel that had keys keeps some, and its own if they are still right. old may be NULL. */
static swv_status keep_tracks(swvi_track_list *list, swvi_editor *editor, size_t node,
                              const swvi_driven *old, const swvi_timeline *line,
                              const swv_trs_d *frames, const swv_trs_d *stored)
{
    for (swv_track_kind kind = 0; kind < SWV_TRACK_WEIGHT; kind++) {
        const swvi_channel channel = {kind, line, swvi_channel_of(frames, kind),
                                      .stride = sizeof *frames};
        const swvi_plain_track *own = swvi_plain_track_of(old, kind);
        SWVI_TRY(own && plays_the_same(own, &channel)
                     ? swvi_list_track(list, editor->build, *own)
                     : swvi_paths_keep(
                           list, &editor->paths, channel, node, swvi_origin_of_new_keys(old, kind),
                           swvi_is_keyed(old, kind) ? NULL : swvi_channel_of(stored, kind)));
    }
    return SWV_OK;
}

static swv_status restate_motion(restater *self, size_t index)
{
    swvi_editor *editor = self->editor;
    swvi_track_list *list = &editor->tracks[index];
    swvi_timeline line;
    double shear = 0;
    SWVI_TRY(swvi_sample_restated(&line, &shear, editor, self->how, &editor->clips[index]));
    if (line.count == 0)
        return SWV_OK;
    swv_trs_d *frames = editor->transforms.items;
    if (self->rest_shears || (shear > SWVI_NEGLIGIBLE_SHEAR && !self->how->keeps_mode)) {
        if (!self->has_helper)
            SWVI_TRY(add_helper(self));
        if (self->rest_shears)
            SWVI_TRY(split_in_two(&self->stored_helper, &self->stored, &self->rest, 1));
        SWVI_TRY(split_in_two(frames + line.count, frames, editor->matrices.items, line.count));
        SWVI_TRY(keep_tracks(list, editor, self->helper, NULL, &line, frames + line.count,
                             &self->stored_helper));
    }
    return keep_tracks(list, editor, self->node,
                       swvi_animation_find_node(editor->clips[index].animation, self->node), &line,
                       frames, &self->stored);
}

static swv_status restate(restater *self)
{
    swvi_editor *editor = self->editor;
    swvi_build *build = editor->build;
    double shear = 0;
    SWVI_TRY(find_matrix(&self->rest, &editor->paths, self->how, (swvi_moment){0}));
    SWVI_TRY(
        split(&self->stored, &shear, &self->rest, &editor->paths, self->how, (swvi_moment){0}));
    if (self->how->has_rest)
        self->stored = swvi_node_local_at(build->scene, self->node, (swvi_moment){0});
    self->rest_shears = shear > SWVI_NEGLIGIBLE_SHEAR && !self->how->has_rest;
    SWVI_TRY(try_still_helper(self));
    if (self->has_helper)
        return SWV_OK;
    editor->given_up[self->node] = SWVI_ALL_MOTION;
    for (size_t a = 0; a < editor->old->animations.count; a++)
        SWVI_TRY(restate_motion(self, a));
    if (self->has_helper)
        SWVI_TRY(swvi_build_node_trs(build, self->helper, &self->stored_helper));
    return self->how->has_rest ? SWV_OK
                               : store(build, self->node, &self->rest, &self->stored,
                                       self->rest_shears && !self->has_helper);
}

static void make_plain(swvi_editor *editor, size_t node)
{
    const swvi_nodes *nodes = &editor->build->scene->nodes;
    editor->changes[node] |= SWVI_NOW_PLAIN;
    if (nodes->inherit_modes)
        nodes->inherit_modes[node] = SWV_INHERIT_PLAIN;
}

swv_status swvi_restate(swvi_editor *editor, const swvi_restatement *how)
{
    restater self = {editor, how, (size_t)how->from, .stored_helper = swv_trs_identity_d()};
    if (!how->keeps_mode)
        make_plain(editor, self.node);
    const swv_status status = restate(&self);
    if (status == SWV_ERR_SINGULAR)
        return swvi_refuse_node(editor, status, self.node,
                                "its new parent has a scale of zero, at rest or in an animation, "
                                "so it cannot stay in its place");
    return swvi_walker_blame(&editor->paths.walker, status, "node",
                             editor->old->nodes.names[self.node]);
}

swv_status swvi_restate_begin(swvi_editor *editor)
{
    swvi_arena *scratch = &editor->build->scratch;
    const swvi_animations *animations = &editor->old->animations;
    editor->clips = SWVI_ARENA_NEW(scratch, swvi_clip, animations->count);
    editor->tracks = SWVI_ARENA_ZEROED(scratch, swvi_track_list, animations->count);
    editor->given_up = SWVI_ARENA_ZEROED(scratch, uint8_t, editor->old->nodes.count);
    editor->changes = SWVI_ARENA_ZEROED(scratch, uint8_t, editor->old->nodes.count);
    if (!editor->clips || !editor->tracks || !editor->given_up || !editor->changes)
        return SWV_ERR_MEMORY;
    for (size_t a = 0; a < animations->count; a++)
        editor->clips[a] = swvi_whole_clip(&animations->items[a]);
    return swvi_build_columns(editor->build, 0);
}

static swv_status keep_heirs_in_place(swvi_editor *editor)
{
    const swvi_nodes *nodes = &editor->old->nodes;
    for (size_t node = 0; nodes->inherit_modes && node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        if (parent < 0 || nodes->inherit_modes[node] == SWV_INHERIT_PLAIN ||
            !(editor->changes[parent] & SWVI_NOW_PLAIN) || (editor->changes[node] & SWVI_NOW_PLAIN))
            continue;
        const swvi_restatement same = swvi_restatement_of(editor->old, node);
        make_plain(editor, node);
        if (editor->paths.modes[node] != SWV_INHERIT_PLAIN)
            SWVI_TRY(swvi_restate(editor, &same));
    }
    return SWV_OK;
}

/* A collider that joins the meshes below a node follows them where they move or go. After another
 * step they are where they were, in other spaces, so it keeps them as it had them. */
static bool moves_meshes(const swvi_editor *editor)
{
    return editor->edit->kind <= SWV_EDIT_SCALE || editor->edit->kind == SWV_EDIT_REMOVE;
}

static void detach_subtrees(swvi_editor *editor)
{
    const swvi_nodes *nodes = &editor->old->nodes;
    const swvi_physics *physics = &editor->build->scene->physics;
    for (size_t node = nodes->count; node-- > 0;)
        if (nodes->parents[node] >= 0 && (editor->changes[node] || editor->given_up[node]))
            editor->changes[nodes->parents[node]] |= SWVI_CHANGED_WITHIN;
    for (size_t i = 0; i < physics->count; i++)
        physics->colliders[i].joins_subtree &=
            !(editor->changes[physics->colliders[i].geometry_node] & SWVI_CHANGED_WITHIN);
}

/* One with no mesh left keeps what it had. */
static swv_status rejoin_subtrees(swvi_build *build)
{
    const swvi_physics *physics = &build->scene->physics;
    swvi_joiner joiner = {build->scene, &build->scene->arena, .scratch = &build->scratch};
    for (size_t i = 0; i < physics->count; i++) {
        swvi_collider *collider = &physics->colliders[i];
        const swv_scene_mesh *mesh = NULL;
        if (collider->joins_subtree && collider->shown.mesh &&
            swvi_join_subtree(&mesh, &joiner, collider->geometry_node, true) == SWV_ERR_MEMORY)
            return SWV_ERR_MEMORY;
        collider->joins_subtree &= mesh || !collider->shown.mesh;
        collider->shown.mesh = mesh ? mesh : collider->shown.mesh;
    }
    return SWV_OK;
}

/* Helpers hold nothing. */
static swv_status respace(swvi_editor *editor, const swv_mat4_d *const *spaces)
{
    swvi_build *build = editor->build;
    const swv_frame_change none = swvi_key_map_identity().change;
    const swv_mat4_d **all =
        SWVI_ARENA_ZEROED(&build->scratch, const swv_mat4_d *, build->scene->nodes.count);
    if (!all)
        return SWV_ERR_MEMORY;
    memcpy((void *)all, (const void *)spaces, editor->old->nodes.count * sizeof *all);
    return swvi_respace(build, all, &none);
}

swv_status swvi_restate_end(swvi_editor *editor, const swv_mat4_d *const *spaces)
{
    swvi_build *build = editor->build;
    SWVI_TRY(keep_heirs_in_place(editor));
    for (size_t a = 0; a < editor->old->animations.count; a++) {
        swvi_keep_key_range(&build->scene->animations.items[a], &editor->old->animations.items[a]);
        SWVI_TRY(swvi_build_tracks(build, &build->scene->animations.items[a], &editor->tracks[a],
                                   editor->given_up));
    }
    if (!moves_meshes(editor))
        detach_subtrees(editor);
    if (spaces)
        SWVI_TRY(respace(editor, spaces));
    const uint32_t *order = NULL;
    int32_t *new_nodes = editor->new_nodes;
    SWVI_TRY(swvi_build_settle(&order, build));
    for (size_t node = 0; new_nodes && node < editor->old->nodes.count; node++)
        new_nodes[node] = -1;
    for (size_t node = 0; new_nodes && node < build->scene->nodes.count; node++)
        if (order[node] < editor->old->nodes.count)
            new_nodes[order[node]] = (int32_t)node;
    if (moves_meshes(editor))
        SWVI_TRY(rejoin_subtrees(build));
    return swvi_build_join_bodies(build);
}
