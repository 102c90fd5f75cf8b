/* How long an animation is, and whether there is anything in it. */
#include <math.h>

#include "scene/scene.h"

static const double DEFAULT_FRAME_RATE = 30;
/* Exporters round a take's ends by less than this, in seconds, and a still value by this share. */
static const double TIME_SLACK = 1e-3, VALUE_SLACK = 1e-5;

/* NULL for a viewport camera, whose keys are no part of the take. */
static const swvi_driven *driven_at(const swv_animation *animation, size_t index)
{
    const swvi_driven *driven = swvi_driven_at(animation, index);
    const bool is_viewport = index < animation->node_count &&
                             animation->scene->nodes.roles[driven->target] == SWVI_ROLE_VIEWPORT;
    return is_viewport ? NULL : driven;
}

static bool changes_anything(const swv_animation *animation, const swvi_track *track)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (track->signals[axis].curve.count != 0)
            return true;
    const swv_vec3_d stored = swvi_stored_value(animation->scene, track);
    const swv_vec3_d value = swvi_track_value(stored, track, (swvi_moment){.animation = animation});
    return value.x != stored.x || value.y != stored.y || value.z != stored.z;
}

bool swv_animation_is_empty(const swv_animation *animation)
{
    for (size_t i = 0; animation && i < animation->other_track_count; i++)
        if (animation->other_tracks[i].is_visibility)
            return false;
    for (size_t i = 0; animation && i < swvi_driven_count(animation); i++) {
        const swvi_driven *driven = driven_at(animation, i);
        if (driven && driven->plain_track_count > 0)
            return false;
        for (size_t k = 0; driven && k < driven->track_count; k++)
            if (changes_anything(animation, &driven->tracks[k]))
                return false;
    }
    return true;
}

double swv_scene_frame_rate(const swv_scene *scene)
{
    const double stated = scene->animations.frames_per_second;
    return stated > 0 ? stated : DEFAULT_FRAME_RATE;
}

typedef struct range_finder {
    const swv_animation *animation;
    swvi_key_range range; /* of the curves with several keys */
    double first_single, last_single;
} range_finder;

static void include_times(range_finder *finder, double first, double last)
{
    if (first == last) {
        finder->first_single = fmin(finder->first_single, first);
        finder->last_single = fmax(finder->last_single, last);
    } else {
        finder->range.start = fmin(finder->range.start, first);
        finder->range.end = fmax(finder->range.end, last);
    }
}

static bool differ(double a, double b)
{
    return fabs(a - b) > VALUE_SLACK * fmax(1, fabs(a));
}

static bool moves_outside(const swv_curve_d *curve, double start, double end)
{
    const swv_curve_key_d *keys = curve->keys;
    const double first = swv_curve_evaluate_d(curve, start),
                 last = swv_curve_evaluate_d(curve, end);
    for (size_t i = 0; i < curve->count && keys[i].time < start - TIME_SLACK; i++)
        if (differ(keys[i].value, first))
            return true;
    for (size_t i = curve->count; i-- > 0 && keys[i].time > end + TIME_SLACK;)
        if (differ(keys[i].value, last))
            return true;
    return false;
}

static swv_status include_curve(void *user, const swv_curve_d *curve)
{
    range_finder *finder = user;
    include_times(finder, curve->keys[0].time, curve->keys[curve->count - 1].time);
    finder->range.goes_on |= curve->count > 1 && (curve->before.mode != SWV_EXTRAPOLATION_HOLD ||
                                                  curve->after.mode != SWV_EXTRAPOLATION_HOLD);
    finder->range.is_cut = finder->range.is_cut ||
                           moves_outside(curve, finder->animation->start, finder->animation->end);
    return SWV_OK;
}

swvi_key_range swvi_animation_key_range(const swv_animation *animation)
{
    range_finder finder = {animation, {.start = HUGE_VAL, .end = -HUGE_VAL}, HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < swvi_driven_count(animation); i++) {
        const swvi_driven *driven = driven_at(animation, i);
        if (!driven)
            continue;
        (void)swvi_visit_curves(animation, driven, include_curve, &finder);
        for (size_t k = 0; k < driven->plain_track_count; k++) {
            const swv_sampler_d *sampler = &driven->plain_tracks[k].sampler;
            include_times(&finder, sampler->times[0], sampler->times[sampler->count - 1]);
        }
    }
    for (size_t i = 0; i < animation->other_track_count; i++) {
        const swv_sampler_d *sampler = &animation->other_tracks[i].keys.sampler;
        include_times(&finder, sampler->times[0], sampler->times[sampler->count - 1]);
    }
    if (finder.range.start > finder.range.end) {
        const bool has_keys = finder.first_single <= finder.last_single;
        finder.range.start = has_keys ? finder.first_single : animation->start;
        finder.range.end = has_keys ? finder.last_single : animation->end;
    }
    if (animation->has_authored)
        finder.range = animation->authored;
    if (animation->is_trimmed) {
        finder.range.start = fmin(fmax(finder.range.start, animation->start), animation->end);
        finder.range.end = fmin(fmax(finder.range.end, animation->start), animation->end);
        finder.range.is_cut = false;
    }
    return finder.range;
}

swv_span swv_animation_span(const swv_animation *animation, const swv_timing *timing)
{
    swv_span span = {swv_animation_start(animation), swv_animation_end(animation), 0};
    const swv_range_kind range = timing ? timing->range : SWV_RANGE_TAKE;
    if (!animation || (range == SWV_RANGE_TAKE && span.start >= 0 && animation->plays_from_zero))
        return span;
    if (range == SWV_RANGE_GIVEN) {
        span = (swv_span){timing->start, timing->end, 0};
    } else if (range == SWV_RANGE_KEYS) {
        const swvi_key_range keys = swvi_animation_key_range(animation);
        span = (swv_span){keys.start, keys.end, 0};
    }
    span.delay = 0 - span.start; /* never -0 */
    return span;
}

swv_status swvi_check_timing(const swv_timing *timing, swvi_report *report)
{
    const char *fault = NULL;
    if (!isfinite(timing->frames_per_second) || timing->frames_per_second < 0)
        fault = "the frame rate is not a positive number";
    else if (timing->range < SWV_RANGE_TAKE || timing->range > SWV_RANGE_GIVEN)
        fault = "the range is of no known kind";
    else if (timing->range == SWV_RANGE_GIVEN &&
             !(isfinite(timing->end - timing->start) && timing->start <= timing->end))
        fault = "the range needs a finite start, and an end that is not before it";
    return fault ? swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "%s", fault) : SWV_OK;
}
