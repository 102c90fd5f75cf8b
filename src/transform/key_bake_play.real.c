#include <string.h>

#include "transform/key_bake_point.h"

static key_point key_at(const track_r *track, size_t index)
{
    const size_t width = swv_track_width(track->kind);
    key_point key = {.time = track->times[index]};
    memcpy(key.numbers, track->values + index * width, width * sizeof(real));
    return key;
}

/* The last key at or before the time, or else the first. */
static size_t key_before(const track_r *track, real time)
{
    size_t low = 0, high = track->count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (track->times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

void SWV_P(swv_track_sample)(real *value, const track_r *track, real time)
{
    if (track->count == 0)
        return;
    const size_t index = key_before(track, time);
    key_point key = key_at(track, index);
    if (!track->stepped && index + 1 < track->count && time > key.time) {
        const key_point next = key_at(track, index + 1);
        const real t = (time - key.time) / (next.time - key.time);
        if (track->kind == SWV_TRACK_ROTATION)
            key.rotation = SWV_P(swv_quat_slerp)(key.rotation, next.rotation, t);
        else
            key.vector = SWV_P(swv_vec3_lerp)(key.vector, next.vector, t);
    }
    memcpy(value, key.numbers, swv_track_width(track->kind) * sizeof(real));
}
