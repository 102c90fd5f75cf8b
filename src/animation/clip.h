/* A prepared clip. Each block of joints has three channels: its translations, rotations and scales.
 * A channel has frames, each the rows of that part of a block, and their times. It plays by
 * blending two neighbours, and two frames at one time make a step. */
#ifndef SWIVEL_ANIMATION_CLIP_H
#define SWIVEL_ANIMATION_CLIP_H

#include <swivel/clip.h>

#include "simd/real.h"

typedef SWV_P(swv_clip) clip_r;

typedef struct {
    size_t frames, times; /* in bytes from the clip's start; channels may share their times */
    size_t count;
} clip_channel;

enum { CLIP_KINDS = SWV_TRACK_SCALE + 1 };

struct SWV_P(swv_clip) {
    size_t joint_count;
    real duration;
    clip_channel channels[]; /* by kind, and then by block */
};

/* Radians from one frame to the next. The error of clip.batch.c's blend is this to the fifth power,
 * over 7,000. */
#define LONGEST_CLIP_TURN ((real)0.5)

typedef struct {
    real time;    /* within the clip */
    double loops; /* before it */
} clip_moment;

static inline clip_moment moment_in(const clip_r *clip, double time, swv_wrap wrap)
{
    const double duration = clip->duration;
    double loops = 0;
    if (wrap == SWV_WRAP_LOOP && duration > 0) {
        loops = floor(time / duration);
        time -= loops * duration;
    }
    return (clip_moment){(real)(time > duration ? duration : time > 0 ? time : 0), loops};
}

/* Writes the `count` blocks from `first` on to pose[0] and after. */
void SWV_P(swvi_sample_blocks)(trs_block_r *pose, const clip_r *clip, real time, size_t first,
                               size_t count);

#endif
