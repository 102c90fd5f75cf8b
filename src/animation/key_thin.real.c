/* Dropping the keys of a track that playback does not miss. */
#include "animation/key_span.h"
#include "math/finite.h"

typedef struct thinner {
    track_r in, out;
    size_t width;
    real tolerance, residual;
} thinner;

static key_point point_of(const thinner *thin, size_t index, const key_point *neighbour)
{
    key_point point = {.time = thin->in.times[index]};
    for (size_t i = 0; i < thin->width; i++)
        point.numbers[i] = thin->in.values[index * thin->width + i];
    if (thin->in.kind == SWV_TRACK_ROTATION && neighbour)
        point.rotation = key_beside(point.rotation, neighbour->rotation);
    return point;
}

static void keep(thinner *thin, const key_point *key)
{
    thin->out.times[thin->out.count] = key->time;
    for (size_t i = 0; i < thin->width; i++)
        thin->out.values[thin->out.count * thin->width + i] = key->numbers[i];
    thin->out.count++;
}

/* How far a span with this slope from the key passes from a point. */
static real miss(const thinner *thin, const key_point *key, vec3_r slope, const key_point *point)
{
    return key_distance(key_offset(thin->in.kind, key, point),
                        SWV_P(swv_vec3_scale)(slope, point->time - key->time));
}

static void note_miss(thinner *thin, const key_point *point, real distance)
{
    thin->residual = larger_of(thin->residual, distance / key_error_unit(thin->in.kind, point));
}

/* The first point from `index` on that is not within the tolerance of the held key. */
static size_t hold(thinner *thin, const key_point *key, size_t index)
{
    for (; index < thin->in.count; index++) {
        const key_point point = point_of(thin, index, key);
        const real distance = miss(thin, key, (vec3_r){0, 0, 0}, &point);
        if (!(distance <= key_allowance(thin->in.kind, &point, thin->tolerance)))
            break;
        note_miss(thin, &point, distance);
    }
    return index;
}

static void thin_steps(thinner *thin, key_point key)
{
    for (size_t i = hold(thin, &key, 1); i < thin->in.count; i = hold(thin, &key, i + 1)) {
        key = point_of(thin, i, &key);
        keep(thin, &key);
    }
}

/* Measures the points that the span drops, before a key can overwrite them. */
static void end_span(thinner *thin, const key_point *key, const key_point *end, vec3_r slope,
                     size_t first, size_t past)
{
    for (size_t i = first; i < past; i++) {
        const key_point point = point_of(thin, i, key);
        note_miss(thin, &point, miss(thin, key, slope, &point));
    }
    keep(thin, end);
}

static void thin_spans(thinner *thin, key_point key)
{
    const swv_track_kind kind = thin->in.kind;
    slope_set slopes;
    slope_ball ball;
    key_point last = key;
    vec3_r slope = {0, 0, 0}; /* from the key to the last point */
    size_t first = 1;         /* the first point after the key */
    clear_slopes(&slopes);
    for (size_t i = 1; i < thin->in.count; i++) {
        const key_point point = point_of(thin, i, &last);
        if (!span_reaches(&ball, &slopes, kind, &key, &point, thin->tolerance) && i > first) {
            end_span(thin, &key, &last, slope, first, i - 1);
            key = last;
            first = i;
            clear_slopes(&slopes);
            span_reaches(&ball, &slopes, kind, &key, &point, thin->tolerance);
        }
        narrow_slopes(&slopes, ball);
        last = point;
        slope = ball.centre;
    }
    end_span(thin, &key, &last, slope, first, thin->in.count - 1);
}

static swv_status check_track(const track_r *track, size_t width)
{
    if (!reals_are_finite(track->times, track->count) ||
        !reals_are_finite(track->values, track->count * width))
        return SWV_ERR_NOT_FINITE;
    for (size_t i = 1; i < track->count; i++)
        if (track->times[i] <= track->times[i - 1])
            return SWV_ERR_UNSORTED;
    return SWV_OK;
}

swv_status SWV_P(swv_track_thin)(track_r *out, const track_r *track, real tolerance, real *residual)
{
    thinner thin = {.in = *track,
                    .out = {out->times, out->values, 0, track->kind, track->stepped},
                    .width = swv_track_width(track->kind),
                    .tolerance = tolerance};
    if (thin.width == 0 || track->count == 0 || !(tolerance >= 0))
        return SWV_ERR_ARGUMENT;
    const swv_status status = check_track(track, thin.width);
    if (status != SWV_OK)
        return status;
    const key_point first = point_of(&thin, 0, NULL);
    keep(&thin, &first);
    if (track->stepped) {
        thin_steps(&thin, first);
    } else if (hold(&thin, &first, 1) < track->count) {
        thin.residual = 0;
        thin_spans(&thin, first);
    }
    *out = thin.out;
    if (residual)
        *residual = thin.residual;
    return SWV_OK;
}
