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

#include "base.h"
#include "scene.h"

SWV_BEGIN_DECLS

typedef struct swv_animation swv_animation;

SWV_IO_API size_t swv_scene_animation_count(const swv_scene *scene);

/** Animations are in the file's order. NULL for an index out of range. */
SWV_IO_API const swv_animation *swv_scene_animation_at(const swv_scene *scene, size_t index);

/** The first animation with exactly this name, or NULL. */
SWV_IO_API const swv_animation *swv_scene_find_animation(const swv_scene *scene, const char *name);

/** As the file has it: it may be empty, repeat, or not be UTF-8. A glTF animation with no name
 *  has its id, or "#" and its index. */
SWV_IO_API const char *swv_animation_name(const swv_animation *animation);

/** The range to play, in seconds: the one that the file states, or else that of the keys. Keys may
 *  lie outside it, and any time can be evaluated. */
SWV_IO_API double swv_animation_start(const swv_animation *animation);
SWV_IO_API double swv_animation_end(const swv_animation *animation);

/** Whether the animation sets a term of the node's own chain, TRS or geometric transform. */
SWV_IO_API bool swv_animation_drives_node(const swv_animation *animation, size_t node);

SWV_END_DECLS

#endif
