/* From one track for each blend channel to one track for all of a node's morph targets. */
#include <math.h>
#include <stdlib.h>

#include <swivel/morph.h>

#include "io/gltf/write_scene.h"
#include "scene/sort.h"

swv_status swvi_gltf_target_weights(double *targets, const swv_scene_mesh *mesh,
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

static int by_target(const void *channel, const void *item)
{
    const size_t a = *(const uint32_t *)channel, b = ((const swvi_plan_track *)item)->target;
    return (a > b) - (a < b);
}

static const swv_track_f *track_of(const swvi_plan_animation *animation, uint32_t channel)
{
    const swvi_plan_track *track =
        bsearch(&channel, animation->weights, animation->weight_count, sizeof *track, by_target);
    return track ? &track->keys : NULL;
}

static void add_crossing(gltf_weight_keys *keys, const swv_track_f *track, size_t key, double level)
{
    const double from = (double)track->values[key - 1], to = (double)track->values[key];
    const double start = (double)track->times[key - 1], end = (double)track->times[key];
    if (fmin(from, to) < level && level < fmax(from, to))
        keys->times[keys->count++] = (float)(start + (end - start) * (level - from) / (to - from));
}

/* The targets' weights turn a corner wherever the channel passes an in-between, or zero. Among
 * blended keys, a step needs a key just before it. */
static void add_times(gltf_weight_keys *keys, const swv_track_f *track, const swv_mesh_morph *morph)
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

static swv_status merge_times(gltf_weight_keys *keys, swvi_arena *arena, const swv_scene_mesh *mesh,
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

swv_status swvi_gltf_weight_keys(gltf_weight_keys *keys, swvi_arena *arena, const swvi_plan *plan,
                                 const swvi_plan_animation *animation,
                                 const swv_mesh_instance *instance)
{
    const swv_scene_mesh *mesh = instance->mesh;
    const size_t width = swvi_gltf_target_count(mesh);
    *keys = (gltf_weight_keys){.stepped = true};
    if (width == 0 || animation->weight_count == 0)
        return SWV_OK;
    const swv_track_f **tracks = SWVI_ARENA_NEW(arena, const swv_track_f *, mesh->morph_count);
    double *weights = SWVI_ARENA_NEW(arena, double, mesh->morph_count + width);
    if (!tracks || !weights)
        return SWV_ERR_MEMORY;
    for (size_t m = 0; m < mesh->morph_count; m++) {
        tracks[m] = track_of(animation, instance->morph_channels[m]);
        weights[m] = swv_scene_blend_channel_weight(plan->scene, instance->morph_channels[m]);
    }
    SWVI_TRY(merge_times(keys, arena, mesh, tracks));
    SWVI_TRY(
        swvi_gltf_thin_weight_times(keys, arena, mesh, tracks, swvi_plan_weight_tolerance(plan)));
    keys->values = swvi_arena_allocate(arena, keys->count, width * sizeof(double));
    if (!keys->values)
        return SWV_ERR_MEMORY;
    for (size_t key = 0; key < keys->count; key++) {
        for (size_t m = 0; m < mesh->morph_count; m++)
            if (tracks[m]) {
                float weight = 0;
                swv_track_evaluate_f(&weight, tracks[m], keys->times[key]);
                weights[m] = (double)weight;
            }
        SWVI_TRY(swvi_gltf_target_weights(keys->values + key * width, mesh, weights,
                                          weights + mesh->morph_count));
    }
    return SWV_OK;
}
