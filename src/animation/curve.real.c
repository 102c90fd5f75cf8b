/* Evaluating curves, between their keys and beyond them. */
#include <swivel/curve.h>

#include "animation/bezier.h"
#include "simd/real.h"

typedef SWV_P(swv_curve) curve_r;
typedef SWV_P(swv_curve_key) key_r;

/* The parameter at which the Bezier 0, p1, p2, 1 is x. Weights from 0 to 1 make it monotonic, but
 * it may level off, so Newton's steps are kept within a bracket. */
static real bezier_parameter(real p1, real p2, real x)
{
    enum { MOST_STEPS = 64 };
    real low = 0, high = 1, s = x;
    for (int i = 0; i < MOST_STEPS; i++) {
        const real error = bezier(0, p1, p2, 1, s) - x;
        if (!(REAL_MATH(fabs)(error) > 2 * REAL_EPSILON * x))
            break;
        *(error > 0 ? &high : &low) = s;
        const real r = 1 - s;
        const real rate = 3 * (r * r * p1 + 2 * r * s * (p2 - p1) + s * s * (1 - p2));
        const real next = s - error / rate;
        if (REAL_MATH(fabs)(next - s) <= REAL_EPSILON * s)
            break;
        s = next > low && next < high ? next : (low + high) / 2;
    }
    return s;
}

/* For a time from key[0]'s to key[1]'s, as approached from between them. */
static real segment_value(const key_r *key, real time)
{
    const key_r *next = key + 1;
    if (key->interpolation == SWV_INTERPOLATION_STEP)
        return key->value;
    if (key->interpolation == SWV_INTERPOLATION_STEP_NEXT || time >= next->time)
        return next->value;
    const real span = next->time - key->time;
    const real x = (time - key->time) / span;
    if (key->interpolation != SWV_INTERPOLATION_CUBIC)
        return key->value + x * (next->value - key->value);
    return bezier(key->value, key->value + key->right_weight * span * key->right_slope,
                  next->value - next->left_weight * span * next->left_slope, next->value,
                  bezier_parameter(key->right_weight, 1 - next->left_weight, x));
}

static bool is_in_segment(const curve_r *curve, size_t passed, real time)
{
    return passed > 0 && passed < curve->count && curve->keys[passed - 1].time <= time &&
           time < curve->keys[passed].time;
}

/* How many keys are at or before time. Evenly spaced keys need no search. */
static size_t keys_until(const curve_r *curve, real time)
{
    const real start = curve->keys[0].time, end = curve->keys[curve->count - 1].time;
    if (time >= start && time < end) {
        const real part = (time - start) / (end - start); /* NaN if both overflow */
        const size_t guess = part < 1 ? (size_t)(part * (real)(curve->count - 1)) + 1 : 0;
        if (is_in_segment(curve, guess, time))
            return guess;
    }
    size_t low = 0;
    for (size_t size = curve->count; size > 1; size -= size / 2)
        low += curve->keys[low + size / 2].time <= time ? size / 2 : 0;
    return low + (curve->keys[low].time <= time);
}

/* `passed` is keys_until(time). */
static real value_after_keys(const curve_r *curve, size_t passed, real time, swv_curve_side side)
{
    const key_r *keys = curve->keys;
    while (side < 0 && passed > 0 && keys[passed - 1].time == time)
        passed--;
    if (passed == 0)
        return keys[0].value;
    const key_r *key = &keys[passed - 1];
    if (passed == curve->count || (side == SWV_CURVE_AT && key->time == time))
        return key->value;
    return segment_value(key, time);
}

/* A time within slack of a key counts as the key's, so that every cycle steps on the same frame. */
static real value_near(const curve_r *curve, real time, real slack, swv_curve_side side)
{
    const size_t passed = keys_until(curve, time + slack);
    if (passed > 0 && curve->keys[passed - 1].time >= time - slack)
        time = curve->keys[passed - 1].time;
    return value_after_keys(curve, passed, time, side);
}

/* How far rounding may have moved a time within its cycle: by its own error, and by the period's
 * for each cycle. Past a sliver of the period or of the keys' spacing, taking the numbers as they
 * stand is the smaller risk. */
static real cycle_slack(const curve_r *curve, real distance)
{
    const real start = curve->keys[0].time, end = curve->keys[curve->count - 1].time;
    const real period = end - start, spacing = period / (real)(curve->count - 1);
    const real reach = REAL_MATH(fmax)(REAL_MATH(fabs)(start), REAL_MATH(fabs)(end));
    const real error = 4 * REAL_EPSILON * (distance + reach * (1 + distance / period));
    return REAL_MATH(fmin)(error, REAL_MATH(fmin)(period / 1024, spacing / 32));
}

