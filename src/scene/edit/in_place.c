/* Taking the travel along the ground out of an animation. */
#include <math.h>

#include <swivel/mat4.h>

#include "math/in_double.h"
#include "scene/edit/editor.h"
#include "scene/pose/within.h"

/* Shares of the scene's size: less travel is none, and more sway is travel. */
static const double LEAST_TRAVEL = 1e-4, MOST_SWAY = 0.05;

typedef struct holder {
    swvi_editor *editor;
    double size;
    uint32_t *driven_below; /* by node, itself included */
    uint8_t *given_up;
    bool *is_held;
    /* Of the animation in hand. The leader carries most of what it drives. */
    swvi_clip clip;
    swv_span span;
    int32_t leader;
    swv_vec3_d start, drift;
    bool is_steady;
    swvi_track_list tracks;
} holder;

static swv_vec3_d level(const holder *self, swv_vec3_d v)
{
    const swv_vec3_d up = swvi_up_of(self->editor->old);
    return swv_vec3_sub_d(v, swv_vec3_scale_d(up, swv_vec3_dot_d(v, up)));
}

static swvi_moment moment_at(const holder *self, double time)
{
    return (swvi_moment){.animation = self->clip.animation, .time = time};
}

static swv_vec3_d ground_position(const holder *self, int32_t node, double time)
{
    const swv_mat4_d world =
        swvi_path_matrix(&self->editor->paths, -1, node, moment_at(self, time));
    return level(self, swv_mat4_translation_d(&world));
}

static swv_vec3_d drift_of(const holder *self, int32_t node)
{
    return swv_vec3_sub_d(ground_position(self, node, self->span.end),
                          ground_position(self, node, self->span.start));
}

/* Travel is steady only within the span. */
static swv_vec3_d travel_at(const holder *self, double time, bool is_steady)
{
    const swv_span span = self->span;
    return is_steady && span.start < time && time < span.end
               ? swv_vec3_scale_d(self->drift, (time - span.start) / (span.end - span.start))
               : swv_vec3_sub_d(ground_position(self, self->leader, time), self->start);
}

static swv_status find_line(swvi_timeline *line, const holder *self, int32_t node, int32_t other)
{
    swvi_paths *paths = &self->editor->paths;
    swvi_paths_clear(paths);
    SWVI_TRY(swvi_paths_add(paths, self->clip.animation, -1, node));
    SWVI_TRY(swvi_paths_add(paths, self->clip.animation, -1, other));
    return swvi_paths_line(line, paths, &self->clip);
}

/* How far the node's own translation takes it along the ground. */
static swv_status measure_travel(double *out, const holder *self, int32_t node)
{
    const swv_scene *scene = self->editor->old;
    swvi_timeline line;
    SWVI_TRY(find_line(&line, self, node, -1));
    const swvi_moment first = moment_at(self, self->span.start);
    const swv_mat4_d above =
        swvi_path_matrix(&self->editor->paths, -1, scene->nodes.parents[node], first);
    const swv_vec3_d start = swvi_node_local_at(scene, (size_t)node, first).translation;
    for (size_t i = 0; i < line.count; i++) {
        const swv_vec3_d now =
            swvi_node_local_at(scene, (size_t)node, moment_at(self, line.times[i])).translation;
        *out = fmax(*out, swv_vec3_length_d(level(self, swv_mat4_transform_direction_d(
                                                            &above, swv_vec3_sub_d(now, start)))));
    }
    return SWV_OK;
}

/* Of the nodes that carry at least half as much as any other, it travels the farthest. */
static swv_status find_leader(holder *self)
{
    const swvi_nodes *nodes = &self->editor->old->nodes;
    const swv_animation *animation = self->clip.animation;
    uint32_t most = 0;
    memset(self->driven_below, 0, nodes->count * sizeof *self->driven_below);
    for (size_t node = nodes->count; node-- > 0;) {
        if (swvi_animation_find_node(animation, node) && nodes->roles[node] != SWVI_ROLE_VIEWPORT)
            most = ++self->driven_below[node] > most ? self->driven_below[node] : most;
        if (nodes->parents[node] >= 0)
            self->driven_below[nodes->parents[node]] += self->driven_below[node];
    }
    double farthest = LEAST_TRAVEL * self->size;
    self->leader = -1;
    for (size_t i = 0; i < animation->node_count; i++) {
        const size_t node = animation->nodes[i].target;
        double travel = 0;
        if (most > 0 && 2 * self->driven_below[node] >= most)
            SWVI_TRY(measure_travel(&travel, self, (int32_t)node));
        self->leader = travel > farthest ? (int32_t)node : self->leader;
        farthest = fmax(farthest, travel);
    }
    return swvi_walker_spend(&self->editor->paths.walker, nodes->count);
}

