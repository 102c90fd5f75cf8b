/* The tracks of one animation: each channel fitted within its share of the tolerance. */
#include <float.h>
#include <math.h>
#include <string.h>

#include <swivel/compare.h>

#include "math/in_double.h"
#include "math/vector/packed.h"
#include "scene/keys/bake.h"

/* In radians. A looser tolerance could take whole turns for rest. */
static const double LOOSEST_ANGLE = 0.25;

typedef struct baking {
    swvi_baker *baker;
    swvi_clip clip;
    swvi_arena *arena;
    uint64_t progress_start;
    size_t visited;
} baking;

static double *kept_copy(swvi_arena *arena, const double *numbers, size_t count)
{
    double *copy = SWVI_ARENA_NEW(arena, double, count);
    return copy ? memcpy(copy, numbers, count * sizeof *copy) : NULL;
}

/* Tracks with the same times as one of the last few share them. */
static double *known_times(const swvi_array *tracks, const swv_track_d *keys)
{
    enum { RECENT = 6 };
    for (size_t i = tracks->count; i-- > 0 && tracks->count - i <= RECENT;) {
        const swv_track_d *other = &((const swvi_baked_track *)tracks->items)[i].keys;
        if (other->count == keys->count &&
            memcmp(other->times, keys->times, keys->count * sizeof *keys->times) == 0)
            return other->times;
    }
    return NULL;
}

static swv_status keep_track(const baking *b, swvi_baked_track track)
{
    swv_track_d *keys = &track.keys;
    double *times = known_times(&b->baker->tracks, keys);
    keys->times = times ? times : kept_copy(b->arena, keys->times, keys->count);
    keys->values = kept_copy(b->arena, keys->values, keys->count * swv_track_width(keys->kind));
    swvi_baked_track *item =
        keys->times && keys->values ? swvi_array_push(&b->baker->tracks) : NULL;
    if (item)
        *item = track;
    return item ? SWV_OK : SWV_ERR_MEMORY;
}

/* One part of one node. */
typedef struct part_baking {
    const baking *whole;
    const swvi_motion *motion;
    swvi_part part;
    const swv_trs_d *frames;
    swvi_allowance *share;
} part_baking;

/* The error of a scale that counts as an angle of 1. Where the scale is undone further down, or
 * undoes another, each axis has to be true to its own length at every frame. */
static double scale_unit(const part_baking *p)
{
    const swvi_baker *baker = p->whole->baker;
    const bool is_undone = p->part == SWVI_PART_HELPER || p->motion->own->undone;
    const double stored = vec3_largest_magnitude(baker->stored[p->part][p->motion->node].scale);
    double largest = 0, thinnest = 1;
    for (size_t i = 0; i < p->motion->line->count; i++) {
        const swv_vec3_d s = vec3_absolute(p->frames[i].scale);
        const double longest = vec3_largest_magnitude(s);
        largest = larger_of(largest, longest);
        if (is_undone)
            thinnest = fmin(thinnest, fmin(s.x, fmin(s.y, s.z)) / larger_of(1, longest));
    }
    return fmin(fmin(thinnest, largest), stored > 0 ? stored : 1);
}

/* What an error of 1 in the channel comes to. */
static swvi_allowance cost_of_error(const part_baking *p, swv_track_kind kind)
{
    const swvi_extent *extent = &p->whole->baker->extents[p->motion->node];
    if (kind == SWV_TRACK_TRANSLATION)
        return (swvi_allowance){
            p->part == SWVI_PART_GEOMETRY ? extent->stretch : extent->link_stretch, 0};
    const double angle = kind == SWV_TRACK_SCALE ? 1 / fmax(scale_unit(p), 1e-30) : 1;
    return (swvi_allowance){
        angle * (extent->lever + (p->part == SWVI_PART_HELPER ? extent->link : 0)), angle};
}

static double given_tolerance(const swvi_baker *baker, const swv_trs_tolerance *given,
                              swv_track_kind kind)
{
    if (kind == SWV_TRACK_TRANSLATION)
        return given->translation * baker->length_factor;
    return kind == SWV_TRACK_ROTATION ? given->rotation : given->scale;
}

