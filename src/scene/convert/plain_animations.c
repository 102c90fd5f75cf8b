/* The animations of a plain scene. */
#include <math.h>

#include "scene/convert/plain.h"
#include "support/catalog.h"
#include "support/text/number.h"

/* A take outlasts its keys if it stands still for longer than they move, and for this many seconds.
 */
static const double LONG_PAUSE = 1;

bool swvi_is_converted(const swv_animation *animation)
{
    return animation->origin.number != 0 || !swv_animation_is_empty(animation);
}

/* Weights that are new have to be straight, for the writer to join them by mesh. */
bool swvi_needs_baking(const swv_animation *animation, const swv_timing *timing)
{
    for (size_t i = 0; i < animation->plain_track_count; i++)
        if (swvi_sets_weights(&animation->plain_tracks[i]) &&
            animation->plain_tracks[i].origin.number == 0)
            return true;
    return animation->layers || animation->scene->nodes.inherit_modes || animation->is_trimmed ||
           animation->is_sampled || timing->frames_per_second > 0 ||
           timing->range == SWV_RANGE_GIVEN;
}

typedef struct span_text {
    char start[SWVI_NUMBER_SIZE], end[SWVI_NUMBER_SIZE];
} span_text;

static span_text show_span(double start, double end)
{
    span_text text;
    swvi_format_rounded(text.start, start, 6);
    swvi_format_rounded(text.end, end, 6);
    return text;
}

/* The caller's own. */
static const swv_animation *named_in_notes(const swvi_plain_maker *maker,
                                           const swv_animation *animation)
{
    return maker->conversion->notes.scene->animations.items +
           (animation - maker->source->animations.items);
}

static void note_range(const swvi_plain_maker *maker, const swv_animation *animation, swv_span span)
{
    const swv_range_kind range = maker->baker.options.timing.range;
    const swvi_key_range keys = swvi_animation_key_range(animation);
    const span_text played = show_span(span.start, span.end),
                    keyed = show_span(keys.start, keys.end);
    const double moving = fmin(keys.end, span.end) - fmax(keys.start, span.start);
    const double still = span.end - span.start - moving;
    swv_convert_note note = {SWV_CONVERT_CHANGED, -1,
                             .animation = named_in_notes(maker, animation)};
    if (range == SWV_RANGE_TAKE && span.start < 0)
        swvi_note(&maker->conversion->notes, note,
                  "it starts at %s s and is delayed, as glTF has no time before 0", played.start);
    if (range == SWV_RANGE_TAKE && keys.is_cut) {
        note.kind = SWV_CONVERT_LEFT_OUT;
        swvi_note(&maker->conversion->notes, note,
                  "its range of %s to %s s cuts its keys, which run from %s to %s s; --range keys "
                  "keeps them all",
                  played.start, played.end, keyed.start, keyed.end);
    } else if (!keys.goes_on && keys.start < keys.end &&
               (range == SWV_RANGE_TAKE ? still > fmax(moving, LONG_PAUSE) : moving < 0)) {
        swvi_note(&maker->conversion->notes, note,
                  "its range is %s to %s s, but its keys run only from %s to %s s; --range keys "
                  "leaves out the rest",
                  played.start, played.end, keyed.start, keyed.end);
    }
}

static void note_miss(const swvi_plain_maker *maker, const swv_animation *animation,
                      const swvi_baked_track *track)
{
    const bool is_weight = track->keys.kind == SWV_TRACK_WEIGHT;
    const swv_convert_note note = {
        SWV_CONVERT_INEXACT, is_weight ? -1 : swvi_source_node(maker->conversion, track->target),
        track->miss, named_in_notes(maker, animation), .time = track->miss_time};
    if (track->by_rounding)
        swvi_note(&maker->conversion->notes, note, "it is too far from its parent for float keys");
    else if (maker->baker.options.timing.frames_per_second > 0)
        swvi_note(&maker->conversion->notes, note, "resampling loses some of the motion");
    else
        swvi_note(&maker->conversion->notes, note,
                  "keys are closer than glTF's float times can be");
}

