/** @file
 *  The animations of a scene: FBX's stacks and takes, and glTF's animations.
 *  swv_pose_evaluate_with() plays them.
 *
 *  An animation belongs to its scene and lives as long as it does. NULL counts as one that has no
 *  name and drives nothing, from time 0 to 0. */
#ifndef SWIVEL_ANIMATION_H
#define SWIVEL_ANIMATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base.h"
#include "scene.h"

SWV_BEGIN_DECLS

/** One clip of a scene, which owns it. */
typedef struct swv_animation swv_animation;

/** The number of animations; 0 if the scene was loaded with SWV_LOAD_SKIP_ANIMATION. */
SWV_IO_API size_t swv_scene_animation_count(const swv_scene *scene);

/** An animation, in the file's order, or NULL for an index out of range. */
SWV_IO_API const swv_animation *swv_scene_animation_at(const swv_scene *scene, size_t index);

/** The first animation with exactly this name, or NULL. */
SWV_IO_API const swv_animation *swv_scene_find_animation(const swv_scene *scene, const char *name);

/** The name as the file has it: it may be empty, repeat, or not be UTF-8. A glTF animation with no
 *  name has its id, or "#" and its index. */
SWV_IO_API const char *swv_animation_name(const swv_animation *animation);

/** The start of the range to play, in seconds: of the one that the file states or, if that has no
 *  length, of that of the keys. Keys may lie outside it, and any time can be evaluated. */
SWV_IO_API double swv_animation_start(const swv_animation *animation);

/** The end of the range to play, in seconds on the clock of swv_animation_start. */
SWV_IO_API double swv_animation_end(const swv_animation *animation);

/** Whether the animation sets a term of the node's own chain, TRS or geometric transform. */
SWV_IO_API bool swv_animation_drives_node(const swv_animation *animation, size_t node);

/** Whether the animation moves nothing, as the first take of a Mixamo file. Such a one has no key
 *  and no value of its own, except for viewport cameras. */
SWV_IO_API bool swv_animation_is_empty(const swv_animation *animation);

/** The frames in a second of the scene's animations: as the file states, or else 30. */
SWV_IO_API double swv_scene_frame_rate(const swv_scene *scene);

/** Which part of an animation to bake. */
typedef int32_t swv_range_kind;
enum {
    SWV_RANGE_TAKE = 0, /**< From swv_animation_start to swv_animation_end. */
    SWV_RANGE_KEYS = 1, /**< From its first key to its last. */
    SWV_RANGE_GIVEN = 2 /**< From swv_timing's start to its end. */
};

/** When to bake keys. All zero is the whole take, at its own frames. */
typedef struct swv_timing {
    /** Resamples at this rate. Keys then stand only on these frames, at the end, at lone steps and
     *  within turns that are too fast to slerp. */
    double frames_per_second;
    swv_range_kind range;
    double start, end; /**< For SWV_RANGE_GIVEN, in seconds on the animation's own clock. */
} swv_timing;

/** The part of an animation that is baked. */
typedef struct swv_span {
    double start, end; /**< On the animation's own clock. */
    /** Added to such a time, it gives the time of the baked keys. It is -start, except that a glTF
     *  animation, which plays from 0, keeps a pause before its first key under SWV_RANGE_TAKE. */
    double delay;
} swv_span;

/** What a timing selects of an animation. timing may be NULL. */
SWV_IO_API swv_span swv_animation_span(const swv_animation *animation, const swv_timing *timing);

SWV_END_DECLS

#endif
