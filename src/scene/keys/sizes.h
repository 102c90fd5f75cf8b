/* How large the things are that each node moves, which its tolerance is a share of. Bones, meshes
 * and colliders count. Cameras, lights, empties and the distance from the origin do not. */
#ifndef SWIVEL_SCENE_KEYS_SIZES_H
#define SWIVEL_SCENE_KEYS_SIZES_H

#include <swivel/pose.h>

#include "scene/scene.h"

typedef struct swvi_node_size {
    /* The diagonal of the box around all that it moves, in the world and at the stored values. A
     * last bone is as large as the one that leads to it, up to a metre. 0 for no size at all. */
    double size;
    double radius; /* how far its own mesh, vertices and colliders reach, in its own space */
} swvi_node_size;

typedef struct swvi_sizes {
    swvi_node_size *nodes;
    double largest;
    double largest_morph; /* the farthest that a blend shape moves a point */
    double metre;
} swvi_sizes;

/* stored is the scene's pose at its stored values, in its own frame. Fails only for memory. */
swv_status swvi_measure_sizes(swvi_sizes *out, swvi_arena *arena, const swv_scene *scene,
                              const swv_pose *stored);

/* How much a float may round a coordinate before that counts as an error, in metres. */
#define SWVI_FREE_ROUNDING 1e-4

#endif