/* `outward` is -1 before the keys and 1 after them. */
static real cycle(const curve_r *curve, real time, swv_curve_side side, int outward)
{
    const swv_extrapolation rule = outward < 0 ? curve->before : curve->after;
    const key_r *first = curve->keys, *last = first + curve->count - 1;
    const key_r *end = outward < 0 ? first : last;
    const real period = last->time - first->time;
    const real distance = REAL_MATH(fabs)(time - end->time);
    const real slack = cycle_slack(curve, distance);

    real whole = REAL_MATH(floor)((distance + slack) / period);
    real rest = REAL_MATH(fmax)(distance - whole * period, 0);
    if (rest <= slack && whole == 0 && side * outward <= 0)
        return value_near(curve, end->time, 0, side);
    if (rest <= slack && side * outward < 0) {
        whole -= 1;
        rest = period;
    }
    if (rule.cycles != 0 && whole >= (real)rule.cycles) {
        whole = (real)rule.cycles - 1;
        rest = period;
        side = SWV_CURVE_AT;
    }
    const bool reversed = rule.mode == SWV_EXTRAPOLATION_MIRROR && REAL_MATH(fmod)(whole, 2) == 0;
    const real inner = (outward > 0) != reversed ? first->time + rest : last->time - rest;
    const real value = value_near(curve, inner, slack, reversed ? -side : side);
    if (rule.mode != SWV_EXTRAPOLATION_ACCUMULATE)
        return value;
    return value + (real)outward * (whole + 1) * (last->value - first->value);
}

static real extrapolate(const curve_r *curve, real time, swv_curve_side side, int outward)
{
    const key_r *first = curve->keys, *last = first + curve->count - 1;
    const key_r *end = outward < 0 ? first : last;
    const swv_extrapolation_mode mode = outward < 0 ? curve->before.mode : curve->after.mode;
    if (mode == SWV_EXTRAPOLATION_HOLD || !(last->time > first->time))
        return end->value;
    if (mode == SWV_EXTRAPOLATION_SLOPE)
        return end->value + (time - end->time) * (outward < 0 ? end->right_slope : end->left_slope);
    return cycle(curve, time, side, outward);
}

real SWV_P(swv_curve_limit)(const curve_r *curve, real time, swv_curve_side side)
{
    if (curve->count == 0)
        return 0;
    if (isnan(time))
        return time;
    side = (side > 0) - (side < 0);
    const real start = curve->keys[0].time, end = curve->keys[curve->count - 1].time;
    if (time < start || (time == start && side < 0))
        return extrapolate(curve, time, side, -1);
    if (time > end || (time == end && side > 0))
        return extrapolate(curve, time, side, 1);
    return value_after_keys(curve, keys_until(curve, time), time, side);
}

real SWV_P(swv_curve_evaluate)(const curve_r *curve, real time)
{
    return SWV_P(swv_curve_limit)(curve, time, SWV_CURVE_AT);
}

void SWV_P(swv_curve_evaluate_n)(real *out, size_t out_stride, const real *times,
                                 size_t times_stride, size_t count, const curve_r *curve)
{
    size_t passed = 1;
    for (size_t i = 0; i < count; i++) {
        const real time = *(const real *)item_at(times, times_stride, i);
        if (curve->count != 0 && !is_in_segment(curve, passed, time))
            passed = is_in_segment(curve, passed + 1, time) ? passed + 1 : keys_until(curve, time);
        *(real *)item_at(out, out_stride, i) =
            is_in_segment(curve, passed, time) ? value_after_keys(curve, passed, time, SWV_CURVE_AT)
                                               : SWV_P(swv_curve_evaluate)(curve, time);
    }
}

static bool is_weight(real weight)
{
    return weight >= 0 && weight <= 1;
}

static swv_status check_key(const key_r *key, real earliest)
{
    if (!isfinite(key->time) || !isfinite(key->value) || !isfinite(key->left_slope) ||
        !isfinite(key->right_slope) || !isfinite(key->left_weight) || !isfinite(key->right_weight))
        return SWV_ERR_NOT_FINITE;
    if (!is_weight(key->left_weight) || !is_weight(key->right_weight) ||
        (uint32_t)key->interpolation > SWV_INTERPOLATION_CUBIC)
        return SWV_ERR_ARGUMENT;
    return key->time < earliest ? SWV_ERR_UNSORTED : SWV_OK;
}

swv_status SWV_P(swv_curve_check)(const curve_r *curve, size_t *bad_key)
{
    if (!curve || (!curve->keys && curve->count != 0) ||
        (uint32_t)curve->before.mode > SWV_EXTRAPOLATION_ACCUMULATE ||
        (uint32_t)curve->after.mode > SWV_EXTRAPOLATION_ACCUMULATE)
        return SWV_ERR_ARGUMENT;
    for (size_t i = 0; i < curve->count; i++) {
        const swv_status status = check_key(&curve->keys[i], curve->keys[i - (i > 0)].time);
        if (status == SWV_OK)
            continue;
        if (bad_key)
            *bad_key = i;
        return status;
    }
    return SWV_OK;
}
