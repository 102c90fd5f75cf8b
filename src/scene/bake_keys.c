#include <swivel/baked_keys.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "scene/bake_keys_node.h"
#include "scene/options.h"
#include "scene/progress.h"
#include "scene/result.h"
#include "scene/within.h"

static const double DEFAULT_TOLERANCE = 1e-4;
/* A scale that the fitter misses by this much, however short the span, is passing a pole. */
static const double POLE_RESIDUAL = 0.25;

enum { WIDEST_VALUE = 4, FIRST_CAPACITY = 1024 };

struct swv_baked_keys {
    swv_baked_node *nodes;
    swv_track_d *weights;
    size_t node_count, weight_count;
};

typedef struct baker {
    const swv_scene *scene;
    const swv_animation *animation;
    swv_bake_keys_options options;
    swv_frame_change change;
    swvi_report report;
    swv_baked_keys *result;
    swvi_bake_meter *meter;
    size_t done; /* nodes and weights */
    bool cancelled;
    swvi_array scales;           /* swvi_node_scales, by node */
    swvi_array key_times, times; /* of the motion in hand: swvi_key_time, and double */
    swvi_array fitted_times, fitted_values;
    swvi_arena chain_times;
    swvi_chain_products products;
} baker;

static double or_default(double value, double fallback)
{
    return value == 0 ? fallback : value;
}

static swv_trs_tolerance tolerance_or(swv_trs_tolerance own, swv_trs_tolerance fallback)
{
    return (swv_trs_tolerance){or_default(own.translation, fallback.translation),
                               or_default(own.rotation, fallback.rotation),
                               or_default(own.scale, fallback.scale)};
}

static swv_status add_key_times(baker *bake, const swvi_driven *driven)
{
    const swv_animation *animation = bake->animation;
    if (!driven)
        return SWV_OK;
    const swv_status status =
        swvi_add_key_times(&bake->key_times, animation, driven, animation->start, animation->end);
    if (status == SWV_ERR_LIMIT)
        bake->meter->samples = UINT64_MAX; /* the cycles alone would use them all */
    return status;
}

static swv_status append_chain_times(baker *bake, const swvi_node_scales *known)
{
    for (size_t i = 0; i < known->chain_time_count; i++) {
        swvi_key_time *key = swvi_array_push(&bake->key_times);
        if (!key)
            return SWV_ERR_MEMORY;
        *key = known->chain_times[i];
    }
    return SWV_OK;
}

/* Starts the key times with those of a node and the varying scales above it, and keeps them for its
 * other descendants. Nodes keyed at the same times share one list. */
static swv_status gather_chain_times(baker *bake, int32_t node)
{
    swvi_node_scales *scales = bake->scales.items, *own = &scales[node];
    int32_t known = node;
    while (known >= 0 && !scales[known].chain_times)
        known = scales[known].inherited.varying;
    if (known >= 0)
        SWVI_TRY(append_chain_times(bake, &scales[known]));
    for (int32_t i = node; i != known; i = scales[i].inherited.varying)
        SWVI_TRY(add_key_times(bake, scales[i].driven));

    const size_t count = own->chain_time_count = bake->key_times.count;
    if (known >= 0 && count == scales[known].chain_time_count) {
        own->chain_times = scales[known].chain_times;
        return SWV_OK;
    }
    swvi_key_time *copy = SWVI_ARENA_NEW(&bake->chain_times, swvi_key_time, count);
    if (copy && count > 0)
        memcpy(copy, bake->key_times.items, count * sizeof *copy);
    own->chain_times = copy;
    return copy ? SWV_OK : SWV_ERR_MEMORY;
}

/* Gives the motion the range's ends around the gathered key times, or the start alone if still. */
static swv_status take_times(baker *bake, swv_motion_d *motion, bool moves)
{
    const swvi_key_time *keys = bake->key_times.items;
    const size_t count = bake->key_times.count;
    if (!swvi_array_reserve(&bake->times, count + 2))
        return SWV_ERR_MEMORY;
    double *times = bake->times.items;
    times[0] = bake->animation ? bake->animation->start : 0;
    times[count + 1] = bake->animation ? fmax(times[0], bake->animation->end) : 0;
    for (size_t i = 0; i < count; i++)
        times[i + 1] = fmin(fmax(keys[i].time, times[0]), times[count + 1]);
    motion->times = times;
    motion->count = moves ? count + 2 : 1;
    bake->key_times.count = 0;
    return SWV_OK;
}

