/* Triangulation of one counter-clockwise polygon in the plane. */
#ifndef SWIVEL_MESH_EAR_CLIP_H
#define SWIVEL_MESH_EAR_CLIP_H

#include "mesh/key_sort.h"
#include "mesh/scratch.h"

#include <stdbool.h>

typedef struct {
    double x, y;
} plane_point;

typedef struct {
    plane_point low, high;
} plane_box;

typedef struct {
    plane_point at;
    uint32_t previous, next, rank, next_queued;
    bool blocks; /* not convex, so it may lie within an ear */
    bool clipped, queued, postponed;
} outline_corner;

typedef struct {
    outline_corner *corners;
    keyed_item *order; /* the corners along a Z curve; a corner's rank is its place here */
    plane_box *boxes;  /* a binary heap of bounds around the blocking corners of runs of ranks */
    uint32_t count;
    size_t leaf_count;
} plane_outline;

plane_outline swvi_outline_take(scratch_arena *arena, uint32_t count);

/* Writes count - 2 triangles of corner numbers from `first` on. The caller sets each corner's `at`.
 * False if the search for ears gave up, and the rest was cut as a fan. */
bool swvi_outline_clip(uint32_t *triangles, const plane_outline *outline, uint32_t first);

#endif
