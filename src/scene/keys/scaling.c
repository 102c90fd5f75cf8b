/* Scales that children undo, and the plain transforms that do the same. */
#include <math.h>
#include <string.h>

#include <swivel/mat4.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "math/vector/packed.h"
#include "scene/keys/motion.h"

/* What stands for a zero that has to be undone. Floats hold it and its inverse with room to spare,
 * and it shrinks a kilometre to a micrometre. */
static const double LEAST_SCALE = 1e-9;
/* Blended from frame to frame, a scale and its inverse then multiply to 1.6 at most. */
static const double MOST_BLENDED_RATIO = 4;
/* Shear in an axis that is shorter than this share of the longest counts for less, unless a
 * child makes it long again. */
static const double THIN_AXIS = 1e-3;

static const swv_vec3_d ONES = {1, 1, 1};

static bool is_even(swv_vec3_d v)
{
    return v.x == v.y && v.y == v.z;
}

static bool signal_is_still(const swvi_signal *signal)
{
    const swv_curve_d *curve = &signal->curve;
    const bool slopes_on = curve->before.mode == SWV_EXTRAPOLATION_SLOPE ||
                           curve->after.mode == SWV_EXTRAPOLATION_SLOPE;
    for (size_t i = 0; i < curve->count; i++) {
        const swv_curve_key_d *key = &curve->keys[i];
        const bool left_counts = i > 0 && key[-1].interpolation == SWV_INTERPOLATION_CUBIC;
        const bool right_counts = key->interpolation == SWV_INTERPOLATION_CUBIC;
        if (key->value != curve->keys->value ||
            ((left_counts || slopes_on) && key->left_slope != 0) ||
            ((right_counts || slopes_on) && key->right_slope != 0))
            return false;
    }
    return true;
}

bool swvi_track_is_still(const swv_animation *animation, const swvi_track *track)
{
    const swvi_layer *layer = &animation->layers[track->layer];
    return signal_is_still(&track->signals[0]) && signal_is_still(&track->signals[1]) &&
           signal_is_still(&track->signals[2]) &&
           (layer->is_base || signal_is_still(&layer->weight));
}

static bool are_same_keys(const swv_curve_key_d *a, const swv_curve_key_d *b)
{
    return a->time == b->time && a->value == b->value && a->left_slope == b->left_slope &&
           a->right_slope == b->right_slope && a->left_weight == b->left_weight &&
           a->right_weight == b->right_weight && a->interpolation == b->interpolation;
}

static bool are_same_signals(const swvi_signal *a, const swvi_signal *b)
{
    const swv_curve_d *x = &a->curve, *y = &b->curve;
    if (x->count != y->count || memcmp(&x->before, &y->before, sizeof x->before) != 0 ||
        memcmp(&x->after, &y->after, sizeof x->after) != 0)
        return false;
    for (size_t i = 0; i < x->count; i++)
        if (!are_same_keys(&x->keys[i], &y->keys[i]))
            return false;
    return x->count > 0 || a->constant == b->constant;
}

static const swv_sampler_d *scale_keys_of(const swvi_driven *driven)
{
    const swvi_plain_track *track = swvi_plain_track_of(driven, SWV_TRACK_SCALE);
    return track ? &track->sampler : NULL;
}

swv_vec3_d swvi_own_scale_at(const swv_scene *scene, size_t node, swvi_moment moment)
{
    const swvi_driven *driven = swvi_animation_find_node(moment.animation, node);
    const swv_sampler_d *keys = scale_keys_of(driven);
    double scale[3] = {1, 1, 1};
    if (keys) {
        swv_sampler_evaluate_d(scale, keys, moment.time);
        return vec3_at(scale);
    }
    if (scene->nodes.forms[node] != SWV_NODE_FORM_CHAIN)
        return scene->nodes.trs[node].scale;
    return driven
               ? swvi_driven_node_at(driven, SWVI_TERM_BIT(SWV_TERM_SCALING), moment).chain.scaling
               : scene->nodes.chains[node].scaling;
}

static swv_vec3_d scale_at(const swv_animation *animation, const swvi_driven *driven, double time)
{
    return swvi_own_scale_at(animation->scene, driven->target,
                             (swvi_moment){.animation = animation, .time = time});
}

/* Returns whether every key is even. Tangents count too. */
static bool survey_scale_keys(bool *varies, const swv_sampler_d *keys)
{
    bool are_even = true;
    for (size_t i = 0; i < keys->count * swvi_sampler_parts(keys); i++) {
        const double *value = keys->values + 3 * i, *first = keys->values;
        are_even &= is_even(vec3_at(value));
        *varies |= value[0] != first[0] || value[1] != first[1] || value[2] != first[2] ||
                   keys->interpolation == SWV_INTERPOLATION_CUBIC;
    }
    return are_even;
}

