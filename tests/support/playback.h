/* Playback of baked keys in long double, as glTF defines it. It calls nothing in Swivel. */
#ifndef SWIVEL_TESTS_SUPPORT_PLAYBACK_H
#define SWIVEL_TESTS_SUPPORT_PLAYBACK_H

#include <math.h>

#include "support/precision.h"

/* Unused parts are 0. */
static inline ref_quat ref_key(const SWV_P(swv_track) * track, size_t index)
{
    static const size_t widths[] = {3, 4, 3, 1};
    const size_t width = widths[track->kind];
    long double v[4] = {0};
    for (size_t i = 0; i < width; i++)
        v[i] = track->values[index * width + i];
    return (ref_quat){v[0], v[1], v[2], v[3]};
}

static inline ref_quat ref_play(const SWV_P(swv_track) * track, real time)
{
    size_t key = 0;
    while (key + 1 < track->count && track->times[key + 1] <= time)
        key++;
    const ref_quat a = ref_key(track, key);
    if (track->stepped || key + 1 == track->count || time <= track->times[key])
        return a;
    const ref_quat b = ref_key(track, key + 1);
    const long double start = track->times[key];
    long double to = (time - start) / (track->times[key + 1] - start), from = 1 - to;
    const long double half = track->kind == SWV_TRACK_ROTATION ? ref_rotation_error(a, b) / 2 : 0;
    if (half > 0) {
        from = sinl(from * half) / sinl(half);
        to = sinl(to * half) / sinl(half);
    }
    return (ref_quat){from * a.x + to * b.x, from * a.y + to * b.y, from * a.z + to * b.z,
                      from * a.w + to * b.w};
}

/* How far the track is from a value, by the measure of its kind. */
static inline long double ref_play_error(const SWV_P(swv_track) * track, real time, ref_quat wanted)
{
    const ref_quat got = ref_play(track, time);
    if (track->kind == SWV_TRACK_ROTATION)
        return ref_rotation_error(got, wanted);
    const long double error = ref_vec3_distance((ref_vec3){got.x, got.y, got.z},
                                                (ref_vec3){wanted.x, wanted.y, wanted.z});
    const long double size = fmaxl(fabsl(wanted.x), fmaxl(fabsl(wanted.y), fabsl(wanted.z)));
    return track->kind == SWV_TRACK_SCALE ? error / fmaxl(1, size) : error;
}

#endif