/* The node's own rotation comes last, and may use all that is left. */
static double tolerance_of(const part_baking *p, swv_track_kind kind, swvi_allowance cost)
{
    const swvi_baker *baker = p->whole->baker;
    const swv_trs_tolerance *each = baker->options.node_tolerances;
    double tolerance = each ? given_tolerance(baker, &each[p->motion->node], kind) : 0;
    if (tolerance == 0)
        tolerance = given_tolerance(baker, &baker->options.tolerance, kind);
    if (tolerance == 0)
        tolerance = (p->part == SWVI_PART_NODE && kind == SWV_TRACK_ROTATION ? 1 : 0.5) *
                    fmin(p->share->distance / cost.distance, p->share->angle / cost.angle);
    return fmin(fmax(tolerance, 0), kind == SWV_TRACK_ROTATION ? LOOSEST_ANGLE : (double)FLT_MAX);
}

static void spend(swvi_allowance *allowance, swvi_allowance cost, double error)
{
    if (error > 0) {
        allowance->distance = fmax(allowance->distance - cost.distance * error, 0);
        allowance->angle = fmax(allowance->angle - cost.angle * error, 0);
    }
}

static double lost_in_float(double value, double unit)
{
    /* Without volatile, GCC 12 drops the rounding where it vectorises two of these. */
    const volatile float rounded = (float)(value / unit);
    return value - (double)rounded * unit;
}

/* Where the unit that the keys will have is not known, the worst is assumed. */
static double rounding_of(const double *v, double unit)
{
    if (unit == 0)
        return swv_vec3_length_d(vec3_at(v)) * (double)FLT_EPSILON / 2;
    return swv_vec3_length_d((swv_vec3_d){lost_in_float(v[0], unit), lost_in_float(v[1], unit),
                                          lost_in_float(v[2], unit)});
}

static void judge_rounding(swvi_baked_track *track, const baking *b, double stretch)
{
    const swv_track_d *keys = &track->keys;
    const double size = swvi_size_of(b->baker, track->target);
    const double allowed = fmax(SWVI_FREE_ROUNDING * b->baker->sizes.metre / size,
                                swvi_relative_tolerance(b->baker, track->target) / 2);
    for (size_t i = 0; i < keys->count; i++) {
        const double miss =
            rounding_of(keys->values + 3 * i, b->baker->length_factor) * stretch / size;
        if (miss > allowed && miss > track->miss) {
            track->miss = miss;
            track->miss_time = keys->times[i] - b->clip.span.delay;
            track->by_rounding = true;
        }
    }
}

static swv_status bake_channel(const part_baking *p, swv_track_kind kind)
{
    static const double ones[] = {1, 1, 1};
    swvi_baker *baker = p->whole->baker;
    const size_t node = p->motion->node;
    const swvi_allowance cost = cost_of_error(p, kind);
    const swvi_channel channel = {kind,
                                  p->motion->line,
                                  swvi_channel_of(p->frames, kind),
                                  sizeof *p->frames,
                                  tolerance_of(p, kind, cost),
                                  baker->as_floats};
    swvi_fit fit;
    SWVI_TRY(swvi_fit_channel(&fit, &baker->fitted, &channel));
    const bool stays =
        !(p->part == SWVI_PART_NODE && swvi_is_keyed(p->motion->own->driven, kind)) &&
        swvi_fit_snap(&fit, swvi_channel_of(&baker->stored[p->part][node], kind),
                      channel.tolerance);
    if (!stays && kind == SWV_TRACK_SCALE)
        (void)swvi_fit_snap(&fit, ones, channel.tolerance);
    spend(p->share, cost, fit.residual);
    spend(&baker->extents[node].left, cost, fit.residual);

    swvi_baked_track track = {(uint32_t)node, p->part, fit.keys, .miss_time = fit.miss_time};
    const double miss = fit.miss * fmax(cost.distance / swvi_size_of(baker, node), cost.angle);
    if (miss > swvi_relative_tolerance(baker, node))
        track.miss = miss;
    else if (stays)
        return SWV_OK;
    if (baker->as_floats && kind == SWV_TRACK_TRANSLATION)
        judge_rounding(&track, p->whole, cost.distance);
    return keep_track(p->whole, track);
}

static swv_status advance(baking *b)
{
    swvi_walker *walker = &b->baker->walker;
    const size_t total = walker->reach.nodes.count + walker->reach.channels.count + 1;
    const uint64_t done = b->progress_start + (uint64_t)SWVI_PROGRESS_STEP * ++b->visited / total;
    return swvi_progress_add(&walker->progress, done - walker->progress.done, walker->report);
}

