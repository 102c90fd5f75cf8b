#include "scene/scene.h"

#include <stdatomic.h>

typedef struct counted_scene {
    swv_scene scene;
    atomic_size_t users; /* its caller, and the scenes that share its memory */
} counted_scene;

swv_scene *swvi_scene_create(swvi_heap *heap, const swv_scene *base)
{
    counted_scene *counted = swvi_heap_allocate(heap, sizeof *counted);
    if (!counted)
        return NULL;
    atomic_init(&counted->users, 1);
    if (base)
        atomic_fetch_add(&((counted_scene *)base)->users, 1);
    swv_scene *scene = &counted->scene;
    *scene = base ? *base : (swv_scene){0};
    scene->heap = *heap;
    scene->arena = (swvi_arena){.heap = &scene->heap};
    scene->content = (swvi_array){.heap = &scene->heap, .item_size = 1};
    scene->base = base;
    scene->warnings.arena = &scene->arena;
    memset(scene->warnings.kinds, 0, sizeof scene->warnings.kinds); /* their lines are shared */
    scene->nodes.room = 0;
    return scene;
}

void swv_scene_free(swv_scene *scene)
{
    while (scene && atomic_fetch_sub(&((counted_scene *)scene)->users, 1) == 1) {
        swv_scene *base = (swv_scene *)scene->base;
        swvi_arena_release(&scene->arena);
        swvi_array_release(&scene->content);
        swvi_heap heap = scene->heap;
        swvi_heap_release(&heap, scene, sizeof(counted_scene));
        scene = base;
    }
}

const char *swv_node_kind_name(swv_node_kind kind)
{
    static const char *const names[] = {"empty", "bone", "mesh", "camera", "light", "other"};
    return kind >= SWV_NODE_EMPTY && kind <= SWV_NODE_OTHER ? names[kind] : "?";
}

swv_format swv_scene_format(const swv_scene *scene)
{
    return scene->format;
}

uint32_t swv_scene_format_version(const swv_scene *scene)
{
    return scene->format_version;
}

swv_frame swv_scene_frame(const swv_scene *scene)
{
    return scene->frame;
}

size_t swv_scene_warning_count(const swv_scene *scene)
{
    return scene->warnings.count;
}

const char *swv_scene_warning_at(const swv_scene *scene, size_t index)
{
    return index < scene->warnings.count ? scene->warnings.lines[index] : NULL;
}

size_t swv_scene_node_count(const swv_scene *scene)
{
    return scene->nodes.count;
}

const char *swv_scene_node_name(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count ? scene->nodes.names[node] : NULL;
}

int32_t swv_scene_node_parent(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count ? scene->nodes.parents[node] : -1;
}

swv_node_kind swv_scene_node_kind(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count ? scene->nodes.kinds[node] : SWV_NODE_EMPTY;
}

swv_node_form swv_scene_node_form(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count ? scene->nodes.forms[node] : SWV_NODE_FORM_CHAIN;
}

const swv_trs_d *swv_scene_node_trs(const swv_scene *scene, size_t node)
{
    return swv_scene_node_form(scene, node) == SWV_NODE_FORM_TRS ? &scene->nodes.trs[node] : NULL;
}

const swv_mat4_d *swv_scene_node_matrix(const swv_scene *scene, size_t node)
{
    return swv_scene_node_form(scene, node) == SWV_NODE_FORM_MATRIX ? scene->nodes.matrices[node]
                                                                    : NULL;
}

const swv_pivot_chain_d *swv_scene_node_chain(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count && scene->nodes.forms[node] == SWV_NODE_FORM_CHAIN
               ? &scene->nodes.chains[node]
               : NULL;
}

swv_inherit_mode swv_scene_node_inherit_mode(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count ? swvi_node_inherit_mode(&scene->nodes, node)
                                     : SWV_INHERIT_PLAIN;
}

const swv_geometric_transform_d *swv_scene_node_geometric_transform(const swv_scene *scene,
                                                                    size_t node)
{
    return node < scene->nodes.count ? swvi_node_geometric(&scene->nodes, node) : NULL;
}

const swv_scene_camera *swv_scene_node_camera(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count && scene->nodes.cameras ? scene->nodes.cameras[node] : NULL;
}

swv_light_kind swv_scene_node_light(const swv_scene *scene, size_t node)
{
    const swvi_nodes *nodes = &scene->nodes;
    return node < nodes->count && nodes->lights ? nodes->lights[node] : SWV_LIGHT_NONE;
}

int32_t swv_scene_node_target(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count && scene->nodes.gazes ? scene->nodes.gazes[node].target : -1;
}

bool swv_scene_node_is_chosen(const swv_scene *scene, size_t node)
{
    return node < scene->nodes.count && !(scene->nodes.flags[node] & SWVI_OUTSIDE);
}

size_t swv_scene_mesh_count(const swv_scene *scene)
{
    return scene->meshes.count;
}

const swv_scene_mesh *swv_scene_mesh_at(const swv_scene *scene, size_t index)
{
    return index < scene->meshes.count ? scene->meshes.items[index] : NULL;
}

const swv_mesh_instance *swv_scene_node_mesh(const swv_scene *scene, size_t node)
{
    const swv_mesh_instance *instances = scene->nodes.instances;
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
