/* swv_scene_bake_keys: a track for every channel, whether it moves or not, in the caller's frame.
 */
#include "scene/keys/baked_keys.h"

#include <math.h>

#include "math/in_double.h"
#include "math/vector/packed.h"
#include "scene/animation/key_map.h"
#include "scene/keys/bake.h"
#include "support/options.h"
#include "support/result.h"

/* Shear up to this comes from rounding in the product of the ancestors' scales. */
static const double ROUNDING = 1e-12;

typedef struct assembler {
    swvi_baker baker;
    const swv_animation *animation;
    swv_frame_change change;
    swv_baked_keys *result;
    swvi_arena *arena;
    double *zero; /* the time of a lone key */
    bool has_helpers;
} assembler;

static bool make_still(swv_baked_node *out, const assembler *a, const swv_trs_d *stored)
{
    swv_trs_d *trs = SWVI_ARENA_NEW(a->arena, swv_trs_d, 1);
    if (!out || !trs)
        return false;
    *trs = swv_reframe_trs_d(stored, &a->change);
    *out = (swv_baked_node){
        .translation = {a->zero, (double *)&trs->translation, 1, SWV_TRACK_TRANSLATION, false},
        .rotation = {a->zero, (double *)&trs->rotation, 1, SWV_TRACK_ROTATION, false},
        .scale = {a->zero, (double *)&trs->scale, 1, SWV_TRACK_SCALE, false}};
    return true;
}

static bool add_part(const assembler *a, swvi_part part, size_t node)
{
    swv_baked_node *baked = SWVI_ARENA_NEW(a->arena, swv_baked_node, 1);
    a->result->parts[SWVI_PART_COUNT * node + part] = baked;
    return make_still(baked, a, &a->baker.stored[part][node]);
}

static void reframe_keys(swv_track_d *keys, const swv_frame_change *change)
{
    for (size_t i = 0; i < keys->count; i++) {
        double *value = keys->values + i * swv_track_width(keys->kind);
        swvi_reframe_key(value, keys->kind, change);
    }
}

static swv_track_d *place_of(const assembler *a, const swvi_baked_track *track, bool with_helpers)
{
    if (track->keys.kind == SWV_TRACK_WEIGHT)
        return &a->result->weights[track->target];
    swv_baked_node *node =
        track->part == SWVI_PART_NODE && !with_helpers
            ? &a->result->nodes[track->target]
            : a->result->parts[SWVI_PART_COUNT * (size_t)track->target + track->part];
    if (!node)
        return NULL;
    if (track->keys.kind == SWV_TRACK_ROTATION)
        return &node->rotation;
    return track->keys.kind == SWV_TRACK_SCALE ? &node->scale : &node->translation;
}

static swv_status add_motion(assembler *a, bool with_helpers)
{
    if (!a->animation)
        return SWV_OK;
    SWVI_TRY(swvi_baker_bake(&a->baker, a->animation, a->arena));
    for (size_t i = 0; i < a->baker.tracks.count; i++) {
        swvi_baked_track *track = (swvi_baked_track *)a->baker.tracks.items + i;
        swv_track_d *place = place_of(a, track, with_helpers);
        reframe_keys(&track->keys, &a->change);
        if (place)
            *place = track->keys;
    }
    return SWV_OK;
}

/* What the animation does not reach shears as it is stored. */
static swv_status survey(assembler *a)
{
    swvi_baker *baker = &a->baker;
    SWVI_TRY(swvi_baker_survey(baker, NULL));
    if (!a->animation)
        return SWV_OK;
    swvi_reach *reach = &baker->walker.reach;
    (void)swvi_reach_find(reach, a->animation, SIZE_MAX);
    for (size_t i = 0; i < reach->nodes.count; i++)
        baker->needs[reach->nodes.items[i]] = (swvi_node_needs){0};
    return swvi_baker_survey(baker, a->animation);
}

static void describe(swv_baked_node *node, const swvi_node_needs *needs, double delay)
{
    node->undefined = needs->undoes_zero;
    node->geometry_moves = needs->has_geometry;
    node->residual = needs->shear > ROUNDING ? needs->shear : 0;
    if (needs->undoes_zero || node->residual > 0)
        node->residual_time =
            fmax((needs->undoes_zero ? needs->zero_time : needs->shear_time) + delay, 0);
}

