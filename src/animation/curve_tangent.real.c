/* Slopes that follow from a key's neighbours. */
#include <swivel/curve.h>

#include "simd/real.h"

typedef SWV_P(swv_curve_key) key_r;

/* A neighbour at the key's own time is across a jump, and counts as missing. */
typedef struct neighbours {
    const key_r *previous, *next; /* NULL if missing */
    real in, out;                 /* the slopes of the lines to them, or 0 */
} neighbours;

static real chord(const key_r *from, const key_r *to)
{
    return (to->value - from->value) / (to->time - from->time);
}

static neighbours neighbours_of(const key_r *keys, size_t count, size_t index)
{
    const key_r *key = &keys[index];
    neighbours around = {0};
    if (index > 0 && key[-1].time < key->time) {
        around.previous = key - 1;
        around.in = chord(key - 1, key);
    }
    if (index + 1 < count && key[1].time > key->time) {
        around.next = key + 1;
        around.out = chord(key, key + 1);
    }
    return around;
}

void SWV_P(swv_curve_set_tcb_slopes)(key_r *keys, size_t count, size_t index, real tension,
                                     real continuity, real bias)
{
    if (index >= count)
        return;
    const neighbours around = neighbours_of(keys, count, index);
    const real gain = around.previous && around.next ? (1 - tension) / 2 : 1 - tension;
    const real in = gain * (1 + bias) * around.in, out = gain * (1 - bias) * around.out;
    keys[index].left_slope = (1 - continuity) * in + (1 + continuity) * out;
    keys[index].right_slope = (1 + continuity) * in + (1 - continuity) * out;
}

/* Past a bias of 5, FBX steepens a tangent by this much more. */
static real steepening(real bias, real direction)
{
    const real excess = REAL_MATH(fabs)(bias) - 5;
    return excess > 0 ? REAL_MATH(copysign)(40 * excess * excess, direction) : 0;
}

static real inner_slope(const key_r *key, const neighbours *around, real bias)
{
    const real share =
        (key->time - around->previous->time) / (around->next->time - around->previous->time);
    const real slope =
        (chord(around->previous, around->next) + (1 - share) * around->in + share * around->out) /
        2;
    if (REAL_MATH(fabs)(bias) <= (real)1e-4)
        return slope;
    const real pull = (bias > 0 ? around->out : around->in) - slope;
    return slope + REAL_MATH(fabs)(bias) * pull +
           steepening(bias, REAL_MATH(fabs)(pull) > (real)1e-5 ? pull : bias);
}

/* Keeps both handles between the neighbours' values. */
static real without_overshoot(real slope, const key_r *key, const neighbours *around)
{
    const real sign = REAL_MATH(copysign)(1, slope);
    const real in = sign * around->in, out = sign * around->out;
    if (in <= 0 || out <= 0)
        return 0;
    const real steepest = REAL_MATH(fmin)(in / key->left_weight, out / key->right_weight);
    return sign * REAL_MATH(fmin)(sign * slope, steepest);
}

static real auto_slope(const key_r *key, const neighbours *around, swv_auto_tangent_flags flags,
                       real bias)
{
    const key_r *previous = around->previous, *next = around->next;
    const bool is_level =
        (previous && previous->value == key->value) || (next && next->value == key->value);
    if ((!previous && !next) || (is_level && (flags & SWV_AUTO_TANGENT_CLAMP)))
        return 0;
    const bool plain = (flags & SWV_AUTO_TANGENT_TIME_INDEPENDENT) != 0;
    real slope = 0;
    if (previous && next)
        slope = plain ? chord(previous, next) : inner_slope(key, around, bias);
    else
        slope = around->in + around->out + (plain ? 0 : steepening(bias, bias));
    return flags & SWV_AUTO_TANGENT_PROGRESSIVE ? without_overshoot(slope, key, around) : slope;
}

void SWV_P(swv_curve_set_auto_slopes)(key_r *keys, size_t count, size_t index,
                                      swv_auto_tangent_flags flags, real left_bias, real right_bias)
{
    if (index >= count)
        return;
    key_r *key = &keys[index];
    const neighbours around = neighbours_of(keys, count, index);
    /* An end key has one slope, that of its inner side. */
    key->left_slope = auto_slope(key, &around, flags, around.previous ? left_bias : right_bias);
    key->right_slope = around.previous && around.next && left_bias != right_bias
                           ? auto_slope(key, &around, flags, right_bias)
                           : key->left_slope;
}
