/* Two stages share the tolerance. Tracing walks the motion in steps so short that it is straight
 * within a sliver of the tolerance. Thinning then draws each span from the last key as far as it
 * passes all traced points within the rest. So the bound holds between samples too. */
#include <string.h>

#include "animation/key_span.h"

#define TRACE_SHARE ((real)1 / 32)
/* Leaves a little more than the trace's share, as probes can miss the very peak of an error. */
#define THIN_SHARE (1 - (real)1.25 * TRACE_SHARE)
#define SHORTEST_STEP ((real)0x1p-24)
/* Radians. A traced step stays well below half a turn, so signs cannot be mistaken. */
#define LONGEST_TRACED_TURN ((real)1.5)
/* Above this, whole turns could pass for rest at every probe. */
#define LOOSEST_ANGLE ((real)0.25)

enum { STRETCH_STEPS = 5, BASE_SAMPLES = 1 << 22, SAMPLES_PER_TIME = 1 << 12 };

typedef struct fitter {
    const motion_r *motion;
    track_r track;
    size_t capacity, width;
    real tolerance, residual;
    real instant; /* how long a jump takes */
    uint64_t samples_left;
    swv_status status;
    key_point key, last; /* the last key, and the last traced point */
    bool last_is_corner;
    bool only_jumps;
    slope_set slopes;
} fitter;

/* A rotation comes back on the side of its neighbour. */
static key_point sample_beside(fitter *fit, real time, const key_point *neighbour)
{
    key_point point = {.time = time};
    fit->motion->sample(point.numbers, time, fit->motion->user);
    for (size_t i = 0; i < fit->width; i++)
        if (!isfinite(point.numbers[i]))
            fit->status = SWV_ERR_NOT_FINITE;
    if (fit->samples_left-- == 0)
        fit->status = SWV_ERR_LIMIT;
    if (fit->track.kind == SWV_TRACK_ROTATION)
        point.rotation = key_beside(SWV_P(swv_quat_normalize)(point.rotation), neighbour->rotation);
    return point;
}

static key_point sample(fitter *fit, real time)
{
    return sample_beside(fit, time, &fit->last);
}

/* A share of the tolerance near a point. */
static real allowance(const fitter *fit, const key_point *point, real share)
{
    return key_allowance(fit->track.kind, point, share * fit->tolerance);
}

static real distance(const fitter *fit, const key_point *a, const key_point *b)
{
    return SWV_P(swv_vec3_length)(key_offset(fit->track.kind, a, b));
}

static bool is_same_value(const fitter *fit, const key_point *a, const key_point *b)
{
    return distance(fit, a, b) <= allowance(fit, a, 0);
}

static void add_key(fitter *fit, key_point key)
{
    track_r *track = &fit->track;
    if (track->count > 0 && key.time - fit->key.time > 2 * fit->instant)
        fit->only_jumps &= is_same_value(fit, &fit->key, &key);
    if (track->count < fit->capacity) {
        track->times[track->count] = key.time;
        memcpy(track->values + track->count * fit->width, key.numbers, fit->width * sizeof(real));
    }
    track->count++;
    fit->key = key;
    clear_slopes(&fit->slopes);
}

static bool reaches(const fitter *fit, const key_point *point, slope_ball *ball)
{
    return span_reaches(ball, &fit->slopes, fit->track.kind, &fit->key, point,
                        THIN_SHARE * fit->tolerance);
}

/* The furthest end for the span, from the last traced point to one that is out of reach. */
static key_point stretch_span(fitter *fit, real too_far)
{
    key_point end = fit->last;
    for (int i = 0; i < STRETCH_STEPS && too_far - end.time > 2 * fit->instant; i++) {
        const key_point middle = sample(fit, end.time + (too_far - end.time) / 2);
        slope_ball ball;
        if (reaches(fit, &middle, &ball))
            end = middle;
        else
            too_far = middle.time;
    }
    return end;
}

static void add_traced(fitter *fit, key_point point, bool is_corner)
{
    slope_ball ball;
    if (!reaches(fit, &point, &ball) && fit->last.time > fit->key.time) {
        add_key(fit, fit->last_is_corner ? fit->last : stretch_span(fit, point.time));
        reaches(fit, &point, &ball);
    }
    narrow_slopes(&fit->slopes, ball);
    fit->last = point;
    fit->last_is_corner = is_corner;
}

/* How far the motion strays from the straight way between the last traced point and end. Two probes
 * are where a cubic strays most, at irrational fractions that no count of whole turns can match. */
static real stray(fitter *fit, const key_point *end)
{
    static const real fractions[] = {(real)0.21132486540518713, (real)0.5,
                                     (real)0.78615137775742328};
    const key_point *start = &fit->last;
    const vec3_r way = key_offset(fit->track.kind, start, end);
    const real length = end->time - start->time;
    real worst = 0;
    for (size_t i = 0; i < sizeof fractions / sizeof *fractions; i++) {
        const key_point probe = sample(fit, start->time + fractions[i] * length);
        const vec3_r straight = SWV_P(swv_vec3_scale)(way, (probe.time - start->time) / length);
        worst = REAL_MATH(fmax)(worst,
                                key_distance(key_offset(fit->track.kind, start, &probe), straight));
    }
    return worst;
}

static bool turns_too_far(const fitter *fit, const key_point *end)
{
    return fit->track.kind == SWV_TRACK_ROTATION &&
           distance(fit, &fit->last, end) > LONGEST_TRACED_TURN;
}