/* Every node as its nearest TRS, as if it could have no helper. */
static swv_status bake_nearest(assembler *a, bool *needs_helper)
{
    swvi_baker *baker = &a->baker;
    for (size_t i = 0; i < a->result->node_count; i++) {
        needs_helper[i] = baker->needs[i].has_helper;
        a->has_helpers |= needs_helper[i];
        baker->needs[i].has_helper = false;
    }
    SWVI_TRY(swvi_baker_pose_stored(baker));
    const double delay = swv_animation_span(a->animation, &baker->options.timing).delay;
    for (size_t i = 0; i < a->result->node_count; i++) {
        swv_baked_node *node = &a->result->nodes[i];
        if (!make_still(node, a, &baker->stored[SWVI_PART_NODE][i]) ||
            (baker->needs[i].has_geometry && !add_part(a, SWVI_PART_GEOMETRY, i)))
            return SWV_ERR_MEMORY;
        describe(node, &baker->needs[i], delay);
    }
    return add_motion(a, false);
}

static swv_status bake_helpers(assembler *a, const bool *needs_helper)
{
    for (size_t i = 0; i < a->result->node_count; i++)
        a->baker.needs[i].has_helper = needs_helper[i];
    SWVI_TRY(swvi_baker_pose_stored(&a->baker));
    for (size_t i = 0; i < a->result->node_count; i++) {
        if (needs_helper[i] &&
            (!add_part(a, SWVI_PART_HELPER, i) || !add_part(a, SWVI_PART_NODE, i)))
            return SWV_ERR_MEMORY;
    }
    return add_motion(a, true);
}

static bool is_finite(const swv_baked_node *node)
{
    return !node || (reals_are_finite(node->translation.values, 3 * node->translation.count) &&
                     isfinite(node->residual));
}

/* A change of unit may overflow. */
static swv_status check_finite(const assembler *a)
{
    for (size_t i = 0; i < a->result->node_count; i++) {
        swv_baked_node *const *parts = a->result->parts + SWVI_PART_COUNT * i;
        if (!is_finite(&a->result->nodes[i]) || !is_finite(parts[0]) || !is_finite(parts[1]) ||
            !is_finite(parts[2]))
            return swvi_walker_blame(&a->baker.walker, SWV_ERR_NOT_FINITE, "node",
                                     a->baker.walker.scene->nodes.names[i]);
    }
    return SWV_OK;
}

static swv_status assemble(assembler *a, swvi_heap *heap, const swv_scene *scene,
                           swvi_report *report)
{
    const size_t nodes = scene->nodes.count, weights = scene->blend_channels.count;
    SWVI_TRY(swvi_baker_begin(&a->baker, heap, scene, report));
    a->arena = swvi_result_arena(a->result);
    a->zero = SWVI_ARENA_ZEROED(a->arena, double, 1 + weights);
    const swv_span span = swv_animation_span(a->animation, &a->baker.options.timing);
    *a->result =
        (swv_baked_keys){SWVI_ARENA_NEW(a->arena, swv_baked_node, nodes),
                         SWVI_ARENA_ZEROED(a->arena, swv_baked_node *, SWVI_PART_COUNT * nodes),
                         SWVI_ARENA_NEW(a->arena, swv_track_d, weights),
                         nodes,
                         weights,
                         span.end + span.delay,
                         swv_scene_frame_rate(scene),
                         a->animation ? a->animation->frame_origin + span.delay : 0,
                         scene->heap};
    bool *needs_helper = SWVI_ARENA_NEW(&a->baker.arena, bool, nodes);
    if (!a->zero || !a->result->nodes || !a->result->parts || !a->result->weights || !needs_helper)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < weights; i++) {
        a->zero[1 + i] = scene->blend_channels.weights[i];
        a->result->weights[i] = (swv_track_d){a->zero, &a->zero[1 + i], 1, SWV_TRACK_WEIGHT, false};
    }
    SWVI_TRY(survey(a));
    SWVI_TRY(bake_nearest(a, needs_helper));
    if (a->has_helpers)
        SWVI_TRY(bake_helpers(a, needs_helper));
    return check_finite(a);
}

