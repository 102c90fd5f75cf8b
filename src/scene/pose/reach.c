#include "scene/pose/reach.h"

#include <string.h>

#include "support/sort.h"

static size_t first_collider(const swv_scene *scene)
{
    return scene->nodes.count + scene->blend_channels.count;
}

size_t swvi_reach_thing_count(const swv_scene *scene)
{
    return first_collider(scene) + scene->physics.collider_count;
}

/* A counting sort: the first pass has no followers yet, and the second fills each run backwards. */
static void add_link(swvi_reach *reach, size_t leader, size_t follower)
{
    if (reach->followers)
        reach->followers[--reach->first_link[leader]] = (uint32_t)follower;
    else
        reach->first_link[leader]++;
}

static void link_deformers(swvi_reach *reach, size_t node, swvi_deformers deformers)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(reach->scene, node);
    if (!instance)
        return;
    const bool all = deformers == SWVI_ALL_DEFORMERS;
    const swv_scene_skin *skin = instance->skin;
    if (skin && skin->anchor != node)
        add_link(reach, skin->anchor, node);
    for (size_t j = 0; skin && j < skin->joint_count && (all || j == 0); j++)
        add_link(reach, skin->joint_nodes[j], node);
    for (size_t m = 0; all && m < instance->mesh->morph_count; m++)
        add_link(reach, reach->scene->nodes.count + instance->morph_channels[m], node);
}

static void link_all(swvi_reach *reach, swvi_deformers deformers)
{
    const swv_scene *scene = reach->scene;
    for (size_t node = 0; node < scene->nodes.count; node++) {
        if (scene->nodes.parents[node] >= 0)
            add_link(reach, (size_t)scene->nodes.parents[node], node);
        link_deformers(reach, node, deformers);
    }
    for (size_t i = 0; i < scene->physics.collider_count; i++)
        add_link(reach, scene->physics.colliders[i].shown.node, first_collider(scene) + i);
}

swv_status swvi_reach_init(swvi_reach *reach, swvi_arena *arena, const swv_scene *scene,
                           swvi_deformers deformers)
{
    const size_t count = swvi_reach_thing_count(scene);
    if (count >= SWVI_OUT_OF_REACH)
        return SWV_ERR_MEMORY;
    *reach = (swvi_reach){.scene = scene,
                          .first_link = SWVI_ARENA_NEW(arena, size_t, count + 1),
                          .places = SWVI_ARENA_NEW(arena, uint32_t, count),
                          .found.items = SWVI_ARENA_NEW(arena, uint32_t, count)};
    if (!reach->first_link || !reach->places || !reach->found.items)
        return SWV_ERR_MEMORY;
    memset(reach->first_link, 0, (count + 1) * sizeof *reach->first_link);
    link_all(reach, deformers);
    for (size_t thing = 0; thing < count; thing++) {
        reach->first_link[thing + 1] += reach->first_link[thing];
        reach->places[thing] = SWVI_OUT_OF_REACH;
    }
    reach->followers = SWVI_ARENA_NEW(arena, uint32_t, reach->first_link[count]);
    if (!reach->followers)
        return SWV_ERR_MEMORY;
    link_all(reach, deformers);
    return SWV_OK;
}

static void forget(swvi_reach *reach)
{
    const size_t channels = reach->scene->nodes.count, colliders = first_collider(reach->scene);
    for (size_t i = 0; i < reach->nodes.count; i++)
        reach->places[reach->nodes.items[i]] = SWVI_OUT_OF_REACH;
    for (size_t i = 0; i < reach->channels.count; i++)
        reach->places[channels + reach->channels.items[i]] = SWVI_OUT_OF_REACH;
    for (size_t i = 0; i < reach->colliders.count; i++)
        reach->places[colliders + reach->colliders.items[i]] = SWVI_OUT_OF_REACH;
    reach->found.count = 0;
}

static void include(swvi_reach *reach, size_t thing)
{
    if (reach->places[thing] != SWVI_OUT_OF_REACH)
        return;
    reach->places[thing] = 0;
    reach->found.items[reach->found.count++] = (uint32_t)thing;
}

/* Takes the things from `first` to before `end` off the front of *rest, and counts from `first`. */
static swvi_indices take_kind(swvi_reach *reach, swvi_indices *rest, size_t first, size_t end)
{
    swvi_indices kind = {0, rest->items};
    for (; kind.count < rest->count && kind.items[kind.count] < end; kind.count++) {
        reach->places[kind.items[kind.count]] = (uint32_t)kind.count;
        kind.items[kind.count] -= (uint32_t)first;
    }
    *rest = (swvi_indices){rest->count - kind.count, rest->items + kind.count};
    return kind;
}

static void split_by_kind(swvi_reach *reach)
{
    const swv_scene *scene = reach->scene;
    swvi_indices rest = reach->found;
    reach->nodes = take_kind(reach, &rest, 0, scene->nodes.count);
    reach->channels = take_kind(reach, &rest, scene->nodes.count, first_collider(scene));
    reach->colliders =
        take_kind(reach, &rest, first_collider(scene), swvi_reach_thing_count(scene));
}

static void include_driven(swvi_reach *reach, size_t first, const swvi_driven *driven, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k <= driven[i].followers; k++)
            include(reach, first + driven[i].target + k);
}

static int rising(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

bool swvi_reach_find(swvi_reach *reach, const swv_animation *animation, size_t most)
{
    const swvi_nodes *nodes = &reach->scene->nodes;
    const swvi_indices *found = &reach->found;
    forget(reach);
    if (animation) {
        include_driven(reach, 0, animation->nodes, animation->node_count);
        include_driven(reach, nodes->count, animation->blend_channels,
                       animation->blend_channel_count);
    }
    for (size_t i = 0; i < found->count; i++) {
        const size_t *links = &reach->first_link[found->items[i]];
        for (size_t link = links[0]; link < links[1] && found->count <= most; link++)
            include(reach, reach->followers[link]);
    }
    for (size_t i = 0; i < found->count && found->count <= most; i++)
        if (found->items[i] < nodes->count && nodes->parents[found->items[i]] >= 0)
            include(reach, (size_t)nodes->parents[found->items[i]]);
    swvi_sort(found->items, found->count, sizeof *found->items, rising);
    split_by_kind(reach);
    return found->count <= most;
}

void swvi_reach_everything(swvi_reach *reach)
{
    reach->found.count = swvi_reach_thing_count(reach->scene);
    for (size_t thing = 0; thing < reach->found.count; thing++)
        reach->found.items[thing] = (uint32_t)thing;
    split_by_kind(reach);
}

swvi_reach_cost swvi_reach_total_cost(swvi_reach *reach, size_t most)
{
    const swv_scene *scene = reach->scene;
    swvi_reach_cost total = {0};
    for (size_t a = 0; a < scene->animations.count && total.things <= most; a++) {
        (void)swvi_reach_find(reach, &scene->animations.items[a], most);
        total.things += reach->found.count;
        for (size_t i = 0; i < reach->nodes.count; i++) {
            const swv_mesh_instance *instance = swv_scene_node_mesh(scene, reach->nodes.items[i]);
            if (instance)
                total.points += instance->mesh->point_count + instance->mesh->corner_count;
        }
    }
    return total;
}
