/* From one channel's values at every frame to its keys. */
#ifndef SWIVEL_SCENE_KEYS_FIT_H
#define SWIVEL_SCENE_KEYS_FIT_H

#include <swivel/keys.h>

#include "scene/keys/timeline.h"

/* Errors are as swv_track_kind measures them. */
typedef struct swvi_channel {
    swv_track_kind kind;
    const swvi_timeline *line;
    const void *values; /* by frame */
    size_t stride;
    double tolerance;
    bool as_floats; /* it is for glTF, where a list of times that is not shared has a price */
} swvi_channel;

static inline const double *swvi_channel_of(const swv_trs_d *trs, swv_track_kind kind)
{
    if (kind == SWV_TRACK_ROTATION)
        return (const double *)&trs->rotation;
    return (const double *)(kind == SWV_TRACK_SCALE ? &trs->scale : &trs->translation);
}

typedef struct swvi_fit {
    swv_track_d keys; /* in the scratch */
    double residual;  /* the largest error that thinning has left */
    /* The largest error at any frame, where the timeline loses some, and its time. */
    double miss, miss_time;
} swvi_fit;

/* scratch is an array of double. Fails with SWV_ERR_MEMORY, or as swv_track_thin_d does. */
swv_status swvi_fit_channel(swvi_fit *out, swvi_array *scratch, const swvi_channel *channel);

/* Gives a track of one key this value instead, if that is within the tolerance. */
bool swvi_fit_snap(swvi_fit *fit, const double *value, double tolerance);

#endif