static double *keep(baker *bake, const double *numbers, size_t count)
{
    double *copy = SWVI_ARENA_NEW(swvi_result_arena(bake->result), double, count);
    return copy ? memcpy(copy, numbers, count * sizeof *copy) : NULL;
}

static bool is_spent(const baker *bake)
{
    return bake->meter->samples > bake->scene->animations.max_samples;
}

typedef struct counted_motion {
    baker *bake;
    const swv_motion_d *motion;
} counted_motion;

static void count_sample(baker *bake)
{
    const swv_progress observer = bake->meter->observer;
    if (++bake->meter->samples % SWVI_PROGRESS_STEP == 0 && observer.report && !bake->cancelled)
        bake->cancelled = !observer.report(observer.user, bake->done,
                                           bake->result->node_count + bake->result->weight_count);
}

/* Past the limit, or once cancelled, it gives NaN, which is what stops the fitter. */
static void sample_counted(double *value, double time, void *user)
{
    const counted_motion *counted = user;
    counted->motion->sample(value, time, counted->motion->user);
    if (counted->motion->count > 1)
        count_sample(counted->bake);
    if (is_spent(counted->bake) || counted->bake->cancelled)
        *value = (double)NAN;
}

static swv_status bake_track(baker *bake, swv_track_d *out, swv_track_kind kind,
                             const swv_motion_d *motion, double tolerance, double *residual)
{
    swv_track_d track = {.count = FIRST_CAPACITY + 4 * motion->count, .kind = kind};
    const swv_motion_d counted = {sample_counted, &(counted_motion){bake, motion}, motion->times,
                                  motion->count};
    swv_status status = SWV_ERR_CAPACITY;
    while (status == SWV_ERR_CAPACITY) {
        if (!swvi_array_reserve(&bake->fitted_times, track.count) ||
            !swvi_array_reserve(&bake->fitted_values, bake->fitted_times.capacity))
            return SWV_ERR_MEMORY;
        track.times = bake->fitted_times.items;
        track.values = bake->fitted_values.items;
        status =
            swv_track_bake_d(&track, bake->fitted_times.capacity, &counted, tolerance, residual);
    }
    SWVI_TRY(status);
    *out = track;
    out->times = keep(bake, track.times, track.count);
    out->values = keep(bake, track.values, track.count * swv_track_width(kind));
    return out->times && out->values ? SWV_OK : SWV_ERR_MEMORY;
}

/* The node is undefined where its scale is largest. */
static void mark_pole(swv_baked_node *node)
{
    const size_t width = swv_track_width(SWV_TRACK_SCALE);
    size_t peak = 0;
    for (size_t i = 1; i < node->scale.count * width; i++)
        if (fabs(node->scale.values[i]) > fabs(node->scale.values[peak]))
            peak = i;
    node->residual = 1;
    node->residual_time = node->scale.times[peak / width];
    node->undefined = true;
}

static swv_status bake_node_track(baker *bake, swv_track_d *out, swv_track_kind kind,
                                  const swv_motion_d *motion, double tolerance)
{
    swvi_node_motion *node = motion->user;
    double residual = 0;
    node->kind = kind;
    SWVI_TRY(bake_track(bake, out, kind, motion, tolerance, &residual));
    if (kind == SWV_TRACK_SCALE && node->mode != SWV_INHERIT_PLAIN && residual > POLE_RESIDUAL)
        mark_pole(node->baked);
    return SWV_OK;
}

