/* Plain tracks: samplers on the parts of a node's TRS and on runs of blend channels. */
#include <math.h>
#include <string.h>

#include "math/vector/packed.h"
#include "scene/animation/animation.h"
#include "support/sort.h"

static bool sets_weights(const swvi_plain_track *track)
{
    return track->sampler.kind == SWV_TRACK_WEIGHT;
}

static int compare_targets(const void *left, const void *right)
{
    const swvi_plain_track *a = left, *b = right;
    if (sets_weights(a) != sets_weights(b))
        return sets_weights(a) ? 1 : -1;
    return (a->target > b->target) - (a->target < b->target);
}

static void take_range_of_samplers(swv_animation *animation, const swvi_plain_track *tracks,
                                   size_t count)
{
    animation->start = animation->end = count != 0 ? tracks->sampler.times[0] : 0;
    for (size_t i = 0; i < count; i++) {
        const swv_sampler_d *sampler = &tracks[i].sampler;
        animation->start = fmin(animation->start, sampler->times[0]);
        animation->end = fmax(animation->end, sampler->times[sampler->count - 1]);
    }
}

swv_status swvi_animation_set_plain_tracks(swv_animation *animation, swvi_arena *arena,
                                           swvi_plain_track *tracks, size_t count)
{
    swvi_driven *driven = SWVI_ARENA_NEW(arena, swvi_driven, count);
    if (!driven)
        return SWV_ERR_MEMORY;
    swvi_sort(tracks, count, sizeof *tracks, compare_targets);

    size_t targets = 0, runs = 0;
    for (const swvi_plain_track *track = tracks; track < tracks + count; track++) {
        if (track == tracks || compare_targets(track - 1, track) != 0) {
            const size_t width =
                sets_weights(track) ? track->sampler.values_stride / sizeof(double) : 1;
            driven[targets++] = (swvi_driven){
                .target = track->target, .followers = width - 1, .plain_tracks = track};
            runs += sets_weights(track);
        }
        driven[targets - 1].plain_track_count++;
    }
    animation->nodes = driven;
    animation->node_count = targets - runs;
    animation->blend_channels = driven + animation->node_count;
    animation->blend_channel_count = runs;
    take_range_of_samplers(animation, tracks, count);
    return SWV_OK;
}

void swvi_apply_plain_tracks(swv_trs_d *local, const swvi_driven *node, double time)
{
    for (size_t i = 0; i < node->plain_track_count; i++) {
        const swv_sampler_d *sampler = &node->plain_tracks[i].sampler;
        double v[4] = {0};
        swv_sampler_evaluate_d(v, sampler, time);
        if (sampler->kind == SWV_TRACK_ROTATION)
            local->rotation = quat_at(v);
        else if (sampler->kind == SWV_TRACK_SCALE)
            local->scale = vec3_at(v);
        else
            local->translation = vec3_at(v);
    }
}

void swvi_reframe_key(double *value, swv_track_kind kind, const swv_frame_change *change)
{
    if (kind == SWV_TRACK_ROTATION) {
        const swv_quat_d q = swv_reframe_quat_d(quat_at(value), change);
        memcpy(value, &q, sizeof q);
    } else if (kind != SWV_TRACK_WEIGHT) {
        const swv_vec3_d v = kind == SWV_TRACK_SCALE ? swv_reframe_scale_d(vec3_at(value), change)
                                                     : swv_reframe_point_d(vec3_at(value), change);
        memcpy(value, &v, sizeof v);
    }
}
