/* The order of the work, and the animations of a plain scene. */
#include "scene/convert/plain.h"

#include <math.h>

#include "support/text/number.h"

/* A take outlasts its keys if it stands still for longer than they move, and for this many seconds.
 */
static const double LONG_PAUSE = 1;

static bool is_kept(const swv_scene *scene)
{
    return scene->source.content.data != NULL;
}

static bool is_written(const swv_animation *animation)
{
    return is_kept(animation->scene) || !swv_animation_is_empty(animation);
}

/* A kept file's keys on a node would have to reset its helper too, and only a file that breaks
 * glTF's rules has both those and a matrix. */
static void keep_animated_matrices(swvi_plain_maker *maker, const swv_animation *animation)
{
    for (size_t i = 0; i < animation->node_count; i++) {
        const size_t node = animation->nodes[i].target;
        swvi_node_needs *needs = &maker->baker.needs[node];
        if (needs->has_helper)
            swvi_note(maker->notes,
                      (swv_convert_note){SWV_CONVERT_INEXACT, (int32_t)node, .error = needs->shear},
                      "it has keys, so its sheared matrix becomes the nearest TRS");
        needs->has_helper = false;
    }
}

static swv_status find_helpers(swvi_plain_maker *maker)
{
    const swv_scene *source = maker->plain->source;
    SWVI_TRY(swvi_baker_survey(&maker->baker, NULL));
    for (size_t i = 0; i < source->animations.count; i++) {
        const swv_animation *animation = &source->animations.items[i];
        if (is_kept(source))
            keep_animated_matrices(maker, animation);
        else if (!source->nodes.trs && is_written(animation))
            SWVI_TRY(swvi_baker_survey(&maker->baker, animation));
    }
    for (size_t node = 0; node < source->nodes.count; node++)
        maker->baker.needs[node].has_geometry &= swv_scene_node_mesh(source, node) != NULL;
    return SWV_OK;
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

static void note_range(const swvi_plain_maker *maker, const swv_animation *animation, swv_span span)
{
    const swv_range_kind range = maker->baker.options.timing.range;
    const swvi_key_range keys = swvi_animation_key_range(animation);
    const span_text played = show_span(span.start, span.end),
                    keyed = show_span(keys.start, keys.end);
    const double moving = fmin(keys.end, span.end) - fmax(keys.start, span.start);
    const double still = span.end - span.start - moving;
    swv_convert_note note = {SWV_CONVERT_CHANGED, -1, .animation = animation};
    if (range == SWV_RANGE_TAKE && span.start < 0)
        swvi_note(maker->notes, note,
                  "it starts at %s s and is delayed, as glTF has no time before 0", played.start);
    if (range == SWV_RANGE_TAKE && keys.is_cut) {
        note.kind = SWV_CONVERT_LEFT_OUT;
        swvi_note(maker->notes, note,
                  "its range of %s to %s s cuts its keys, which run from %s to %s s; --range keys "
                  "keeps them all",
                  played.start, played.end, keyed.start, keyed.end);
    } else if (!keys.goes_on && keys.start < keys.end &&
               (range == SWV_RANGE_TAKE ? still > fmax(moving, LONG_PAUSE) : moving < 0)) {
        swvi_note(maker->notes, note,
                  "its range is %s to %s s, but its keys run only from %s to %s s; --range keys "
                  "leaves out the rest",
                  played.start, played.end, keyed.start, keyed.end);
    }
}

static void note_miss(const swvi_plain_maker *maker, const swv_animation *animation,
                      const swvi_baked_track *track)
{
    const bool is_weight = track->keys.kind == SWV_TRACK_WEIGHT;
    const swv_convert_note note = {SWV_CONVERT_INEXACT, is_weight ? -1 : (int32_t)track->target,
                                   track->miss, animation, .time = track->miss_time};
    if (track->by_rounding)
        swvi_note(maker->notes, note, "it is too far from its parent for float keys");
    else if (maker->baker.options.timing.frames_per_second > 0)
        swvi_note(maker->notes, note, "resampling loses some of the motion");
    else
        swvi_note(maker->notes, note, "keys are closer than glTF's float times can be");
}

static swv_status bake_animation(swv_animation *out, swvi_plain_maker *maker,
                                 const swv_animation *source)
{
    SWVI_TRY(swvi_baker_bake(&maker->baker, source, maker->arena));
    const swvi_baked_track *baked = maker->baker.tracks.items;
    swvi_plain_track *tracks =
        SWVI_ARENA_NEW(maker->arena, swvi_plain_track, maker->baker.tracks.count);
    if (!tracks)
        return SWV_ERR_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < maker->baker.tracks.count; i++) {
        const swv_track_d *keys = &baked[i].keys;
        const bool is_weight = keys->kind == SWV_TRACK_WEIGHT;
        if (!is_weight && maker->plain->node_of[baked[i].target] < 0)
            continue;
        if (baked[i].miss > 0)
            note_miss(maker, source, &baked[i]);
        tracks[count++] = (swvi_plain_track){
            is_weight ? baked[i].target
                      : swvi_plain_part(maker->plain, baked[i].target, baked[i].part),
            {keys->times, keys->values, swv_track_width(keys->kind) * sizeof(double), keys->count,
             keys->kind, keys->stepped ? SWV_INTERPOLATION_STEP : SWV_INTERPOLATION_LINEAR}};
    }
    return swvi_animation_set_plain_tracks(out, maker->arena, tracks, count);
}