static bool is_tolerance(const swv_trs_tolerance *t)
{
    return t->translation >= 0 && t->rotation >= 0 && t->scale >= 0;
}

static swv_status check_tolerances(const swv_bake_keys_options *options, const swv_scene *scene,
                                   swvi_report *report)
{
    if (!is_tolerance(&options->tolerance) || !(options->weight_tolerance >= 0) ||
        !(options->distance >= 0))
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "a tolerance is negative or not a number");
    for (size_t i = 0; options->node_tolerances && i < scene->nodes.count; i++)
        if (!is_tolerance(&options->node_tolerances[i]))
            return swvi_fail(report, SWV_ERR_ARGUMENT, NULL,
                             "node \"%.*s\": its tolerance is negative or not a number",
                             SWVI_SHOW_STRING(scene->nodes.names[i]));
    return SWV_OK;
}

static swv_status take_options(assembler *a, const swv_scene *scene,
                               const swv_bake_keys_options *given, swvi_report *report)
{
    swv_bake_keys_options *options = &a->baker.options;
    SWVI_TRY(SWVI_COPY_OPTIONS(options, report, swv_bake_keys_options, given, distance));
    const swv_status status = swv_frame_change_between(&a->change, scene->frame,
                                                       swv_frame_or(options->frame, scene->frame));
    if (status != SWV_OK)
        return swvi_fail(report, status, NULL, "cannot change to that frame: %s",
                         swv_status_text(status));
    a->baker.length_factor = 1 / swv_reframe_length_d(1, &a->change);
    SWVI_TRY(swvi_check_timing(&options->timing, report));
    return check_tolerances(options, scene, report);
}

swv_status swv_scene_bake_keys(swv_baked_keys **out, const swv_scene *scene,
                               const swv_animation *animation, const swv_bake_keys_options *options,
                               swv_error *error)
{
    swvi_report report = {.error = error};
    if (!out || !scene)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL, "the result or the scene is NULL");
    if (animation && animation->scene != scene)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL, "the animation is of another scene");
    assembler a = {.animation = animation};
    SWVI_TRY(take_options(&a, scene, options, &report));
    swvi_heap heap = scene->heap; /* a copy, as other threads may be reading the scene */
    a.result = SWVI_RESULT_NEW(&heap, swv_baked_keys);
    if (!a.result)
        return swvi_heap_fail(&heap, &report);
    const swv_status status = assemble(&a, &heap, scene, &report);
    swvi_baker_release(&a.baker);
    SWVI_TRY(swvi_result_finish(a.result, status, &heap, &report));
    *out = swvi_result_detach(a.result);
    return SWV_OK;
}

void swv_baked_keys_free(swv_baked_keys *keys)
{
    swvi_result_free(keys);
}

const swv_baked_node *swv_baked_keys_node(const swv_baked_keys *keys, size_t node)
{
    return node < keys->node_count ? &keys->nodes[node] : NULL;
}

const swv_baked_node *swv_baked_keys_part(const swv_baked_keys *keys, size_t node,
                                          swv_baked_part part)
{
    const bool exists = node < keys->node_count && part >= 0 && part < SWVI_PART_COUNT;
    return exists ? keys->parts[SWVI_PART_COUNT * node + (size_t)part] : NULL;
}

const swv_track_d *swv_baked_keys_weight(const swv_baked_keys *keys, size_t channel)
{
    return channel < keys->weight_count ? &keys->weights[channel] : NULL;
}

swv_trs_d swv_baked_node_evaluate(const swv_baked_node *node, double time)
{
    double t[3] = {0}, r[4] = {0}, s[3] = {0};
    swv_track_evaluate_d(t, &node->translation, time);
    swv_track_evaluate_d(r, &node->rotation, time);
    swv_track_evaluate_d(s, &node->scale, time);
    return (swv_trs_d){vec3_at(t), quat_at(r), vec3_at(s)};
}
