/* The result of swv_scene_bake_keys. */
#ifndef SWIVEL_SCENE_KEYS_BAKED_KEYS_H
#define SWIVEL_SCENE_KEYS_BAKED_KEYS_H

#include <swivel/baked_keys.h>

#include "support/memory.h"

struct swv_baked_keys {
    swv_baked_node *nodes;
    swv_baked_node **parts; /* SWVI_PART_COUNT for each node, in the order of swv_baked_part */
    swv_track_d *weights;
    size_t node_count, weight_count;
    double duration;
    double frame_rate, frame_origin; /* of the file, on the keys' clock */
    swvi_heap heap;                  /* the scene's, for later work */
};

#endif