static swv_status bake_node(baker *bake, size_t index)
{
    swv_baked_node *baked = &bake->result->nodes[index];
    *baked = (swv_baked_node){0};
    swvi_node_motion node = {.scene = bake->scene,
                             .animation = bake->animation,
                             .change = &bake->change,
                             .scales = bake->scales.items,
                             .products = &bake->products,
                             .node = index,
                             .baked = baked};
    swvi_node_motion_begin(&node);

    const swvi_driven *driven = node.scales[index].driven;
    const int32_t scaled_by = swvi_node_motion_scaled_by(&node);
    if (scaled_by >= 0)
        SWVI_TRY(gather_chain_times(bake, scaled_by));
    SWVI_TRY(add_key_times(bake, driven));
    swv_motion_d motion = {.sample = swvi_node_motion_sample, .user = &node};
    SWVI_TRY(take_times(bake, &motion, driven || scaled_by >= 0));
    if (scaled_by >= 0 && node.scales[scaled_by].inherited.varying >= 0 &&
        !swvi_chain_products_reserve(&bake->products, bake->scene->nodes.count, motion.count))
        return SWV_ERR_MEMORY;

    swv_trs_tolerance within = bake->options.tolerance;
    if (bake->options.node_tolerances)
        within = tolerance_or(bake->options.node_tolerances[index], within);
    SWVI_TRY(bake_node_track(bake, &baked->translation, SWV_TRACK_TRANSLATION, &motion,
                             within.translation));
    SWVI_TRY(bake_node_track(bake, &baked->rotation, SWV_TRACK_ROTATION, &motion, within.rotation));
    SWVI_TRY(bake_node_track(bake, &baked->scale, SWV_TRACK_SCALE, &motion, within.scale));
    swvi_node_motion_end(&node);
    return SWV_OK;
}

typedef struct weight_motion {
    const swv_animation *animation;
    const swvi_driven *driven; /* or NULL */
    size_t channel;
    double stored;
} weight_motion;

static void sample_weight(double *value, double time, void *user)
{
    const weight_motion *weight = user;
    const swvi_moment moment = {.animation = weight->animation, .time = time};
    *value = weight->driven ? swvi_driven_weight_at(weight->driven, weight->channel, moment)
                            : weight->stored;
}

static swv_status bake_weight(baker *bake, size_t channel)
{
    const swvi_driven *driven = swvi_animation_find_channel(bake->animation, channel);
    weight_motion weight = {bake->animation, driven, channel,
                            bake->scene->blend_channels.weights[channel]};
    swv_motion_d motion = {.sample = sample_weight, .user = &weight};
    SWVI_TRY(add_key_times(bake, driven));
    SWVI_TRY(take_times(bake, &motion, driven != NULL));
    return bake_track(bake, &bake->result->weights[channel], SWV_TRACK_WEIGHT, &motion,
                      bake->options.weight_tolerance, NULL);
}

static swv_status blame(baker *bake, swv_status status, const char *what, const char *name)
{
    if (status == SWV_OK || status == SWV_ERR_MEMORY)
        return status;
    if (bake->cancelled)
        return swvi_fail(&bake->report, SWV_ERR_CANCELLED, NULL, "cancelled");
    if (is_spent(bake))
        return swvi_fail(
            &bake->report, SWV_ERR_LIMIT, NULL,
            "%s \"%.*s\": baking its motion needs more than the sample limit of %" PRIu64, what,
            SWVI_SHOW_STRING(name), bake->scene->animations.max_samples);
    const char *cause = "its animation is not finite";
    if (status == SWV_ERR_ARGUMENT)
        cause = "its tolerance is negative or not a number";
    if (status == SWV_ERR_LIMIT)
        cause = "it needs too many keys; raise the tolerance or shorten the animation";
    return swvi_fail(&bake->report, status, NULL, "%s \"%.*s\": %s", what, SWVI_SHOW_STRING(name),
                     cause);
}