static swvi_origin origin_of(const swv_animation *source, const swvi_baked_track *track)
{
    const bool is_own = track->part == SWVI_PART_NODE && track->keys.kind != SWV_TRACK_WEIGHT;
    return swvi_origin_of_new_keys(is_own ? swvi_animation_find_node(source, track->target) : NULL,
                                   track->keys.kind);
}

static swv_status bake_tracks(swv_animation *out, swvi_plain_maker *maker,
                              const swv_animation *source)
{
    swvi_arena *arena = &maker->build->scene->arena;
    SWVI_TRY(swvi_baker_bake(&maker->baker, source, arena));
    const swvi_baked_track *baked = maker->baker.tracks.items;
    const size_t count = maker->baker.tracks.count;
    swvi_plain_track *tracks = SWVI_ARENA_NEW(arena, swvi_plain_track, count);
    if (!tracks)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const bool is_weight = baked[i].keys.kind == SWV_TRACK_WEIGHT;
        if (baked[i].miss > 0 &&
            (is_weight || maker->source->nodes.roles[baked[i].target] != SWVI_ROLE_VIEWPORT))
            note_miss(maker, source, &baked[i]);
        tracks[i] = (swvi_plain_track){
            is_weight ? baked[i].target : maker->parts[baked[i].part][baked[i].target],
            swvi_sampler_of(&baked[i].keys), origin_of(source, &baked[i])};
        maker->build->stored_keys += baked[i].keys.count;
    }
    out->layers = NULL;
    out->track_count = 0;
    return swvi_animation_set_plain_tracks(out, arena, tracks, count);
}

static swv_status choose_frames(swvi_array *frames, const swvi_clip *clip,
                                const swvi_plain_track *track)
{
    const swvi_driven driven = {.plain_tracks = track, .plain_track_count = 1}, *member = &driven;
    const double most = fmin((double)clip->animation->scene->animations.max_samples, 0x1p31);
    const swvi_frame_query query = {clip->animation, clip->span, &member, 1, false, (size_t)most};
    SWVI_TRY(swvi_find_frames(frames, &query));
    if (clip->grid_rate == 0 || track->sampler.interpolation == SWV_INTERPOLATION_STEP)
        return SWV_OK;
    SWVI_TRY(swvi_add_grid_frames(frames, clip->grid_rate, &query));
    swvi_key_time *items = frames->items;
    size_t kept = 0;
    for (size_t i = 0; i < frames->count; i++)
        if (items[i].on_grid)
            items[kept++] = items[i];
    frames->count = kept;
    return SWV_OK;
}

/* Nothing is known of what it drives, so it is played number by number, and not thinned. */
static swv_status resample(swvi_plain_track *track, swvi_plain_maker *maker, swvi_clip clip)
{
    swv_sampler_d keys = track->sampler;
    swvi_array *frames = &maker->baker.walker.frames;
    if (maker->baker.options.timing.range != SWV_RANGE_GIVEN && !clip.animation->is_trimmed &&
        track->origin.number != 0) {
        clip.span.start = fmax(fmin(clip.span.start, keys.times[0]), -clip.span.delay);
        clip.span.end = fmax(clip.span.end, keys.times[keys.count - 1]); /* it may outlast nodes */
    }
    SWVI_TRY(choose_frames(frames, &clip, track));
    const size_t width = swvi_sampler_width(&keys), count = frames->count;
    double *times =
        swvi_arena_allocate(&maker->build->scene->arena, count, (1 + width) * sizeof(double));
    if (!times)
        return SWV_ERR_MEMORY;
    const swvi_key_time *at = frames->items;
    for (size_t k = 0; k < width; k++, keys.values++)
        for (size_t i = 0; i < count; i++)
            swv_sampler_evaluate_d(&times[count + i * width + k], &keys, at[i].time);
    for (size_t i = 0; i < count; i++)
        times[i] = at[i].time + clip.span.delay;
    const bool steps = keys.interpolation == SWV_INTERPOLATION_STEP;
    track->sampler = (swv_sampler_d){
        times, times + count, keys.values_stride,
        count, keys.kind,     steps ? SWV_INTERPOLATION_STEP : SWV_INTERPOLATION_LINEAR};
    track->origin.marks |= SWVI_CHANGED | SWVI_RETIMED;
    return SWV_OK;
}

