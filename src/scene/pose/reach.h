/* What one animation bears on, found in time that follows its size and not the scene's. */
#ifndef SWIVEL_SCENE_POSE_REACH_H
#define SWIVEL_SCENE_POSE_REACH_H

#include "scene/scene.h"

typedef struct swvi_indices {
    size_t count;
    uint32_t *items;
} swvi_indices;

/* The links from a joint or blend channel to a node with a mesh that count as moving that node. */
typedef enum swvi_deformers { SWVI_FIRST_JOINT, SWVI_ALL_DEFORMERS } swvi_deformers;

typedef struct swvi_reach {
    const swv_scene *scene;
    /* Each rises. The nodes are those that may move, and their ancestors. */
    swvi_indices nodes, channels, colliders;
    /* The rest numbers the nodes, then the channels, then the colliders, as one list of things. */
    size_t *first_link;  /* by thing, and one more */
    uint32_t *followers; /* by link */
    uint32_t *places;    /* by thing: its index in its list above, or SWVI_OUT_OF_REACH */
    swvi_indices found;
} swvi_reach;

#define SWVI_OUT_OF_REACH UINT32_MAX

/* The lists start empty. */
swv_status swvi_reach_init(swvi_reach *reach, swvi_arena *arena, const swv_scene *scene,
                           swvi_deformers deformers);
/* A NULL animation reaches nothing. Gives up, with lists that are of no use, past `most` things. */
bool swvi_reach_find(swvi_reach *reach, const swv_animation *animation, size_t most);
void swvi_reach_everything(swvi_reach *reach);

typedef struct swvi_reach_cost {
    uint64_t things, points; /* the latter with corners */
} swvi_reach_cost;

/* Of posing what each of the scene's animations reaches, once. It changes the lists, and stops
 * counting past `most` things. */
swvi_reach_cost swvi_reach_total_cost(swvi_reach *reach, size_t most);
size_t swvi_reach_thing_count(const swv_scene *scene);

static inline uint32_t swvi_reach_node_place(const swvi_reach *reach, size_t node)
{
    return reach->places[node];
}

static inline uint32_t swvi_reach_channel_place(const swvi_reach *reach, size_t channel)
{
    return reach->places[reach->scene->nodes.count + channel];
}

#endif
