/** @file
 *  Clips: the keys of a whole skeleton, prepared once so that a pose is quick to sample.
 *  swv_baked_keys_clip_f() prepares one from a scene's animation. */
#ifndef SWIVEL_CLIP_H
#define SWIVEL_CLIP_H

#include "block.h"
#include "keys.h"
#include "rigid.h"

SWV_BEGIN_DECLS

/** A clip, in memory of the caller's. It holds no pointer, so it may be copied, and any number of
 *  threads may sample it. It is no file format. */
typedef struct swv_clip_f swv_clip_f;
typedef struct swv_clip_d swv_clip_d;

/** The keys of one joint. The tracks' kinds play no part, and here a time may repeat: that makes a
 *  jump. */
typedef struct swv_joint_tracks_f {
    swv_track_f translation, rotation, scale;
} swv_joint_tracks_f;

typedef struct swv_joint_tracks_d {
    swv_track_d translation, rotation, scale;
} swv_joint_tracks_d;

/** What a clip is made of. It plays from time 0 to its duration, and keys outside that are cut. */
typedef struct swv_clip_source_f {
    const swv_joint_tracks_f *tracks; /**< One for each joint. */
    const swv_trs_f
        *rest; /**< For each joint, what a track without keys holds. NULL is the identity. */
    size_t joint_count;
    float duration; /**< 0 stands for the time of the last key. */
} swv_clip_source_f;

typedef struct swv_clip_source_d {
    const swv_joint_tracks_d *tracks;
    const swv_trs_d *rest;
    size_t joint_count;
    double duration;
} swv_clip_source_d;

/** The bytes that swv_prepare_clip needs. 0 for a source that it would refuse. */
SWV_API size_t swv_clip_size_f(const swv_clip_source_f *source);
SWV_API size_t swv_clip_size_d(const swv_clip_source_d *source);

/** Copies the keys into `size` bytes at out, which is aligned as malloc's memory is. Nothing is
 *  resampled at a rate: a few neighbouring joints share all their key times, and a channel that
 *  moves in none of them is stored once. Fails with
 *  - SWV_ERR_NOT_FINITE: a time, a value or the duration is not finite;
 *  - SWV_ERR_UNSORTED: a track's times fall;
 *  - SWV_ERR_ARGUMENT: the duration is negative, or out or an array that it needs is NULL;
 *  - SWV_ERR_LIMIT: the size is beyond size_t;
 *  - SWV_ERR_CAPACITY: size is too small. */
SWV_API swv_status swv_prepare_clip_f(swv_clip_f *out, size_t size,
                                      const swv_clip_source_f *source);
SWV_API swv_status swv_prepare_clip_d(swv_clip_d *out, size_t size,
                                      const swv_clip_source_d *source);

/** How long the clip plays. */
SWV_API float swv_clip_duration_f(const swv_clip_f *clip);
SWV_API double swv_clip_duration_d(const swv_clip_d *clip);

/** The joints that it poses. */
SWV_API size_t swv_clip_joint_count_f(const swv_clip_f *clip);
SWV_API size_t swv_clip_joint_count_d(const swv_clip_d *clip);

/** What a clip does at times outside its duration. */
typedef int32_t swv_wrap;
enum {
    SWV_WRAP_CLAMP = 0, /**< It holds its first or its last pose. */
    SWV_WRAP_LOOP = 1   /**< It repeats, before time 0 too. Its end is the next loop's start. */
};

/** Writes the pose at a time, in SWV_BLOCKS(joint count) blocks. The time is a double in both
 *  precisions, so that a clock may run for days. NaN counts as 0, and so does infinity in a loop.
 *
 *  Translations and scales are those of swv_track_evaluate, up to rounding. Rotations have unit
 *  length and either sign, and are within 1e-5 radians of its slerp. Steps stay steps. */
SWV_API void swv_clip_sample_f(swv_trs_block_f *pose, const swv_clip_f *clip, double time,
                               swv_wrap wrap);
SWV_API void swv_clip_sample_d(swv_trs_block_d *pose, const swv_clip_d *clip, double time,
                               swv_wrap wrap);

/** Which motion of a clip moves the whole character. By default it is the joint's travel across
 *  `up`, and its turn about `up` since the clip's start. */
typedef struct swv_root_f {
    size_t joint;  /**< As a rule, the hips. */
    swv_vec3_f up; /**< In the character's space, of any length. */
    /** The affine matrix from the space of the joint's parent, which must not move, to the
     *  character's. NULL if they are the same. The turn is exact if it scales evenly across
     *  `up`. */
    const swv_mat4_f *parent;
    bool takes_height; /**< Its travel along `up` moves the character too, as on a ladder. */
    bool leaves_turn; /**< Its turn stays in the pose, as for a sway of the hips or a somersault. */
} swv_root_f;

typedef struct swv_root_d {
    size_t joint;
    swv_vec3_d up;
    const swv_mat4_d *parent;
    bool takes_height;
    bool leaves_turn;
} swv_root_d;

/** Root motion. step receives how the character moves from one time to another, in its own space at
 *  the first: its new placement is the old one times step. Any number of loops may lie between, and
 *  time may run backwards.
 *
 *  pose, unless NULL, must be the clip's at to_time. The motion is taken out of it, so that the
 *  joint stays over the character's origin, facing as it did at the start. Fails with
 *  - SWV_ERR_INDEX: the clip has no such joint;
 *  - SWV_ERR_NOT_FINITE: a time, `up` or `parent` is not finite, or the step overflows;
 *  - SWV_ERR_DEGENERATE: `up` is zero;
 *  - SWV_ERR_SINGULAR: `parent` has no inverse. */
SWV_API swv_status swv_clip_root_motion_f(swv_rigid_f *step, swv_trs_block_f *pose,
                                          const swv_clip_f *clip, const swv_root_f *root,
                                          double from_time, double to_time, swv_wrap wrap);
SWV_API swv_status swv_clip_root_motion_d(swv_rigid_d *step, swv_trs_block_d *pose,
                                          const swv_clip_d *clip, const swv_root_d *root,
                                          double from_time, double to_time, swv_wrap wrap);

SWV_END_DECLS

#endif