/* Tracks that shared their times still do. */
static swv_status delay(swvi_plain_track *track, swvi_catalog *made, swvi_arena *arena, double by)
{
    swv_sampler_d *keys = &track->sampler;
    bool is_new = false;
    const uint64_t key[] = {(uintptr_t)keys->times, keys->count};
    double **times = (double **)swvi_catalog_enter(&is_new, made, key, sizeof key);
    if (times && is_new)
        *times = SWVI_ARENA_NEW(arena, double, keys->count);
    if (!times || !*times)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; is_new && i < keys->count; i++)
        (*times)[i] = keys->times[i] + by;
    keys->times = *times;
    track->origin.marks |= SWVI_RETIMED;
    return SWV_OK;
}

static swv_status retime(swv_animation *out, swvi_plain_maker *maker, swvi_clip clip, bool bakes)
{
    swvi_arena *arena = &maker->build->scene->arena;
    swvi_catalog made = {.arena = &maker->build->scratch, .value_size = sizeof(double *)};
    swvi_other_track *others =
        SWVI_ARENA_COPY(arena, swvi_other_track, out->other_tracks, out->other_track_count);
    out->other_tracks = others;
    for (size_t i = 0; others && i < out->other_track_count; i++)
        SWVI_TRY(bakes ? swvi_walker_blame(&maker->baker.walker,
                                           resample(&others[i].keys, maker, clip), "animation",
                                           out->name)
                       : delay(&others[i].keys, &made, arena, clip.span.delay));
    if (!others || bakes)
        return others ? bake_tracks(out, maker, clip.animation) : SWV_ERR_MEMORY;
    swvi_plain_track *tracks =
        SWVI_ARENA_COPY(arena, swvi_plain_track, out->plain_tracks, out->plain_track_count);
    for (size_t i = 0; tracks && i < out->plain_track_count; i++)
        SWVI_TRY(delay(&tracks[i], &made, arena, clip.span.delay));
    return tracks ? swvi_animation_set_plain_tracks(out, arena, tracks, out->plain_track_count)
                  : SWV_ERR_MEMORY;
}

static swv_status convert_animation(swv_animation *out, swvi_plain_maker *maker,
                                    const swv_animation *source)
{
    const swvi_clip clip = swvi_baker_clip(&maker->baker, source);
    const bool bakes = swvi_needs_baking(source, &maker->baker.options.timing);
    note_range(maker, source, clip.span);
    if (!bakes && clip.span.delay == 0)
        return SWV_OK;
    SWVI_TRY(retime(out, maker, clip, bakes));
    maker->conversion->rounds |= bakes;
    out->start = swvi_float_time(clip.span.start + clip.span.delay);
    out->end = swvi_float_time(clip.span.end + clip.span.delay);
    out->frame_origin = 0;
    out->plays_from_zero = true;
    out->is_trimmed = out->is_sampled = out->has_authored = false;
    return SWV_OK;
}

swv_status swvi_plain_add_animations(swvi_plain_maker *maker)
{
    const swvi_animations *source = &maker->source->animations;
    swvi_animations *animations = &maker->build->scene->animations;
    animations->count = 0;
    for (size_t i = 0; i < source->count; i++) {
        if (!swvi_is_converted(&source->items[i]))
            continue;
        swv_animation *out = &animations->items[animations->count++];
        *out = animations->items[i];
        SWVI_TRY(convert_animation(out, maker, &source->items[i]));
    }
    if (source->lost_curves)
        SWVI_CONVERSION_NOTE(maker->conversion, SWV_CONVERT_LEFT_OUT, -1,
                             "curves that could not be read are left out");
    return SWV_OK;
}
