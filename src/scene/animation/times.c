/* The times at which the curves of a node or blend channel have keys, and how many they may be. */
#include <math.h>
#include <string.h>

#include "scene/animation/animation.h"
#include "scene/scene.h"
#include "support/report.h"
#include "support/sort.h"

enum { BASE_SAMPLES = 100000000, SAMPLES_PER_KEY = 1 << 8, MOST_REPEATED_KEYS = 1 << 24 };
enum { BASE_KEY_READS = 1 << 20, READS_PER_KEY = 4 };
/* A repeated key takes memory that the file has not paid for, so it counts for more. */
enum { SAMPLES_PER_REPEATED_KEY = 32 };
/* With more tracks than this, one sort is quicker than a merge for each curve. */
enum { MOST_TRACKS_MERGED = 16 };

typedef struct collector {
    swvi_array *times;
    const swv_animation *animation;
    double start, end;
    bool merges_each;
} collector;

static uint8_t jumps_at_key(const swv_curve_d *curve, size_t index, bool is_repeated)
{
    const swv_curve_key_d *key = &curve->keys[index], *last = &curve->keys[curve->count - 1];
    uint8_t jumps = 0;
    if (key != curve->keys && key[-1].value != key->value &&
        (key[-1].interpolation == SWV_INTERPOLATION_STEP || key[-1].time == key->time))
        jumps |= SWVI_JUMPS_BEFORE;
    if (key != last && key[1].value != key->value &&
        (key->interpolation == SWV_INTERPOLATION_STEP_NEXT || key[1].time == key->time))
        jumps |= SWVI_JUMPS_AFTER;
    const bool starts_over = (key == curve->keys || key == last) &&
                             curve->keys->value != last->value &&
                             (curve->before.mode == SWV_EXTRAPOLATION_REPEAT ||
                              curve->after.mode == SWV_EXTRAPOLATION_REPEAT);
    /* Rounding may put the time of a repeated key on either side of it. */
    return starts_over || (jumps && is_repeated) ? SWVI_JUMPS_BEFORE | SWVI_JUMPS_AFTER : jumps;
}

swv_status swvi_key_times_add(swvi_array *times, double time, uint8_t jumps)
{
    swvi_key_time *key = swvi_array_push(times);
    if (!key)
        return SWV_ERR_MEMORY;
    *key = (swvi_key_time){.time = time, .jumps = jumps};
    return SWV_OK;
}

/* Adds the keys, at origin + direction * their own time, as a rising run. */
static swv_status add_keys(const collector *c, const swv_curve_d *curve, double origin,
                           double direction)
{
    const bool is_repeated = origin != 0 || direction < 0;
    for (size_t i = 0; i < curve->count; i++) {
        const size_t index = direction < 0 ? curve->count - 1 - i : i;
        const double time = origin + direction * curve->keys[index].time;
        if (time >= c->start && time <= c->end)
            SWVI_TRY(swvi_key_times_add(c->times, time, jumps_at_key(curve, index, is_repeated)));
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
    return c->merges_each ? swvi_key_times_merge(c->times) : SWV_OK;
}

swv_status swvi_visit_curves(const swv_animation *animation, const swvi_driven *driven,
                             swvi_curve_visitor *visit, void *user)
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
            SWVI_TRY(swvi_key_times_add(c->times, times[i],
                                        may_jump ? SWVI_JUMPS_BEFORE | SWVI_JUMPS_ON_TIME : 0));
    }
    return swvi_key_times_merge(c->times);
}

static int compare_times(const void *left, const void *right)
{
    const double a = ((const swvi_key_time *)left)->time, b = ((const swvi_key_time *)right)->time;
    return (a > b) - (a < b);
}

static size_t end_of_run(const swvi_array *times, size_t first)
{
    const swvi_key_time *keys = times->items;
    size_t end = first + 1;
    while (end < times->count && keys[end - 1].time <= keys[end].time)
        end++;
    return end;
}

/* Backwards, from a copy of the second run in the array's spare room. */
static swv_status merge_runs(swvi_array *times, size_t first_count)
{
    size_t second_count = times->count - first_count;
    if (!swvi_array_reserve(times, times->count + second_count))
        return SWV_ERR_MEMORY;
    swvi_key_time *keys = times->items, *second = keys + times->count;
    memcpy(second, keys + first_count, second_count * sizeof *keys);
    for (size_t place = times->count; second_count > 0;) {
        const bool takes_first =
            first_count > 0 && keys[first_count - 1].time > second[second_count - 1].time;
        keys[--place] = takes_first ? keys[--first_count] : second[--second_count];
    }
    return SWV_OK;
}

swv_status swvi_key_times_merge(swvi_array *times)
{
    if (times->count == 0)
        return SWV_OK;
    const size_t first_count = end_of_run(times, 0);
    if (first_count < times->count && end_of_run(times, first_count) == times->count)
        SWVI_TRY(merge_runs(times, first_count));
    else if (first_count < times->count)
        swvi_sort(times->items, times->count, sizeof(swvi_key_time), compare_times);
    swvi_key_time *keys = times->items, *last = keys;
    for (size_t i = 1; i < times->count; i++) {
        if (keys[i].time == last->time) {
            last->jumps |= keys[i].jumps;
            last->on_grid |= keys[i].on_grid;
        } else {
            *++last = keys[i];
        }
    }
    times->count = (size_t)(last - keys) + 1;
    return SWV_OK;
}

swv_status swvi_add_key_times(swvi_array *times, const swv_animation *animation,
                              const swvi_driven *driven, double start, double end)
{
    collector c = {times, animation, start, end, driven->track_count <= MOST_TRACKS_MERGED};
    SWVI_TRY(swvi_visit_curves(animation, driven, add_curve, &c));
    for (size_t i = 0; i < driven->plain_track_count; i++)
        SWVI_TRY(add_sampler(&c, &driven->plain_tracks[i].sampler));
    return swvi_key_times_merge(times);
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
        (void)swvi_visit_curves(sum->animation, driven, tally_curve, sum);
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