static swv_status bake_node(void *user, const swvi_motion *motion)
{
    static const swvi_part order[] = {SWVI_PART_HELPER, SWVI_PART_GEOMETRY, SWVI_PART_NODE};
    baking *b = user;
    swvi_baker *baker = b->baker;
    swvi_allowance share = swvi_take_share(baker, motion->node);
    const bool inherits =
        swvi_node_inherit_mode(&baker->walker.scene->nodes, motion->node) != SWV_INHERIT_PLAIN;
    if (!motion->own->driven && !(inherits && baker->extents[motion->node].is_moved))
        return advance(b);
    const swv_trs_d *parts[SWVI_PART_COUNT];
    SWVI_TRY(swvi_baker_split(parts, baker, motion));
    for (size_t i = 0; i < SWVI_PART_COUNT; i++) {
        const part_baking p = {b, motion, order[i], parts[order[i]], &share};
        if (!p.frames)
            continue;
        SWVI_TRY(bake_channel(&p, SWV_TRACK_SCALE));
        SWVI_TRY(bake_channel(&p, SWV_TRACK_TRANSLATION));
        SWVI_TRY(bake_channel(&p, SWV_TRACK_ROTATION));
    }
    return advance(b);
}

static swv_status bake_weight(baking *b, const swvi_driven *driven, const swvi_timeline *line,
                              size_t index)
{
    swvi_baker *baker = b->baker;
    if (!swvi_array_reserve(&baker->split, line->count))
        return SWV_ERR_MEMORY;
    double *weights = baker->split.items;
    for (size_t i = 0; i < line->count; i++)
        weights[i] = swvi_driven_weight_at(
            driven, index, (swvi_moment){.animation = b->clip.animation, .time = line->times[i]});
    const swvi_channel channel = {
        SWV_TRACK_WEIGHT, line, weights, sizeof *weights, swvi_weight_tolerance(baker),
        baker->as_floats};
    swvi_fit fit;
    SWVI_TRY(swvi_fit_channel(&fit, &baker->fitted, &channel));
    const double *stored = &baker->walker.scene->blend_channels.weights[index];
    if (!swvi_is_keyed(driven, SWV_TRACK_WEIGHT) && swvi_fit_snap(&fit, stored, 0))
        return advance(b);
    const bool misses = fit.miss > fmax(2 * channel.tolerance, SWV_DEFAULT_RELATIVE_TOLERANCE);
    SWVI_TRY(keep_track(b, (swvi_baked_track){(uint32_t)index, SWVI_PART_NODE, fit.keys,
                                              misses ? fit.miss : 0, fit.miss_time, false}));
    return advance(b);
}

static swv_status bake_weights(baking *b, const swvi_driven *driven)
{
    swvi_timeline line;
    SWVI_TRY(swvi_walker_weight_line(&line, &b->baker->walker, &b->clip, driven));
    for (size_t i = 0; i <= driven->followers; i++)
        SWVI_TRY(bake_weight(b, driven, &line, driven->target + i));
    return SWV_OK;
}

swv_status swvi_baker_bake(swvi_baker *baker, const swv_animation *animation, swvi_arena *arena)
{
    swvi_walker *walker = &baker->walker;
    const swv_scene *scene = walker->scene;
    baking b = {baker, swvi_baker_clip(baker, animation), arena, walker->progress.done, 0};
    baker->tracks.count = 0;
    if (!baker->extents)
        baker->extents = SWVI_ARENA_NEW(&baker->arena, swvi_extent, scene->nodes.count);
    if (!baker->extents)
        return SWV_ERR_MEMORY;
    SWVI_TRY(swvi_baker_measure(baker));
    SWVI_TRY(swvi_measure_extents(baker, &b.clip));
    SWVI_TRY(swvi_walk(walker, &b.clip, SWVI_WALK_ALL, bake_node, &b));
    for (size_t i = 0; i < animation->blend_channel_count; i++) {
        const swvi_driven *driven = &animation->blend_channels[i];
        SWVI_TRY(swvi_walker_blame(walker, bake_weights(&b, driven), "blend channel",
                                   scene->blend_channels.names[driven->target]));
    }
    return advance(&b);
}
