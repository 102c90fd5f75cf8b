#include "scene/keys/frames.h"

#include <math.h>

/* One smooth stretch that turns no more than so many degrees needs no more frames than this to be
 * true at all of them, however many hours it lasts. */
enum { MOST_IN_GENTLE_GAP = 1 << 16 };
static const double GENTLE_TURN = 3600;

/* From one key time to the next, where each curve is one segment. */
typedef struct gap {
    double from, to;
    bool bends;
    double turn;
} gap;

/* A cubic that lies on a line at four points is that line. */
static void probe_curve(gap *g, const swv_curve_d *curve, bool may_slope, bool is_angle)
{
    if (curve->count == 0)
        return;
    enum { PROBES = 4 };
    double v[PROBES];
    for (int i = 0; i < PROBES; i++)
        v[i] = swv_curve_evaluate_d(curve, g->from + (g->to - g->from) * (0.01 + 0.98 * i / 3));
    const double noise = 1e-11 * fmax(fabs(v[0]), fabs(v[3]));
    const double step = may_slope ? (v[3] - v[0]) / 3 : 0;
    for (int i = 1; i < PROBES; i++) {
        g->bends |= fabs(v[i] - v[i - 1] - step) > noise;
        g->turn += is_angle ? fabs(v[i] - v[i - 1]) : 0;
    }
}

static void probe_driven(gap *g, const swvi_frame_query *query, const swvi_driven *driven)
{
    for (size_t i = 0; i < driven->track_count; i++) {
        const swvi_track *track = &driven->tracks[i];
        const swvi_layer *layer = &query->animation->layers[track->layer];
        const bool is_alone =
            layer->is_base && (i + 1 == driven->track_count || track[1].term != track->term);
        const bool may_slope =
            is_alone && !query->is_mixed &&
            (track->term == SWV_TERM_TRANSLATION || track->term == SWV_TERM_SCALING ||
             track->term == SWV_TERM_BLEND_WEIGHT);
        for (size_t axis = 0; axis < 3; axis++)
            probe_curve(g, &track->signals[axis].curve, may_slope, swvi_is_angle(track->term));
        if (!layer->is_base)
            probe_curve(g, &layer->weight.curve, false, false);
    }
    for (size_t i = 0; i < driven->plain_track_count; i++) {
        const swv_sampler_d *sampler = &driven->plain_tracks[i].sampler;
        const bool may_bend = query->is_mixed ? sampler->interpolation != SWV_INTERPOLATION_STEP
                                              : sampler->interpolation == SWV_INTERPOLATION_CUBIC;
        g->bends |=
            may_bend && sampler->times[0] < g->to && g->from < sampler->times[sampler->count - 1];
    }
}

bool swvi_bends_between(const swvi_frame_query *query, double from, double to)
{
    gap g = {.from = from, .to = to};
    for (size_t i = 0; i < query->member_count && !g.bends; i++)
        probe_driven(&g, query, query->members[i]);
    return g.bends;
}

static swv_status fill_gap(swvi_array *frames, const swvi_frame_query *query, gap g)
{
    const swv_animation *animation = query->animation;
    const double rate = swv_scene_frame_rate(animation->scene);
    const double origin = animation->frame_origin;
    const double first = floor((g.from + SWVI_SAME_TIME - origin) * rate) + 1;
    const double count = ceil((g.to - SWVI_SAME_TIME - origin) * rate) - first;
    if (count < 1)
        return SWV_OK;
    for (size_t i = 0; i < query->member_count && (!g.bends || count > MOST_IN_GENTLE_GAP); i++)
        probe_driven(&g, query, query->members[i]);
    if (!g.bends)
        return SWV_OK;
    const double stride = g.turn <= GENTLE_TURN ? ceil(count / MOST_IN_GENTLE_GAP) : 1;
    if (!((double)frames->count + count / stride <= (double)query->most))
        return SWV_ERR_LIMIT;
    for (size_t i = 0; (double)i * stride < count; i++)
        SWVI_TRY(swvi_key_times_add(frames, origin + (first + (double)i * stride) / rate, 0));
    return SWV_OK;
}