/* Sets is_one, is_even and varies for the node's own scale. A matrix hands down none. */
static void describe_own_scale(swvi_scaling *own, const swv_scene *scene,
                               const swv_animation *animation, size_t node)
{
    const bool is_matrix = scene->nodes.forms[node] == SWV_NODE_FORM_MATRIX && !own->driven;
    swv_vec3_d scale = is_matrix ? ONES : swvi_own_scale_at(scene, node, (swvi_moment){0});
    bool keeps_even = is_even(scale);
    for (size_t i = 0; own->driven && i < own->driven->track_count; i++) {
        const swvi_track *track = &own->driven->tracks[i];
        if (track->term != SWV_TERM_SCALING)
            continue;
        own->varies |= !swvi_track_is_still(animation, track);
        keeps_even = (keeps_even || animation->layers[track->layer].is_base) &&
                     are_same_signals(&track->signals[0], &track->signals[1]) &&
                     are_same_signals(&track->signals[0], &track->signals[2]);
    }
    if (scale_keys_of(own->driven))
        keeps_even = survey_scale_keys(&own->varies, scale_keys_of(own->driven));
    if (own->driven)
        scale = scale_at(animation, own->driven, animation->start);
    own->is_even = own->varies ? keeps_even : is_even(scale);
    own->is_one = !own->varies && own->is_even && scale.x == 1;
}

static void join_frames(swvi_scaling *scalings, int32_t node, int32_t parent)
{
    if (scalings[parent].leader < 0)
        scalings[parent].leader = parent;
    swvi_scaling *leader = &scalings[scalings[parent].leader];
    scalings[node].leader = scalings[parent].leader;
    scalings[node].next = leader->next;
    leader->next = node;
}

static void inherit(swvi_scaling *scalings, int32_t node, int32_t parent, swv_inherit_mode mode)
{
    swvi_scaling *own = &scalings[node], *above = &scalings[parent];
    if (mode == SWV_INHERIT_COMPENSATE && above->is_one)
        mode = SWV_INHERIT_CHILD_AXES;
    if (mode == SWV_INHERIT_PLAIN || (mode == SWV_INHERIT_CHILD_AXES && above->is_even))
        return;
    const bool compensates = mode == SWV_INHERIT_COMPENSATE;
    own->mode = mode;
    own->inherited_is_even = compensates && above->inherited_is_even;
    own->inherited_varies = compensates ? above->inherited_varies : above->varies;
    own->is_even &= own->inherited_is_even;
    own->varies |= own->inherited_varies;
    if (above->undone != SWVI_UNDONE_ALL)
        above->undone = compensates ? SWVI_UNDONE_ALL : SWVI_UNDONE_PROPORTIONS;
    if (above->varies)
        join_frames(scalings, node, parent);
}

void swvi_plan_scalings(swvi_walker *walker, const swv_animation *animation)
{
    const swvi_nodes *nodes = &walker->scene->nodes;
    for (size_t i = 0; i < walker->reach.nodes.count; i++) {
        const uint32_t node = walker->reach.nodes.items[i];
        swvi_scaling *own = &walker->scalings[node];
        *own = (swvi_scaling){.driven = swvi_animation_find_node(animation, node),
                              .mode = SWV_INHERIT_PLAIN,
                              .inherited_is_even = true,
                              .leader = -1,
                              .next = -1};
        if (!nodes->inherit_modes)
            continue;
        describe_own_scale(own, walker->scene, animation, node);
        if (nodes->parents[node] >= 0)
            inherit(walker->scalings, (int32_t)node, nodes->parents[node],
                    swvi_node_inherit_mode(nodes, node));
    }
}

static swv_vec3_d proportions_of(swv_vec3_d scale)
{
    const double largest = vec3_largest_magnitude(scale);
    return largest > 0 ? (swv_vec3_d){scale.x / largest, scale.y / largest, scale.z / largest}
                       : ONES;
}

static bool collapses(double from, double to)
{
    const double low = fmax(fmin(fabs(from), fabs(to)), LEAST_SCALE);
    return from * to < 0 || fmax(fabs(from), fabs(to)) > MOST_BLENDED_RATIO * low;
}

void swvi_hold_collapses(swvi_array *frames, const swv_animation *animation,
                         const swvi_scaling *scaling)
{
    swvi_key_time *keys = frames->items;
    swv_vec3_d last = ONES;
    for (size_t i = 0; i < frames->count; i++) {
        swv_vec3_d now = scale_at(animation, scaling->driven, keys[i].time);
        if (scaling->undone == SWVI_UNDONE_PROPORTIONS)
            now = proportions_of(now);
        if (i > 0 &&
            (collapses(last.x, now.x) || collapses(last.y, now.y) || collapses(last.z, now.z)))
            keys[i].jumps |= SWVI_JUMPS_HELD;
        last = now;
    }
}

static swv_vec3_d scale_in(swvi_scales scales, size_t frame)
{
    return scales.values[frame * scales.step];
}

/* What the node has to undo. */
static swv_vec3_d parent_scale(const swvi_motion *motion, size_t frame)
{
    const swv_vec3_d scale = scale_in(motion->parent->total, frame);
    return motion->own->mode == SWV_INHERIT_COMPENSATE ? scale : proportions_of(scale);
}

