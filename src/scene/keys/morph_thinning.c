/* Every morph target of a node gets a value at each time. Each channel is fitted with times
 * of its own, so keeping them all would grow with the square of the number of channels. */
#include <math.h>

#include "scene/keys/morph_keys.h"

/* A channel's keys, from the last that is not after the start of the span in hand. */
typedef struct rest_of_track {
    swv_track_f keys;
    const swv_mesh_morph *morph;
    double start_value;
} rest_of_track;

typedef struct thinner {
    rest_of_track *tracks;
    size_t track_count;
    double start, tolerance;
} thinner;

/* Its binary search is over the first `count` keys only. */
static double value_within(swv_track_f keys, size_t count, float time)
{
    float value = 0;
    keys.count = count < keys.count ? count : keys.count;
    swv_track_evaluate_f(&value, &keys, time);
    return (double)value;
}

static void start_span(thinner *self, float time)
{
    self->start = (double)time;
    for (rest_of_track *track = self->tracks; track < self->tracks + self->track_count; track++) {
        swv_track_f *keys = &track->keys;
        for (; keys->count > 1 && keys->times[1] <= time; keys->count--) {
            keys->times++;
            keys->values++;
        }
        track->start_value = value_within(*keys, 2, time);
    }
}

/* Whether the targets' weights turn a corner somewhere between these weights of the channel. */
static bool passes_in_between(const swv_mesh_morph *morph, double low, double high)
{
    if (morph->shape_count < 2)
        return false;
    for (size_t s = 0; s < morph->shape_count; s++)
        if (low < morph->shapes[s]->full_weight && morph->shapes[s]->full_weight < high)
            return true;
    return low < 0 && 0 < high;
}

static bool is_straight(const thinner *self, const rest_of_track *track, float end)
{
    const swv_track_f *keys = &track->keys;
    const size_t first = (double)keys->times[0] <= self->start;
    size_t past = first;
    while (past < keys->count && keys->times[past] <= end)
        past++;
    if (keys->stepped)
        return past == first;

    const double from = track->start_value, to = value_within(*keys, past + 1, end);
    const double slope = (to - from) / ((double)end - self->start);
    double low = fmin(from, to), high = fmax(from, to);
    for (size_t key = first; key < past; key++) {
        const double value = (double)keys->values[key];
        if (fabs(from + slope * ((double)keys->times[key] - self->start) - value) > self->tolerance)
            return false;
        low = fmin(low, value);
        high = fmax(high, value);
    }
    return !passes_in_between(track->morph, low, high);
}

static bool are_straight(const thinner *self, float end)
{
    for (size_t i = 0; i < self->track_count; i++)
        if (!is_straight(self, &self->tracks[i], end))
            return false;
    return true;
}

/* A far one of these times at which the span may end. The first always does. */
static size_t find_end(const thinner *self, const float *times, size_t count)
{
    size_t good = 0, bad = 1;
    while (bad < count && are_straight(self, times[bad])) {
        good = bad;
        bad = 2 * bad < count ? 2 * bad : count;
    }
    while (bad - good > 1) {
        const size_t middle = good + (bad - good) / 2;
        if (are_straight(self, times[middle]))
            good = middle;
        else
            bad = middle;
    }
    return good;
}

swv_status swvi_thin_morph_times(swvi_morph_times *keys, swvi_arena *arena,
                                 const swv_scene_mesh *mesh, const swv_track_f *const *tracks,
                                 double tolerance)
{
    thinner self = {.tracks = SWVI_ARENA_NEW(arena, rest_of_track, mesh->morph_count),
                    .tolerance = tolerance};
    if (!self.tracks)
        return SWV_ERR_MEMORY;
    for (size_t m = 0; m < mesh->morph_count; m++)
        if (tracks[m])
            self.tracks[self.track_count++] = (rest_of_track){*tracks[m], mesh->morphs[m], 0};
    if (self.track_count < 2 || keys->stepped)
        return SWV_OK;
    size_t kept = 1;
    for (size_t next = 1; next < keys->count; next++) {
        start_span(&self, keys->times[kept - 1]);
        next += find_end(&self, keys->times + next, keys->count - next);
        keys->times[kept++] = keys->times[next];
    }
    keys->count = kept;
    return SWV_OK;
}