static swv_status measure_leader(holder *self)
{
    swvi_timeline line;
    SWVI_TRY(find_line(&line, self, self->leader, -1));
    self->start = ground_position(self, self->leader, self->span.start);
    self->drift = drift_of(self, self->leader);
    self->is_steady = self->span.start < self->span.end;
    for (size_t i = 0; self->is_steady && i < line.count; i++) {
        const double time = fmin(fmax(line.times[i], self->span.start), self->span.end);
        self->is_steady = swv_vec3_length_d(swv_vec3_sub_d(travel_at(self, time, false),
                                                           travel_at(self, time, true))) <=
                          MOST_SWAY * self->size;
    }
    return SWV_OK;
}

static swv_status hold(holder *self, int32_t node)
{
    swvi_editor *editor = self->editor;
    swvi_timeline line;
    SWVI_TRY(find_line(&line, self, node, node != self->leader ? self->leader : -1));
    if (!swvi_array_reserve(&editor->transforms, line.count))
        return SWV_ERR_MEMORY;
    swv_trs_d *frames = editor->transforms.items;
    for (size_t i = 0; i < line.count; i++) {
        const swvi_moment moment = moment_at(self, line.times[i]);
        const swv_mat4_d above =
            swvi_path_matrix(&editor->paths, -1, editor->old->nodes.parents[node], moment);
        frames[i] = swvi_node_local_at(editor->old, (size_t)node, moment);
        const swv_status status = swv_trs_translate_d(
            &frames[i], &above, travel_at(self, moment.time, self->is_steady), -1, SWV_SPACE_WORLD);
        if (status != SWV_ERR_SINGULAR) /* it has vanished then, wherever it is */
            SWVI_TRY(status);
    }
    const swvi_driven *driven = swvi_animation_find_node(self->clip.animation, (size_t)node);
    self->given_up[node] = 1 << SWV_TRACK_TRANSLATION;
    return swvi_paths_keep(&self->tracks, &editor->paths,
                           (swvi_channel){SWV_TRACK_TRANSLATION, &line, &frames->translation,
                                          .stride = sizeof *frames},
                           (size_t)node, swvi_origin_of_new_keys(driven, SWV_TRACK_TRANSLATION),
                           NULL);
}

/* A prop or an IK target that goes with the leader, but is not below it. */
static bool travels_along(const holder *self, int32_t node)
{
    for (int32_t above = self->leader; above >= node;
         above = self->editor->old->nodes.parents[above])
        if (above == node)
            return false;
    return swv_vec3_length_d(swv_vec3_sub_d(drift_of(self, node), self->drift)) <
           swv_vec3_length_d(self->drift) / 2;
}

static swv_status hold_animation(holder *self, size_t index)
{
    swvi_build *build = self->editor->build;
    const swvi_nodes *nodes = &self->editor->old->nodes;
    self->clip = swvi_whole_clip(&self->editor->old->animations.items[index]);
    self->span = swv_animation_span(self->clip.animation, &self->editor->edit->timing);
    self->tracks.count = 0;
    swvi_keep_key_range(&build->scene->animations.items[index], self->clip.animation);
    SWVI_TRY(find_leader(self));
    if (self->leader < 0)
        return SWV_OK;
    SWVI_TRY(measure_leader(self));
    for (int32_t node = 0; (size_t)node < nodes->count; node++) {
        self->given_up[node] = 0;
        self->is_held[node] = nodes->parents[node] >= 0 && self->is_held[nodes->parents[node]];
        if (self->is_held[node] || !swvi_animation_find_node(self->clip.animation, (size_t)node))
            continue;
        self->is_held[node] = node == self->leader || travels_along(self, node);
        if (self->is_held[node])
            SWVI_TRY(hold(self, node));
    }
    return swvi_build_tracks(build, &build->scene->animations.items[index], &self->tracks,
                             self->given_up);
}

swv_status swvi_edit_in_place(swvi_editor *editor)
{
    swvi_build *build = editor->build;
    const swv_scene *scene = editor->old;
    holder self = {editor,
                   .driven_below = SWVI_ARENA_NEW(&build->scratch, uint32_t, scene->nodes.count),
                   .given_up = SWVI_ARENA_NEW(&build->scratch, uint8_t, scene->nodes.count),
                   .is_held = SWVI_ARENA_NEW(&build->scratch, bool, scene->nodes.count)};
    if (!self.driven_below || !self.given_up || !self.is_held)
        return SWV_ERR_MEMORY;
    SWVI_TRY(swvi_scene_size_within(&self.size, build->scratch.heap, scene, build->report.error));
    for (size_t a = 0; a < scene->animations.count; a++)
        if (editor->is_chosen[a])
            SWVI_TRY(swvi_walker_blame(&editor->paths.walker, hold_animation(&self, a), "animation",
                                       scene->animations.items[a].name));
    return SWV_OK;
}