swv_vec3_d swvi_inherited_scale(const swvi_motion *motion, size_t frame)
{
    if (motion->own->mode == SWV_INHERIT_PLAIN)
        return ONES;
    return motion->own->mode == SWV_INHERIT_COMPENSATE ? scale_in(motion->parent->inherited, frame)
                                                       : parent_scale(motion, frame);
}

static bool lift(double *scale, double inherited, double least)
{
    if (!(fabs(*scale * inherited) < least))
        return false;
    *scale = (*scale < 0 ? -least : least) / fabs(inherited);
    return true;
}

swv_status swvi_keep_scales(swvi_scaling *own, swvi_arena *arena, const swvi_motion *motion)
{
    const size_t count = motion->line->count;
    swv_vec3_d *inherited = SWVI_ARENA_NEW(arena, swv_vec3_d, own->inherited_varies ? count : 1);
    swv_vec3_d *total = SWVI_ARENA_NEW(arena, swv_vec3_d, own->varies ? count : 1);
    if (!inherited || !total)
        return SWV_ERR_MEMORY;
    own->inherited = (swvi_scales){inherited, own->inherited_varies};
    own->total = (swvi_scales){total, own->varies};
    for (size_t i = 0; i < count; i++) {
        swv_vec3_d *s = &motion->local[i].scale;
        const swv_vec3_d c = inherited[i * own->inherited.step] = swvi_inherited_scale(motion, i);
        const double largest = vec3_largest_magnitude(swv_vec3_mul_d(c, *s));
        double least = LEAST_SCALE * largest;
        if (own->undone == SWVI_UNDONE_ALL)
            least = LEAST_SCALE * (largest > LEAST_SCALE ? fmin(largest, 1) : 1);
        const int lifted =
            lift(&s->x, c.x, least) + lift(&s->y, c.y, least) + lift(&s->z, c.z, least);
        if (lifted > 0 && !own->vanishes) {
            own->vanishes = true;
            own->vanish_time = motion->line->times[i];
        }
        total[i * own->total.step] = swv_vec3_mul_d(c, *s);
    }
    return SWV_OK;
}

/* Compares the axes of `wanted` with those of `trs` under a scale. That is how they lie in the
 * world, where a flat parent hides most of a local matrix. */
static double axes_error(const swv_mat4_d *wanted, const swv_trs_d *trs, swv_vec3_d above,
                         const swvi_scaling *own)
{
    const swv_mat4_d held = swv_trs_to_mat4_d(trs);
    const double least = (own->undone ? LEAST_SCALE : THIN_AXIS) * longest_axis(wanted);
    double error = 0;
    for (size_t i = 0; i < 3 && least > 0; i++) {
        const swv_vec3_d axis = vec3_at(wanted->m + 4 * i);
        const swv_vec3_d off = swv_vec3_sub_d(swv_vec3_mul_d(above, vec3_at(held.m + 4 * i)), axis);
        error =
            larger_of(error, swv_vec3_length_d(off) / larger_of(swv_vec3_length_d(axis), least));
    }
    return error;
}

/* An animated node's TRS replaces its matrix. */
static const swv_mat4_d *matrix_of(const swv_scene *scene, const swvi_motion *motion)
{
    return motion->own->driven ? NULL : swv_scene_node_matrix(scene, motion->node);
}

swv_trs_d swvi_nearest_local(double *shear, const swv_scene *scene, const swvi_motion *motion,
                             size_t frame)
{
    swv_trs_d local = motion->local[frame];
    if (motion->own->mode == SWV_INHERIT_PLAIN) {
        const swv_mat4_d *matrix = matrix_of(scene, motion);
        *shear = matrix ? axes_error(matrix, &local, ONES, motion->own) : 0;
        return local;
    }
    const swv_vec3_d above = parent_scale(motion, frame), c = swvi_inherited_scale(motion, frame);
    const swv_trs_d plain = swv_trs_without_inherit_d(&local, motion->own->mode, above, c, NULL);
    local.scale = swv_vec3_mul_d(c, local.scale);
    const swv_mat4_d wanted = swv_trs_to_mat4_d(&local);
    *shear = axes_error(&wanted, &plain, above, motion->own);
    return plain;
}

swv_status swvi_split_local(swv_trs_d *helper, swv_trs_d *node, const swv_scene *scene,
                            const swvi_motion *motion, size_t frame)
{
    const swv_mat4_d *matrix = matrix_of(scene, motion);
    if (matrix)
        return swv_mat4_to_trs_pair_d(helper, node, matrix);
    const bool is_plain = motion->own->mode == SWV_INHERIT_PLAIN;
    return swv_trs_pair_without_inherit_d(helper, node, &motion->local[frame], motion->own->mode,
                                          is_plain ? ONES : parent_scale(motion, frame),
                                          swvi_inherited_scale(motion, frame));
}
