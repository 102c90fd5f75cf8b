/* The times at which the curves of a node or blend channel have keys. */
#include <math.h>

#include "scene/animation.h"
#include "scene/report.h"
#include "scene/sort.h"

enum { MOST_REPEATED_KEYS = 1 << 24 };

typedef struct collector {
    swvi_array *times;
    double start, end;
} collector;

static bool jumps_at(const swv_curve_d *curve, double time)
{
    const double value = swv_curve_evaluate_d(curve, time);
    const double before = swv_curve_limit_d(curve, time, SWV_CURVE_BEFORE);
    const double after = swv_curve_limit_d(curve, time, SWV_CURVE_AFTER);
    /* The cycles of an accumulating curve meet only to rounding. */
    const double noise = 1e-13 * fabs(value);
    return fabs(before - value) > noise || fabs(after - value) > noise;
}

static swv_status add_time(const collector *c, double time, bool jumps)
{
    swvi_key_time *key = swvi_array_push(c->times);
    if (!key)
        return SWV_ERR_MEMORY;
    *key = (swvi_key_time){time, jumps};
    return SWV_OK;
}

/* Adds the keys, at origin + direction * their own time. */
static swv_status add_keys(const collector *c, const swv_curve_d *curve, double origin,
                           double direction)
{
    for (size_t i = 0; i < curve->count; i++) {
        const double time = origin + direction * curve->keys[i].time;
        if (time >= c->start && time <= c->end)
            SWVI_TRY(add_time(c, time, jumps_at(curve, time)));
    }
    return SWV_OK;
}

static double cycle_limit(swv_extrapolation rule)
{
    if (rule.mode == SWV_EXTRAPOLATION_HOLD || rule.mode == SWV_EXTRAPOLATION_SLOPE)
        return 0;
    return rule.cycles != 0 ? (double)rule.cycles : (double)INFINITY;
}

/* Cycle 0 is the keys themselves, and negative ones come before them. */
static swv_status add_curve(const collector *c, const swv_curve_d *curve)
{
    if (curve->count == 0)
        return SWV_OK;
    const double first = curve->keys[0].time, last = curve->keys[curve->count - 1].time;
    const double period = last - first;
    if (period <= 0)
        return add_keys(c, curve, 0, 1);
    const double low = fmax(ceil((c->start - last) / period), -cycle_limit(curve->before));
    const double high = fmin(floor((c->end - first) / period), cycle_limit(curve->after));
    if (!((high - low) * (double)curve->count <= MOST_REPEATED_KEYS))
        return SWV_ERR_LIMIT;
    for (size_t i = 0; (double)i <= high - low; i++) {
        const double cycle = low + (double)i;
        const swv_extrapolation rule = cycle < 0 ? curve->before : curve->after;
        if (rule.mode == SWV_EXTRAPOLATION_MIRROR && fmod(cycle, 2) != 0)
            SWVI_TRY(add_keys(c, curve, cycle * period + first + last, -1));
        else
            SWVI_TRY(add_keys(c, curve, cycle * period, 1));
    }
    return SWV_OK;
}

static swv_status add_sampler(const collector *c, const swv_sampler_d *sampler)
{
    const double *times = sampler->times;
    for (size_t i = 0; i < sampler->count; i++) {
        const bool may_jump =
            i > 0 && (sampler->interpolation == SWV_INTERPOLATION_STEP || times[i] == times[i - 1]);
        if (times[i] >= c->start && times[i] <= c->end)
            SWVI_TRY(add_time(c, times[i], may_jump));
    }
    return SWV_OK;
}

static int compare_times(const void *left, const void *right)
{
    const double a = ((const swvi_key_time *)left)->time, b = ((const swvi_key_time *)right)->time;
    return (a > b) - (a < b);
}

static void sort_and_merge(swvi_array *times)
{
    if (times->count == 0)
        return;
    swvi_key_time *keys = times->items;
    swvi_sort(keys, times->count, sizeof *keys, compare_times);
    size_t last = 0;
    for (size_t i = 1; i < times->count; i++) {
        if (keys[i].time == keys[last].time)
            keys[last].jumps |= keys[i].jumps;
        else
            keys[++last] = keys[i];
    }
    times->count = last + 1;
}

swv_status swvi_add_key_times(swvi_array *times, const swv_animation *animation,
                              const swvi_driven *driven, double start, double end)
{
    const collector c = {times, start, end};
    for (size_t i = 0; i < driven->track_count; i++) {
        const swvi_track *track = &driven->tracks[i];
        for (size_t axis = 0; axis < 3; axis++)
            SWVI_TRY(add_curve(&c, &track->signals[axis].curve));
        if (!animation->layers[track->layer].is_base)
            SWVI_TRY(add_curve(&c, &animation->layers[track->layer].weight.curve));
    }
    for (size_t i = 0; i < driven->plain_track_count; i++)
        SWVI_TRY(add_sampler(&c, &driven->plain_tracks[i].sampler));
    sort_and_merge(times);
    return SWV_OK;
}
