/* The points, triangles and mass of one part of a body. */
#ifndef SWIVEL_SCENE_PHYSICS_PART_H
#define SWIVEL_SCENE_PHYSICS_PART_H

#include <swivel/scene_bodies.h>

#include "scene/physics/subtree.h"

/* Start from the first four fields. */
typedef struct swvi_part_maker {
    swvi_joiner joiner; /* its results go in scratch */
    swvi_arena *arena;  /* for the parts' own */
    swv_frame_change change;
    swv_bodies_options options;
    swvi_catalog surfaces;
    uint64_t items;
} swvi_part_maker;

/* For a part that is placed, and not degenerate. Failures have no message. */
swv_status swvi_fill_part(swv_body_part *part, swvi_part_maker *maker,
                          const swvi_collider *collider);

#endif
