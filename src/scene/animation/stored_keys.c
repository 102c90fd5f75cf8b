#include <swivel/stored_keys.h>

#include "scene/animation/animation.h"

size_t swv_animation_curve_track_count(const swv_animation *animation)
{
    return animation ? animation->track_count : 0;
}

static swv_stored_curve curve_of(const swvi_signal *signal)
{
    return (swv_stored_curve){signal->curve, signal->constant, signal->is_percent ? 100 : 1};
}

swv_status swv_animation_curve_track_at(swv_curve_track *out, const swv_animation *animation,
                                        size_t index)
{
    if (!out)
        return SWV_ERR_ARGUMENT;
    if (index >= swv_animation_curve_track_count(animation))
        return SWV_ERR_INDEX;
    const swvi_track *track = &animation->tracks[index];
    const swvi_layer *layer = &animation->layers[track->layer];
    *out = (swv_curve_track){.target = track->target,
                             .term = track->term,
                             .layer = track->layer,
                             .is_base = layer->is_base,
                             .composes =
                                 (track->term == SWV_TERM_ROTATION && layer->composes_rotation) ||
                                 (track->term == SWV_TERM_SCALING && layer->composes_scale),
                             .mode = layer->mode,
                             .layer_weight = curve_of(&layer->weight)};
    for (size_t axis = 0; axis < 3; axis++)
        out->axes[axis] = curve_of(&track->signals[axis]);
    return SWV_OK;
}

size_t swv_animation_sampler_count(const swv_animation *animation)
{
    return animation ? animation->plain_track_count : 0;
}

const swv_sampler_d *swv_animation_sampler_at(size_t *target, const swv_animation *animation,
                                              size_t index)
{
    if (index >= swv_animation_sampler_count(animation))
        return NULL;
    if (target)
        *target = animation->plain_tracks[index].target;
    return &animation->plain_tracks[index].sampler;
}