static swvi_key_time *frame_at(const swvi_array *frames, size_t index)
{
    return (swvi_key_time *)frames->items + index;
}

static bool stands_for(const swvi_key_time *key, double end)
{
    return !key->jumps && fabs(key->time - end) <= SWVI_SAME_TIME;
}

static swv_status add_ends(swvi_array *frames, swv_span span)
{
    const size_t count = frames->count;
    if (count == 0 || !stands_for(frame_at(frames, 0), span.start))
        SWVI_TRY(swvi_key_times_add(frames, span.start, 0));
    if (count == 0 || !stands_for(frame_at(frames, count - 1), span.end))
        SWVI_TRY(swvi_key_times_add(frames, span.end, 0));
    return swvi_key_times_merge(frames);
}

/* Keys that were baked come at a steady pace, but for pauses. What is left of a reduced curve may
 * be as dense, and yet miss the frames that its author saw. */
static bool are_frames(const swvi_array *keys)
{
    size_t dense = 0, unsteady = 0;
    double last = 0;
    for (size_t i = 1; i < keys->count; i++) {
        const double step = frame_at(keys, i)->time - frame_at(keys, i - 1)->time;
        if (step > SWVI_DENSE_GAP || step < SWVI_SAME_TIME)
            continue;
        unsteady += dense++ > 0 && fabs(step - last) > step / 10;
        last = step;
    }
    return 2 * dense >= keys->count && 10 * unsteady <= dense;
}

swv_status swvi_find_frames(swvi_array *frames, const swvi_frame_query *query)
{
    frames->count = 0;
    for (size_t i = 0; i < query->member_count; i++) {
        SWVI_TRY(swvi_add_key_times(frames, query->animation, query->members[i], query->span.start,
                                    query->span.end));
        if (frames->count > query->most)
            return SWV_ERR_LIMIT;
    }
    const double longest_unfilled = are_frames(frames) ? SWVI_DENSE_GAP : 0;
    SWVI_TRY(add_ends(frames, query->span));
    for (size_t i = 1, count = frames->count; i < count; i++) {
        const gap g = {.from = frame_at(frames, i - 1)->time, .to = frame_at(frames, i)->time};
        if (g.to - g.from > longest_unfilled)
            SWVI_TRY(fill_gap(frames, query, g));
    }
    return swvi_key_times_merge(frames);
}

/* Where the motion is straight, the grid's first and last frame in the gap stand for all. */
static swv_status add_grid_between(swvi_array *frames, double rate, const swvi_frame_query *query,
                                   double from, double to)
{
    const double delay = query->span.delay;
    const double first = floor((from + delay + SWVI_SAME_TIME) * rate) + 1;
    const double count = ceil((to + delay - SWVI_SAME_TIME) * rate) - first;
    const double stride = count > 2 && !swvi_bends_between(query, from, to) ? count - 1 : 1;
    if (!((double)frames->count + count / stride <= (double)query->most))
        return SWV_ERR_LIMIT;
    for (size_t i = 0; (double)i * stride < count; i++) {
        SWVI_TRY(swvi_key_times_add(frames, (first + (double)i * stride) / rate - delay, 0));
        frame_at(frames, frames->count - 1)->on_grid = true;
    }
    return SWV_OK;
}

swv_status swvi_add_grid_frames(swvi_array *frames, double rate, const swvi_frame_query *query)
{
    for (size_t i = 0, count = frames->count; i < count; i++) {
        const double time = frame_at(frames, i)->time;
        frame_at(frames, i)->on_grid =
            i == 0 || i + 1 == count ||
            fabs(remainder((time + query->span.delay) * rate, 1)) <= SWVI_SAME_TIME * rate;
        if (i > 0)
            SWVI_TRY(add_grid_between(frames, rate, query, frame_at(frames, i - 1)->time, time));
    }
    return swvi_key_times_merge(frames);
}
