/* A prepared clip. Each group of joints has three channels: its translations, rotations and scales.
 * A channel has frames, each a row for every component, and their times. It plays by
 * blending two neighbours, and two frames at one time make a step. */
#ifndef SWIVEL_ANIMATION_CLIP_H
#define SWIVEL_ANIMATION_CLIP_H

#include <swivel/clip.h>

#include "simd/real.h"

typedef SWV_P(swv_clip) clip_r;

typedef struct {
    size_t frames, times; /* in bytes from the clip's start; channels may share their times */
    size_t count;
    real rate; /* frames in a unit of time, on average */
} clip_channel;

/* A group's row is 64 bytes: the widest register, and one or two blocks. */
enum { GROUP = REAL_PICK(16, 8), CLIP_KINDS = SWV_TRACK_SCALE + 1 };

static inline size_t groups_of(size_t joint_count)
{
    return (joint_count + GROUP - 1) / GROUP;
}

struct SWV_P(swv_clip) {
    size_t joint_count;
    real duration;
    clip_channel channels[]; /* by group, and then by kind */
};

/* Radians from one frame to the next. The error of clip.batch.c's blend is this to the fifth power,
 * over 7,000. */
#define LONGEST_CLIP_TURN ((real)0.5)

typedef struct {
    real time;    /* within the clip */
    real slack;   /* a frame this much later has been reached */
    double loops; /* before it */
} clip_moment;

/* Each loop adds the rounding of the duration to the time. Without slack, a caller who samples at
 * the clip's own rate would see steps a frame late. */
static inline clip_moment moment_in(const clip_r *clip, double time, swv_wrap wrap)
{
    const double duration = (double)clip->duration;
    if (time >= 0 && (real)time < clip->duration)
        return (clip_moment){(real)time, 0, 0};
    double loops = 0, slack = 0;
    if (wrap == SWV_WRAP_LOOP && duration > 0) {
        const double rounding = 2 * (fabs(time) + duration) * (double)REAL_EPSILON;
        slack = rounding < 1e-4 * duration ? rounding : 1e-4 * duration;
        loops = floor((time + slack) / duration);
        time -= loops * duration;
    }
    return (clip_moment){(real)(time > duration ? duration
                                : time > 0      ? time
                                                : 0),
                         (real)slack, loops};
}

/* Writes `count` joints, from the start of a group on, to pose[0] and after. */
void SWV_P(swvi_sample_joints)(trs_block_r *pose, const clip_r *clip, real time, real slack,
                               size_t first, size_t count);

#endif