/* Error grows with the square of the step. */
static real step_factor(real error, real allowed)
{
    const real ideal = error > 0 ? (real)0.9 * REAL_MATH(sqrt)(allowed / error) : REAL_MAX;
    return REAL_MATH(fmin)(8, REAL_MATH(fmax)((real)0.125, ideal));
}

static void trace_smooth(fitter *fit, real end)
{
    const real shortest = REAL_MATH(fmax)(fit->instant, (end - fit->last.time) * SHORTEST_STEP);
    real step = end - fit->last.time;
    while (fit->last.time < end && fit->status == SWV_OK) {
        const real time = fit->last.time + step;
        const bool arrives = time + shortest / 2 >= end;
        const key_point point = sample(fit, arrives ? end : time);
        const real error = stray(fit, &point), allowed = allowance(fit, &point, TRACE_SHARE);
        const bool too_far = turns_too_far(fit, &point);
        const real taken = REAL_MATH(fmin)(step, end - fit->last.time);
        if ((error <= allowed && !too_far) || taken <= shortest) {
            if (error > allowance(fit, &point, 1))
                fit->residual =
                    REAL_MATH(fmax)(fit->residual, error / key_error_unit(fit->track.kind, &point));
            add_traced(fit, point, arrives);
        }
        const real factor = step_factor(error, allowed);
        step = REAL_MATH(fmax)(shortest,
                               taken * (too_far ? REAL_MATH(fmin)(factor, (real)0.5) : factor));
    }
}

static bool jumps(const fitter *fit, const key_point *from, const key_point *to)
{
    return distance(fit, from, to) > allowance(fit, to, TRACE_SHARE);
}

/* From one of the motion's times to the next. It may jump on leaving and on arriving. */
static void trace_span(fitter *fit, real end)
{
    if (end - fit->last.time > 4 * fit->instant) {
        const key_point after = sample(fit, fit->last.time + fit->instant);
        if (jumps(fit, &fit->last, &after))
            add_traced(fit, after, true);
        const key_point before = sample(fit, end - fit->instant);
        const key_point arrival = sample_beside(fit, end, &before);
        trace_smooth(fit, jumps(fit, &before, &arrival) ? before.time : end);
    }
    if (fit->last.time < end)
        add_traced(fit, sample(fit, end), true);
}

/* Leaves the keys that change the value. */
static void keep_steps(fitter *fit)
{
    track_r *track = &fit->track;
    const size_t size = fit->width * sizeof(real);
    key_point held = {0}, key = {0};
    size_t kept = 0;
    for (size_t i = 0; i < track->count; i++) {
        memcpy(key.numbers, track->values + i * fit->width, size);
        if (kept > 0 && is_same_value(fit, &held, &key))
            continue;
        track->times[kept] = track->times[i];
        memcpy(track->values + kept++ * fit->width, key.numbers, size);
        held = key;
    }
    track->count = kept;
    track->stepped = true;
}

static void fit_keys(fitter *fit)
{
    const motion_r *motion = fit->motion;
    fit->last = sample(fit, motion->times[0]);
    add_key(fit, fit->last);
    for (size_t i = 1; i < motion->count && fit->status == SWV_OK; i++)
        trace_span(fit, motion->times[i]);
    /* Playback holds the last key, so a still ending needs no other. */
    if (!has_slope(&fit->slopes, (vec3_r){0, 0, 0}))
        add_key(fit, fit->last);
    if (fit->status == SWV_OK && fit->track.count > fit->capacity)
        fit->status = SWV_ERR_CAPACITY;
    if (fit->status == SWV_OK && fit->only_jumps && fit->track.count > 1)
        keep_steps(fit);
}

static swv_status check_times(const motion_r *motion)
{
    for (size_t i = 0; i < motion->count; i++) {
        if (!isfinite(motion->times[i] - motion->times[0]))
            return SWV_ERR_NOT_FINITE;
        if (i > 0 && motion->times[i] < motion->times[i - 1])
            return SWV_ERR_UNSORTED;
    }
    return SWV_OK;
}

swv_status SWV_P(swv_track_bake)(track_r *track, size_t capacity, const motion_r *motion,
                                 real tolerance, real *residual)
{
    const size_t width = swv_track_width(track->kind);
    if (width == 0 || motion->count == 0 || !motion->sample || !(tolerance > 0))
        return SWV_ERR_ARGUMENT;
    const real latest =
        vec3_largest_magnitude((vec3_r){motion->times[0], motion->times[motion->count - 1], 0});
    fitter fit = {
        .motion = motion,
        .track = {.times = track->times, .values = track->values, .kind = track->kind},
        .capacity = capacity,
        .width = width,
        .tolerance = track->kind == SWV_TRACK_ROTATION ? REAL_MATH(fmin)(tolerance, LOOSEST_ANGLE)
                                                       : tolerance,
        .instant = REAL_MATH(fmax)(2 * REAL_EPSILON * latest, REAL_MIN),
        .samples_left = BASE_SAMPLES + (uint64_t)motion->count * SAMPLES_PER_TIME,
        .status = check_times(motion),
        .only_jumps = true,
    };
    if (fit.status == SWV_OK)
        fit_keys(&fit);
    if (fit.status == SWV_ERR_CAPACITY)
        track->count = fit.track.count;
    if (fit.status != SWV_OK)
        return fit.status;
    *track = fit.track;
    if (residual)
        *residual = fit.residual;
    return SWV_OK;
}
