/* Pointing a camera or light at its target. */
#ifndef SWIVEL_SCENE_POSE_GAZE_H
#define SWIVEL_SCENE_POSE_GAZE_H
#include <swivel/pose.h>

#include "scene/scene.h"

/* For a node with a target: its world matrix, turned about its origin, with axes as long as before.
 * It takes the world matrices of the node, its target and its up node, in the scene's frame. */
swv_mat4_d swvi_gaze_matrix(const swv_scene *scene, size_t node, const swv_mat4_d worlds[3]);

/* The nodes that those are of. The node itself stands for an up node that it lacks. */
static inline int32_t swvi_gaze_member(const swv_scene *scene, size_t node, size_t index)
{
    const swvi_gaze *gaze = &scene->nodes.gazes[node];
    return index == 1 ? gaze->target : index == 2 && gaze->up >= 0 ? gaze->up : (int32_t)node;
}

/* The same for any node of a pose, in the pose's frame. */
swv_mat4_d swvi_aimed_world(const swv_scene *scene, const swv_pose *pose, size_t node);

#endif
