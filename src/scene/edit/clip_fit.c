/* A tool that changes a rig's frame either carries each bone's axes along, or leaves the bones as
 * they are under a root that turns and scales, or folds that root into them. So the matrix from a
 * bone's space in the other file to its space here is one of a few, and the one that brings the
 * rest poses closest is taken. */
#include "scene/edit/clip_fit.h"

#include <math.h>

#include <swivel/quat.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"

static swv_trs_d own_rest(const swvi_clip_fit *self, int32_t node)
{
    return swv_pose_local(self->editor->rest)[self->partners[node]];
}

typedef struct misfit {
    double angle, length, scale, distance;
} misfit;

static misfit misfit_of(const swvi_clip_fit *self, const swvi_restatement *how)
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

static bool is_inner(const swvi_clip_fit *self, int32_t node)
{
    const int32_t parent = self->other->nodes.parents[node], own = self->partners[node];
    return own >= 0 && parent >= 0 && self->partners[parent] >= 0 &&
           self->partners[parent] == self->editor->old->nodes.parents[own];
}

static bool is_inner_bone(const swvi_clip_fit *self, int32_t node)
{
    const swv_node_kind *kinds = self->other->nodes.kinds;
    return is_inner(self, node) && kinds[node] == SWV_NODE_BONE &&
           kinds[self->other->nodes.parents[node]] == SWV_NODE_BONE;
}

/* Relative to its own parent in both scenes. */
static swvi_restatement local_way(const swvi_clip_fit *self, int32_t node)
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

static void set_bones(swvi_clip_fit *self, const swv_mat4_d *axes, double factor)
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
static swv_mat4_d between_roots(const swvi_clip_fit *self, int32_t node)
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

static void choose_bones(swvi_clip_fit *self)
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
static int32_t find_anchor(const swvi_clip_fit *self, const swv_animation *animation, int32_t node)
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
swvi_restatement swvi_fit_way(const swvi_clip_fit *self, const swv_animation *animation,
                              int32_t node)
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

bool swvi_rests_differently(const swvi_clip_fit *self, int32_t node, double longest)
{
    const swvi_restatement how = swvi_fit_way(self, NULL, node);
    const misfit off = misfit_of(self, &how);
    return off.angle > SAME_ANGLE || off.scale > SAME_LENGTH ||
           (off.length > SAME_LENGTH && off.distance > SAME_LENGTH * SAME_LENGTH * longest);
}

/* Cameras, lights and their targets are no part of a character's motion. */
static bool is_part_of_model(const swvi_nodes *nodes, size_t node)
{
    return nodes->roles[node] == SWVI_ROLE_NONE && nodes->kinds[node] != SWV_NODE_CAMERA &&
           nodes->kinds[node] != SWV_NODE_LIGHT;
}

bool swvi_is_animated(const swv_scene *scene, size_t index, bool is_node)
{
    for (size_t a = 0; a < scene->animations.count; a++)
        if ((is_node ? swvi_animation_find_node
                     : swvi_animation_find_channel)(&scene->animations.items[a], index))
            return !is_node || is_part_of_model(&scene->nodes, index);
    return false;
}

static swv_status find_partners(swvi_clip_fit *self)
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
            self->other->nodes.kinds[node] == SWV_NODE_BONE &&
            swvi_is_animated(self->other, node, true))
            return swvi_fail(&build->report, SWV_ERR_UNSUPPORTED, NULL,
                             "several of the character's bones could be the clip's \"%.*s\"; "
                             "remove the other skeletons first",
                             SWVI_SHOW_STRING(self->other->nodes.names[node]));
    return swvi_find_channel_partners(&self->channel_partners, &build->scratch, character,
                                      self->other);
}

swv_status swvi_fit_clips(swvi_clip_fit *self, swvi_editor *editor)
{
    *self = (swvi_clip_fit){editor, .other = editor->edit->clips};
    SWVI_TRY(find_partners(self));
    choose_bones(self);
    return SWV_OK;
}
