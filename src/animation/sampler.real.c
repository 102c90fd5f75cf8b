/* Playing keys of whole vectors and quaternions: samplers, and the tracks that baking gives. */
#include <swivel/sampler.h>

#include <string.h>

#include "animation/bezier.h"
#include "animation/key_bake_point.h"
#include "animation/key_search.h"
#include "math/quat/quat_lanes.h"

typedef SWV_P(swv_sampler) sampler_r;

/* Where each part of a cubic key lies from its value. */
enum { IN_TANGENT = -1, OUT_TANGENT = 1, CUBIC_PARTS = 3 };

static const real *key_part(const sampler_r *sampler, size_t index, ptrdiff_t part)
{
    if (sampler->interpolation == SWV_INTERPOLATION_CUBIC)
        index = CUBIC_PARTS * index + (size_t)(part - IN_TANGENT);
    return (const real *)((const char *)sampler->values + index * sampler->values_stride);
}

static key_point key_at(const sampler_r *sampler, size_t index)
{
    key_point key = {.time = sampler->times[index]};
    memcpy(key.numbers, key_part(sampler, index, 0), swv_track_width(sampler->kind) * sizeof(real));
    return key;
}

/* For a time after the key's and before the next one's. */
static key_point between_keys(const sampler_r *sampler, size_t index, real time)
{
    key_point key = key_at(sampler, index);
    const key_point next = key_at(sampler, index + 1);
    const real span = next.time - key.time, t = (time - key.time) / span;
    if (sampler->interpolation == SWV_INTERPOLATION_STEP_NEXT)
        return next;
    if (sampler->interpolation == SWV_INTERPOLATION_CUBIC) {
        const real *out = key_part(sampler, index, OUT_TANGENT);
        const real *in = key_part(sampler, index + 1, IN_TANGENT);
        const size_t width = swv_track_width(sampler->kind);
        for (size_t i = 0; i < width; i++)
            key.numbers[i] = bezier(key.numbers[i], key.numbers[i] + span * out[i] / 3,
                                    next.numbers[i] - span * in[i] / 3, next.numbers[i], t);
    } else if (sampler->kind == SWV_TRACK_ROTATION) {
        key.rotation = SWV_P(swv_quat_slerp)(key.rotation, next.rotation, t);
    } else {
        key.vector = SWV_P(swv_vec3_lerp)(key.vector, next.vector, t);
    }
    return key;
}

static key_point point_at(const sampler_r *sampler, real time)
{
    const size_t index = key_before(sampler->times, sampler->count, time);
    const bool blends = sampler->interpolation != SWV_INTERPOLATION_STEP &&
                        index + 1 < sampler->count && time > sampler->times[index];
    return blends ? between_keys(sampler, index, time) : key_at(sampler, index);
}

void SWV_P(swv_sampler_evaluate)(real *value, const sampler_r *sampler, real time)
{
    if (sampler->count == 0)
        return;
    key_point point = point_at(sampler, time);
    if (sampler->kind == SWV_TRACK_ROTATION)
        point.rotation = quat_ensure_unit(point.rotation);
    memcpy(value, point.numbers, swv_track_width(sampler->kind) * sizeof(real));
}

void SWV_P(swv_track_evaluate)(real *value, const track_r *track, real time)
{
    if (track->count == 0)
        return;
    const size_t size = swv_track_width(track->kind) * sizeof(real);
    const sampler_r sampler = {.times = track->times,
                               .values = track->values,
                               .values_stride = size,
                               .count = track->count,
                               .kind = track->kind,
                               .interpolation = track->stepped ? SWV_INTERPOLATION_STEP
                                                               : SWV_INTERPOLATION_LINEAR};
    const key_point point = point_at(&sampler, time);
    memcpy(value, point.numbers, size);
}
