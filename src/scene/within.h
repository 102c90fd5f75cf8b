/* Public calls as steps of a larger one. They take memory from its heap, so that one limit covers
 * the whole. */
#ifndef SWIVEL_SCENE_WITHIN_H
#define SWIVEL_SCENE_WITHIN_H

#include <swivel/baked_keys.h>
#include <swivel/output.h>
#include <swivel/pose.h>

#include "scene/memory.h"

/* swv_pose_create. The pose goes with the arena. */
swv_status swvi_pose_within(swv_pose **out, swvi_arena *arena, const swv_scene *scene);

/* swv_scene_size. */
swv_status swvi_scene_size_within(double *out, swvi_heap *heap, const swv_scene *scene,
                                  swv_error *error);
/* The same, but past max_items the meshes that nothing deforms count as their boxes. */
swv_status swvi_scene_rough_size_within(double *out, swvi_heap *heap, const swv_scene *scene,
                                        swv_error *error);

typedef struct swvi_bake_meter {
    uint64_t samples;      /* of what moves; it counts on from earlier calls */
    swv_progress observer; /* hears at steps of samples how many nodes and weights are done */
} swvi_bake_meter;

/* swv_scene_bake_keys. The heap must outlive the keys. */
swv_status swvi_bake_keys_within(swv_baked_keys **out, swvi_heap *heap, swvi_bake_meter *meter,
                                 const swv_scene *scene, const swv_animation *animation,
                                 const swv_bake_keys_options *options, swv_error *error);

#endif