/* The tracks are shared: evaluation takes their target from the swvi_driven. */
static swv_status renumber_animation(swv_animation *out, const swvi_plain_maker *maker)
{
    swvi_driven *nodes = SWVI_ARENA_NEW(maker->arena, swvi_driven, out->node_count);
    for (size_t i = 0; nodes && i < out->node_count; i++) {
        nodes[i] = out->nodes[i];
        nodes[i].target = (size_t)maker->plain->node_of[nodes[i].target];
    }
    out->nodes = nodes;
    return nodes ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add_animation(swvi_plain_maker *maker, const swv_animation *source)
{
    swvi_animations *animations = &maker->plain->scene.animations;
    swv_animation *out = &animations->items[animations->count++];
    const swv_span span = swv_animation_span(source, &maker->baker.options.timing);
    *out = *source;
    out->scene = &maker->plain->scene;
    note_range(maker, source, span);
    if (!maker->plain->has_baked_keys)
        return renumber_animation(out, maker);
    SWVI_TRY(bake_animation(out, maker, source));
    out->start = swvi_float_time(span.start + span.delay);
    out->end = swvi_float_time(span.end + span.delay);
    return SWV_OK;
}

static swv_status add_animations(swvi_plain_maker *maker)
{
    const swvi_animations *source = &maker->plain->source->animations;
    swvi_animations *animations = &maker->plain->scene.animations;
    animations->count = animations->part_count = 0;
    animations->items = SWVI_ARENA_NEW(maker->arena, swv_animation, source->count);
    if (!animations->items)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < source->count; i++)
        if (is_written(&source->items[i]))
            SWVI_TRY(add_animation(maker, &source->items[i]));
    if (source->lost_curves)
        swvi_note(maker->notes, (swv_convert_note){.kind = SWV_CONVERT_LEFT_OUT, .node = -1},
                  "curves that could not be read are left out");
    return SWV_OK;
}

static swv_status make(swvi_plain_maker *maker, swv_progress observer, swvi_report *report)
{
    swvi_plain *plain = maker->plain;
    swvi_baker *baker = &maker->baker;
    SWVI_TRY(swvi_baker_begin(baker, maker->arena->heap, plain->source, report));
    swvi_progress *progress = &baker->walker.progress;
    progress->observer = observer;
    for (size_t i = 0; i < plain->source->animations.count; i++)
        progress->total += is_written(&plain->source->animations.items[i]) ? SWVI_PROGRESS_STEP : 0;
    SWVI_TRY(find_helpers(maker));
    SWVI_TRY(swvi_baker_pose_stored(baker));
    SWVI_TRY(swvi_plain_add_nodes(maker));
    SWVI_TRY(add_animations(maker));
    plain->weight_tolerance = swvi_weight_tolerance(baker);
    plain->largest_size = baker->sizes.largest;
    return SWV_OK;
}

swv_status swvi_plain_make(swvi_plain *plain, swvi_arena *arena, const swv_scene *source,
                           const swv_convert_options *options, swvi_notes *notes,
                           swvi_report *report)
{
    const swv_timing timing = options->timing;
    *plain = (swvi_plain){.scene = *source,
                          .source = source,
                          .has_baked_keys = !is_kept(source) || timing.frames_per_second > 0 ||
                                            timing.range == SWV_RANGE_GIVEN};
    swvi_plain_maker maker = {
        plain, arena,
        .baker = {.options = {.distance = options->tolerance, .timing = timing}, .as_floats = true},
        .notes = notes};
    if (!options->apply_root)
        maker.baker.length_factor = options->frame.unit_meters / source->frame.unit_meters;
    const swv_status status = make(&maker, options->progress, report);
    swvi_baker_release(&maker.baker);
    return status;
}
