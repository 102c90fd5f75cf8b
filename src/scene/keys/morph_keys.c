#include "scene/keys/morph_keys.h"

#include <math.h>

#include <swivel/morph.h>

#include "scene/drawable/drawable.h"
#include "support/sort.h"

swv_status swvi_target_weights(double *targets, const swv_scene_mesh *mesh,
                               const double *morph_weights, double *scratch)
{
    for (size_t m = 0; m < mesh->morph_count; m++) {
        const swv_mesh_morph *morph = mesh->morphs[m];
        for (size_t s = 0; s < morph->shape_count; s++)
            scratch[s] = morph->shapes[s]->full_weight;
        SWVI_TRY(
            swv_morph_in_between_weights_d(targets, scratch, morph->shape_count, morph_weights[m]));
        targets += morph->shape_count;
    }
    return SWV_OK;
}

/* Leaves *out alone for a channel that is not driven. */
static swv_status track_of(const swv_track_f **out, swvi_arena *arena,
                           const swv_animation *animation, uint32_t channel)
{
    const swvi_driven *driven = swvi_animation_find_channel(animation, channel);
    if (!driven)
        return SWV_OK;
    const swv_sampler_d *keys = &driven->plain_tracks->sampler;
    swv_track_f *track = SWVI_ARENA_NEW(arena, swv_track_f, 1);
    float *numbers = SWVI_ARENA_NEW(arena, float, 2 * keys->count);
    if (!track || !numbers)
        return SWV_ERR_MEMORY;
    *track = (swv_track_f){numbers, numbers + keys->count, keys->count, SWV_TRACK_WEIGHT,
                           keys->interpolation == SWV_INTERPOLATION_STEP};
    for (size_t i = 0; i < keys->count; i++) {
        track->times[i] = (float)keys->times[i];
        track->values[i] = (float)keys->values[i];
    }
    *out = track;
    return SWV_OK;
}

static void add_crossing(swvi_morph_times *keys, const swv_track_f *track, size_t key, double level)
{
    const double from = (double)track->values[key - 1], to = (double)track->values[key];
    const double start = (double)track->times[key - 1], end = (double)track->times[key];
    if (fmin(from, to) < level && level < fmax(from, to))
        keys->times[keys->count++] = (float)(start + (end - start) * (level - from) / (to - from));
}

/* The targets' weights turn a corner wherever the channel passes an in-between, or zero. Among
 * blended keys, a step needs a key just before it. */
static void add_times(swvi_morph_times *keys, const swv_track_f *track, const swv_mesh_morph *morph)
{
    for (size_t key = 0; key < track->count; key++) {
        keys->times[keys->count++] = track->times[key];
        if (key == 0 || keys->stepped)
            continue;
        if (track->stepped) {
            keys->times[keys->count++] = nextafterf(track->times[key], 0);
        } else if (morph->shape_count > 1) {
            add_crossing(keys, track, key, 0);
            for (size_t s = 0; s < morph->shape_count; s++)
                add_crossing(keys, track, key, morph->shapes[s]->full_weight);
        }
    }
}

static int rising(const void *left, const void *right)
{
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static swv_status merge_times(swvi_morph_times *keys, swvi_arena *arena, const swv_scene_mesh *mesh,
                              const swv_track_f *const *tracks)
{
    size_t room = 0;
    for (size_t m = 0; m < mesh->morph_count; m++)
        if (tracks[m]) {
            room += tracks[m]->count * (2 + mesh->morphs[m]->shape_count);
            keys->stepped &= tracks[m]->stepped || tracks[m]->count == 1;
        }
    keys->times = SWVI_ARENA_NEW(arena, float, room);
    if (!keys->times)
        return SWV_ERR_MEMORY;
    for (size_t m = 0; m < mesh->morph_count; m++)
        if (tracks[m])
            add_times(keys, tracks[m], mesh->morphs[m]);
    swvi_sort(keys->times, keys->count, sizeof *keys->times, rising);
    size_t kept = 0;
    for (size_t key = 0; key < keys->count; key++)
        if (kept == 0 || keys->times[key] > keys->times[kept - 1])
            keys->times[kept++] = keys->times[key];
    keys->count = kept;
    return SWV_OK;
}

swv_status swvi_morph_keys(swv_sampler_d *out, swvi_arena *arena, const swv_animation *animation,
                           const swv_mesh_instance *instance, double tolerance)
{
    const swv_scene_mesh *mesh = instance->mesh;
    const size_t width = swvi_target_count(mesh);
    const swv_track_f **tracks = SWVI_ARENA_ZEROED(arena, const swv_track_f *, mesh->morph_count);
    double *weights = SWVI_ARENA_NEW(arena, double, mesh->morph_count + width);
    if (!tracks || !weights)
        return SWV_ERR_MEMORY;
    for (size_t m = 0; m < mesh->morph_count; m++) {
        SWVI_TRY(track_of(&tracks[m], arena, animation, instance->morph_channels[m]));
        weights[m] = swv_scene_blend_channel_weight(animation->scene, instance->morph_channels[m]);
    }
    swvi_morph_times keys = {.stepped = true};
    SWVI_TRY(merge_times(&keys, arena, mesh, tracks));
    SWVI_TRY(swvi_thin_morph_times(&keys, arena, mesh, tracks, tolerance));
    double *times = swvi_arena_allocate(arena, keys.count, (1 + width) * sizeof(double));
    if (!times)
        return SWV_ERR_MEMORY;
    double *values = times + keys.count;
    for (size_t key = 0; key < keys.count; key++) {
        times[key] = (double)keys.times[key];
        for (size_t m = 0; m < mesh->morph_count; m++)
            if (tracks[m]) {
                float weight = 0;
                swv_track_evaluate_f(&weight, tracks[m], keys.times[key]);
                weights[m] = (double)weight;
            }
        SWVI_TRY(
            swvi_target_weights(values + key * width, mesh, weights, weights + mesh->morph_count));
    }
    *out = (swv_sampler_d){times,
                           values,
                           width * sizeof *values,
                           width > 0 ? keys.count : 0,
                           SWV_TRACK_WEIGHT,
                           keys.stepped && keys.count > 1 ? SWV_INTERPOLATION_STEP
                                                          : SWV_INTERPOLATION_LINEAR};
    return SWV_OK;
}
