/* Meshes that lie too far from their node for floats. */
#include "scene/build/mesh_transform.h"
#include "scene/convert/convert.h"

swv_bounds_d *swvi_mesh_boxes(swvi_arena *arena, const swv_scene *scene)
{
    swv_bounds_d *boxes = SWVI_ARENA_NEW(arena, swv_bounds_d, scene->meshes.count);
    for (size_t i = 0; boxes && i < scene->meshes.count; i++)
        boxes[i] = swvi_mesh_box(scene->meshes.items[i]);
    return boxes;
}

bool *swvi_keyed_or_above(swvi_arena *arena, const swv_scene *scene)
{
    bool *is_keyed = SWVI_ARENA_ZEROED(arena, bool, scene->nodes.count);
    for (size_t a = 0; is_keyed && a < scene->animations.count; a++)
        for (size_t i = 0; i < scene->animations.items[a].node_count; i++) {
            const size_t node = scene->animations.items[a].nodes[i].target;
            is_keyed[node] = true;
            if (scene->nodes.parents[node] >= 0)
                is_keyed[scene->nodes.parents[node]] = true;
        }
    return is_keyed;
}

bool swvi_has_far_mesh(swv_vec3_d *centre, const swv_scene *scene, size_t node,
                       const swv_bounds_d *boxes, const swvi_conversion *conversion)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    if (!instance || instance->copies || swvi_mesh_origin(instance->mesh).number != 0)
        return false;
    const swv_mat4_d geometric =
        swv_geometric_transform_to_mat4_d(swvi_node_geometric(&scene->nodes, node));
    return swvi_find_far_centre(centre, boxes[instance->mesh_index], &geometric,
                                conversion->options.tolerance);
}
