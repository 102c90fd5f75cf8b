/* The times at which the curves of a node or blend channel have keys, and how many they may be. */
#include <math.h>

#include "scene/animation.h"
#include "scene/report.h"
#include "scene/scene.h"
#include "scene/sort.h"

enum { BASE_SAMPLES = 100000000, SAMPLES_PER_KEY = 1 << 14, MOST_REPEATED_KEYS = 1 << 24 };
enum { BASE_KEY_READS = 1 << 20, READS_PER_KEY = 4 };
/* About the fewest that baking spends on a key. */
enum { SAMPLES_PER_REPEATED_KEY = 32 };

typedef struct collector {
    swvi_array *times;
    const swv_animation *animation;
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

swv_status swvi_key_times_add(swvi_array *times, double time, bool jumps)
{
    swvi_key_time *key = swvi_array_push(times);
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
            SWVI_TRY(swvi_key_times_add(c->times, time, jumps_at(curve, time)));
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
typedef struct cycles {
    double low, high; /* the first and last that are played */
    double period;
} cycles;

static cycles cycles_between(const swv_curve_d *curve, double start, double end)
{
    if (curve->count == 0 || curve->keys[curve->count - 1].time <= curve->keys[0].time)
        return (cycles){0};
    const double first = curve->keys[0].time, last = curve->keys[curve->count - 1].time;
    const double period = last - first;
    return (cycles){fmax(ceil((start - last) / period), -cycle_limit(curve->before)),
                    fmin(floor((end - first) / period), cycle_limit(curve->after)), period};
}

static double repeated_keys(const swv_curve_d *curve, cycles played)
{
    return played.high < played.low ? 0 : (played.high - played.low) * (double)curve->count;
}

static swv_status add_curve(void *user, const swv_curve_d *curve)
{
    const collector *c = user;
    const cycles played = cycles_between(curve, c->start, c->end);
    if (!(repeated_keys(curve, played) <= c->animation->scene->animations.most_repeated_keys))
        return SWV_ERR_LIMIT;
    const double first = curve->keys[0].time, last = curve->keys[curve->count - 1].time;
    for (size_t i = 0; (double)i <= played.high - played.low; i++) {
        const double cycle = played.low + (double)i;
        const swv_extrapolation rule = cycle < 0 ? curve->before : curve->after;
        if (rule.mode == SWV_EXTRAPOLATION_MIRROR && fmod(cycle, 2) != 0)
            SWVI_TRY(add_keys(c, curve, cycle * played.period + first + last, -1));
        else
            SWVI_TRY(add_keys(c, curve, cycle * played.period, 1));
    }
    return SWV_OK;
}

/* Visits each curve with keys that bears on the node or channel. */
static swv_status visit_curves(const swv_animation *animation, const swvi_driven *driven,
                               swv_status (*visit)(void *user, const swv_curve_d *curve),
                               void *user)
{
    for (size_t i = 0; i < driven->track_count; i++) {
        const swvi_track *track = &driven->tracks[i];
        const swvi_layer *layer = &animation->layers[track->layer];
        for (size_t axis = 0; axis < 3; axis++)
            if (track->signals[axis].curve.count != 0)
                SWVI_TRY(visit(user, &track->signals[axis].curve));
        if (!layer->is_base && layer->weight.curve.count != 0)
            SWVI_TRY(visit(user, &layer->weight.curve));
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
            SWVI_TRY(swvi_key_times_add(c->times, times[i], may_jump));
    }
    return SWV_OK;
}

static int compare_times(const void *left, const void *right)
{
    const double a = ((const swvi_key_time *)left)->time, b = ((const swvi_key_time *)right)->time;
    return (a > b) - (a < b);
}

void swvi_key_times_merge(swvi_array *times)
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
    collector c = {times, animation, start, end};
    SWVI_TRY(visit_curves(animation, driven, add_curve, &c));
    for (size_t i = 0; i < driven->plain_track_count; i++)
        SWVI_TRY(add_sampler(&c, &driven->plain_tracks[i].sampler));
    swvi_key_times_merge(times);
    return SWV_OK;
}

typedef struct tally {
    const swv_animation *animation;
    double keys, repeated_keys, repeating_curves;
} tally;

static swv_status tally_curve(void *user, const swv_curve_d *curve)
{
    tally *sum = user;
    const double repeated =
        repeated_keys(curve, cycles_between(curve, sum->animation->start, sum->animation->end));
    sum->keys += (double)curve->count;
    sum->repeated_keys += repeated;
    sum->repeating_curves += repeated != 0;
    return SWV_OK;
}

static void tally_driven(tally *sum, const swvi_driven *list, size_t count)
{
    for (const swvi_driven *driven = list; count-- > 0; driven++) {
        (void)visit_curves(sum->animation, driven, tally_curve, sum);
        for (size_t i = 0; i < driven->plain_track_count; i++)
            sum->keys +=
                (double)driven->plain_tracks[i].sampler.count * (double)(driven->followers + 1);
    }
}

bool swvi_afford_keys(double *left, const swv_animation *animation, const swvi_driven *driven)
{
    tally sum = {.animation = animation};
    tally_driven(&sum, driven, 1);
    const double cost = sum.keys + sum.repeated_keys;
    if (!(cost <= *left))
        return false;
    *left -= cost;
    return true;
}

void swvi_limit_animations(swvi_animations *animations, uint64_t stored_keys, uint64_t max_samples)
{
    tally sum = {0};
    for (size_t i = 0; i < animations->count; i++) {
        sum.animation = &animations->items[i];
        tally_driven(&sum, sum.animation->nodes, sum.animation->node_count);
        tally_driven(&sum, sum.animation->blend_channels, sum.animation->blend_channel_count);
    }
    const double keys = animations->key_count = fmin(sum.keys, (double)stored_keys);
    animations->most_key_reads = BASE_KEY_READS + READS_PER_KEY * keys;
    if (max_samples == 0)
        max_samples = (uint64_t)fmin(BASE_SAMPLES + SAMPLES_PER_KEY * keys, 0x1p63);
    animations->max_samples = max_samples;
    /* Where the curves ask for too many together, each gets an equal share. */
    const double pool = (double)max_samples / SAMPLES_PER_REPEATED_KEY;
    animations->most_repeated_keys =
        fmin(sum.repeated_keys <= pool ? pool : pool / sum.repeating_curves, MOST_REPEATED_KEYS);
}
