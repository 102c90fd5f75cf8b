/* Which way cameras and lights point in their own space, by the scene's format. */
#ifndef SWIVEL_SCENE_POSE_NODE_AIM_H
#define SWIVEL_SCENE_POSE_NODE_AIM_H

#include <swivel/aim.h>

#include "scene/scene.h"

static inline swv_aim swvi_node_aim(const swv_scene *scene, bool is_camera)
{
    if (scene->format != SWV_FORMAT_FBX_BINARY && scene->format != SWV_FORMAT_FBX_TEXT)
        return swv_aim_of(SWV_AIM_GLTF);
    return swv_aim_of(is_camera ? SWV_AIM_FBX_CAMERA : SWV_AIM_FBX_LIGHT);
}

#endif
