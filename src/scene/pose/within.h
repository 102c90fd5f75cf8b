/* Public calls as steps of a larger one. They take memory from its heap, so that one limit covers
 * the whole. */
#ifndef SWIVEL_SCENE_POSE_WITHIN_H
#define SWIVEL_SCENE_POSE_WITHIN_H

#include <swivel/pose.h>

#include "support/memory.h"

/* swv_pose_create. The pose goes with the arena. */
swv_status swvi_pose_within(swv_pose **out, swvi_arena *arena, const swv_scene *scene);

/* swv_scene_size. */
swv_status swvi_scene_size_within(double *out, swvi_heap *heap, const swv_scene *scene,
                                  swv_error *error);

#endif
