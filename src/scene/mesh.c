#include <swivel/scene_mesh.h>

#include "scene/scene.h"

size_t swv_scene_mesh_count(const swv_scene *scene)
{
    return scene->meshes.count;
}

const swv_scene_mesh *swv_scene_mesh_at(const swv_scene *scene, size_t index)
{
    return index < scene->meshes.count ? &scene->meshes.items[index] : NULL;
}

const swv_mesh_instance *swv_scene_node_mesh(const swv_scene *scene, size_t node)
{
    const swv_mesh_instance *instances = scene->meshes.instances;
    return instances && node < scene->nodes.count && instances[node].mesh ? &instances[node] : NULL;
}

size_t swv_scene_blend_channel_count(const swv_scene *scene)
{
    return scene->blend_channels.count;
}

const char *swv_scene_blend_channel_name(const swv_scene *scene, size_t channel)
{
    return channel < scene->blend_channels.count ? scene->blend_channels.names[channel] : NULL;
}

double swv_scene_blend_channel_weight(const swv_scene *scene, size_t channel)
{
    return channel < scene->blend_channels.count ? scene->blend_channels.weights[channel] : 0;
}
