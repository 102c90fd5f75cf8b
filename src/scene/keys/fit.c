#include "scene/keys/fit.h"

#include <math.h>
#include <string.h>

#include <swivel/quat.h>

#include "math/in_double.h"
#include "math/vector/packed.h"

enum { WIDEST = 4 };
/* The bytes of JSON that describe an accessor of times. */
enum { ACCESSOR_SIZE = 120 };
/* In radians. */
static const double LONGEST_TURN = 3;

static double error_of(swv_track_kind kind, const double *value, const double *truth)
{
    if (kind == SWV_TRACK_ROTATION)
        return swv_quat_angle_between_d(quat_at(value), quat_at(truth));
    if (kind == SWV_TRACK_WEIGHT)
        return fabs(*value - *truth);
    const double distance = swv_vec3_length_d(swv_vec3_sub_d(vec3_at(value), vec3_at(truth)));
    return kind == SWV_TRACK_SCALE ? distance / larger_of(1, vec3_largest_magnitude(vec3_at(truth)))
                                   : distance;
}

static const double *value_at(const swvi_channel *channel, size_t frame)
{
    return (const double *)((const char *)channel->values + frame * channel->stride);
}

static bool only_jumps(const swvi_channel *channel)
{
    const size_t width = swv_track_width(channel->kind);
    for (size_t i = 1; channel->line->has_jumps && i < channel->line->count; i++)
        for (size_t k = 0; k < width && !(channel->line->marks[i] & SWVI_FRAME_JUMPED); k++)
            if (value_at(channel, i)[k] != value_at(channel, i - 1)[k])
                return false;
    return channel->line->has_jumps;
}

/* Whether to pass over a frame. *turned is the angle from the last key to that frame. */
static bool can_spare(const swvi_channel *channel, size_t frame, double *turned)
{
    const uint8_t *marks = channel->line->marks;
    const bool is_spare = marks[frame] & SWVI_FRAME_SPARE;
    if (channel->kind != SWV_TRACK_ROTATION || frame + 1 == channel->line->count)
        return is_spare;
    const double next =
        marks[frame + 1] & SWVI_FRAME_JUMPED
            ? 0
            : error_of(channel->kind, value_at(channel, frame), value_at(channel, frame + 1));
    const bool spares = is_spare && *turned + next <= LONGEST_TURN;
    *turned = spares ? *turned + next : next;
    return spares;
}

/* Copies the frames that get keys. lags receives how long after its key's time each is true, or 0
 * at the start of a jump. */
static void gather(swv_track_d *out, double *lags, const swvi_channel *channel)
{
    const swvi_timeline *line = channel->line;
    const size_t width = swv_track_width(channel->kind);
    double turned = 0;
    for (size_t i = 0; i < line->count; i++) {
        if ((line->loses_frames && can_spare(channel, i, &turned)) || isnan(line->key_times[i]))
            continue;
        const double *value = value_at(channel, i);
        double *key = out->values + out->count * width;
        const bool flips = channel->kind == SWV_TRACK_ROTATION && out->count > 0 &&
                           swv_quat_dot_d(quat_at(value), quat_at(key - width)) < 0;
        for (size_t k = 0; k < width; k++)
            key[k] = flips ? -value[k] : value[k];
        const bool jumps = i + 1 == line->count || (line->marks[i + 1] & SWVI_FRAME_JUMPED);
        lags[out->count] = jumps ? 0 : line->times[i] + line->delay - line->key_times[i];
        out->times[out->count++] = line->key_times[i];
    }
}

/* A key whose time was rounded down takes the value that makes playback true at its own time. That
 * depends on the key after it, so the last comes first. */
static void make_up_for_lags(swv_track_d *keys, const double *lags, double tolerance)
{
    const size_t width = swv_track_width(keys->kind);
    for (size_t next = keys->count; next-- > 1;) {
        const size_t i = next - 1;
        double *key = keys->values + i * width, change = 0;
        const double part = lags[i] / (keys->times[next] - keys->times[i] - lags[i]);
        for (size_t k = 0; k < width; k++)
            change += fabs(key[width + k] - key[k]);
        if (!(part > 0 && part < 1) || part * change <= tolerance / 8)
            continue;
        for (size_t k = 0; k < width; k++)
            key[k] -= part * (key[width + k] - key[k]);
        if (keys->kind == SWV_TRACK_ROTATION) {
            const swv_quat_d unit = swv_quat_normalize_d(quat_at(key));
            memcpy(key, &unit, sizeof unit);
        }
    }
}

static bool is_worth_own_times(const swv_track_d *thin, const swv_track_d *dense)
{
    const size_t value_size = swv_track_width(thin->kind) * sizeof(float);
    return thin->count <= 2 ||
           thin->count * (value_size + sizeof(float)) + ACCESSOR_SIZE < dense->count * value_size;
}

static void measure(swvi_fit *fit, const swvi_channel *channel)
{
    const swvi_timeline *line = channel->line;
    for (size_t i = 0; i < line->count; i++) {
        if (line->marks[i] & SWVI_FRAME_INSTANT)
            continue;
        double played[WIDEST] = {0};
        const double time = line->times[i] + line->delay;
        swv_track_evaluate_d(played, &fit->keys, fmax(time, line->key_times[i]));
        const double miss = error_of(channel->kind, played, value_at(channel, i));
        if (miss > fit->miss) {
            fit->miss = miss;
            fit->miss_time = line->times[i];
        }
    }
}

swv_status swvi_fit_channel(swvi_fit *out, swvi_array *scratch, const swvi_channel *channel)
{
    const swvi_timeline *line = channel->line;
    const size_t room = line->count * (1 + WIDEST);
    if (!swvi_array_reserve(scratch, 2 * room))
        return SWV_ERR_MEMORY;
    double *first = scratch->items, *second = first + room;
    swv_track_d dense = {first, first + line->count, 0, channel->kind, only_jumps(channel)};
    gather(&dense, second, channel);
    if (channel->as_floats && !dense.stepped)
        make_up_for_lags(&dense, second, channel->tolerance);

    *out = (swvi_fit){.keys = {.times = second, .values = second + line->count}};
    SWVI_TRY(swv_track_thin_d(&out->keys, &dense, channel->tolerance, &out->residual));
    out->keys.stepped &= out->keys.count > 1;
    if (channel->as_floats && !line->has_jumps && !is_worth_own_times(&out->keys, &dense))
        *out = (swvi_fit){.keys = dense};
    if (line->loses_frames)
        measure(out, channel);
    return SWV_OK;
}

bool swvi_fit_snap(swvi_fit *fit, const double *value, double tolerance)
{
    if (fit->keys.count != 1)
        return false;
    const double residual = fit->residual + error_of(fit->keys.kind, value, fit->keys.values);
    if (residual > tolerance)
        return false;
    memcpy(fit->keys.values, value, swv_track_width(fit->keys.kind) * sizeof *value);
    fit->residual = residual;
    return true;
}
