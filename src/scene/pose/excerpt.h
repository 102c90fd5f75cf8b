/* The nodes and blend channels within one animation's reach, as a small scene of their own. Playing
 * each of many animations on its excerpt does not cost their count times the scene's size. */
#ifndef SWIVEL_SCENE_POSE_EXCERPT_H
#define SWIVEL_SCENE_POSE_EXCERPT_H

#include <swivel/pose.h>

#include "scene/pose/reach.h"

/* It points into itself, so it must not be copied. */
typedef struct swvi_excerpt {
    swvi_reach reach; /* its lists lead from the excerpt's indices to the whole scene's */
    /* Where most of the scene is in reach, these are the whole scene's own. */
    const swv_scene *scene;
    const swv_animation *animation;
    swv_pose *pose;

    swv_pose *whole_pose;
    swvi_arena arena;
    swv_scene small_scene;
    swv_animation small_animation;
} swvi_excerpt;

/* whole_pose is the scene's, evaluated at the stored values. The excerpt keeps it up to date, in
 * the same frame. Release the excerpt even if this fails, and before the arena. */
swv_status swvi_excerpt_begin(swvi_excerpt *excerpt, swvi_arena *arena, const swv_scene *scene,
                              swv_pose *whole_pose, swvi_deformers deformers);
/* Puts back what the last animation moved, and turns to another, which may be NULL. */
swv_status swvi_excerpt_choose(swvi_excerpt *excerpt, const swv_animation *animation,
                               swv_error *error);
/* Brings both poses to that time of the animation. */
swv_status swvi_excerpt_play(const swvi_excerpt *excerpt, double time, swv_error *error);
/* Brings both poses to the stored values. */
swv_status swvi_excerpt_rest(const swvi_excerpt *excerpt, swv_error *error);
void swvi_excerpt_release(swvi_excerpt *excerpt);

/* pose.c: copies a small scene's pose to the listed nodes and channels of an evaluated one. */
void swvi_pose_scatter(swv_pose *whole, const swv_pose *part, swvi_indices nodes,
                       swvi_indices channels);

#endif