static swv_status bake_all(baker *bake)
{
    const swv_scene *scene = bake->scene;
    swv_baked_keys *result = bake->result;
    result->node_count = scene->nodes.count;
    result->weight_count = scene->blend_channels.count;
    result->nodes = SWVI_ARENA_NEW(swvi_result_arena(result), swv_baked_node, result->node_count);
    result->weights = SWVI_ARENA_NEW(swvi_result_arena(result), swv_track_d, result->weight_count);
    if (!result->nodes || !result->weights ||
        !swvi_array_reserve(&bake->scales, result->node_count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < result->node_count; i++, bake->done++)
        SWVI_TRY(blame(bake, bake_node(bake, i), "node", scene->nodes.names[i]));

    for (size_t i = 0; i < result->weight_count; i++, bake->done++)
        SWVI_TRY(
            blame(bake, bake_weight(bake, i), "blend channel", scene->blend_channels.names[i]));
    return SWV_OK;
}

static swv_status bake_with_scratch(baker *bake)
{
    swvi_heap *heap = swvi_result_arena(bake->result)->heap;
    bake->scales = (swvi_array){.heap = heap, .item_size = sizeof(swvi_node_scales)};
    bake->key_times = (swvi_array){.heap = heap, .item_size = sizeof(swvi_key_time)};
    bake->times = bake->fitted_times = (swvi_array){.heap = heap, .item_size = sizeof(double)};
    bake->fitted_values = (swvi_array){.heap = heap, .item_size = WIDEST_VALUE * sizeof(double)};
    bake->chain_times = (swvi_arena){.heap = heap};
    bake->products = swvi_chain_products_make(heap);
    const swv_status status = bake_all(bake);
    swvi_arena_release(&bake->chain_times);
    swvi_chain_products_release(&bake->products);
    swvi_array_release(&bake->scales);
    swvi_array_release(&bake->key_times);
    swvi_array_release(&bake->times);
    swvi_array_release(&bake->fitted_times);
    swvi_array_release(&bake->fitted_values);
    return status;
}

static swv_status read_options(baker *bake, const swv_bake_keys_options *options)
{
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&bake->report, swv_bake_keys_options, options));
    if (options)
        bake->options = *options;
    const swv_frame own = bake->scene->frame, frame = swv_frame_or(bake->options.frame, own);
    const swv_status status = swv_frame_change_between(&bake->change, own, frame);
    if (status != SWV_OK)
        return swvi_fail(&bake->report, status, NULL, "cannot change to that frame: %s",
                         swv_status_text(status));
    const swv_trs_tolerance defaults = {DEFAULT_TOLERANCE / frame.unit_meters, DEFAULT_TOLERANCE,
                                        DEFAULT_TOLERANCE};
    bake->options.tolerance = tolerance_or(bake->options.tolerance, defaults);
    bake->options.weight_tolerance = or_default(bake->options.weight_tolerance, DEFAULT_TOLERANCE);
    return SWV_OK;
}

swv_status swvi_bake_keys_within(swv_baked_keys **out, swvi_heap *heap, swvi_bake_meter *meter,
                                 const swv_scene *scene, const swv_animation *animation,
                                 const swv_bake_keys_options *options, swv_error *error)
{
    baker bake = {
        .scene = scene, .animation = animation, .meter = meter, .report = {.error = error}};
    if (animation && animation->scene != scene)
        return swvi_fail(&bake.report, SWV_ERR_ARGUMENT, NULL, "the animation is of another scene");
    SWVI_TRY(read_options(&bake, options));

    bake.result = SWVI_RESULT_NEW(heap, swv_baked_keys);
    const swv_status status = bake.result ? bake_with_scratch(&bake) : SWV_ERR_MEMORY;
    SWVI_TRY(swvi_result_finish(bake.result, status, heap, &bake.report));
    *out = bake.result;
    return SWV_OK;
}

swv_status swv_scene_bake_keys(swv_baked_keys **out, const swv_scene *scene,
                               const swv_animation *animation, const swv_bake_keys_options *options,
                               swv_error *error)
{
    if (!out || !scene)
        return swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                         "the result or the scene is NULL");
    swvi_heap heap = scene->heap; /* a copy, as other threads may be reading the scene */
    SWVI_TRY(
        swvi_bake_keys_within(out, &heap, &(swvi_bake_meter){0}, scene, animation, options, error));
    swvi_result_detach(*out);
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
    return (swv_trs_d){{t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}};
}
