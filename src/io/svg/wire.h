/* A wireframe of bounded size, inside the cube from -1 to 1.
 *
 * Each pair of grid cells keeps one edge. The grid starts far finer than a pixel, where it only
 * drops repeated edges, and coarsens whenever the edges no longer fit. Unlike a sample of the
 * edges, this keeps surfaces connected (vertex clustering: Rossignac and Borrel, 1993). */
#ifndef SWIVEL_IO_SVG_WIRE_H
#define SWIVEL_IO_SVG_WIRE_H

#include <swivel/types.h>

#include "support/map.h"

typedef struct swvi_wire_edge {
    uint64_t cells[2];
    swv_vec3_d ends[2];
} swvi_wire_edge;

typedef struct swvi_wire {
    swvi_wire_edge *edges;
    size_t count, max_count;
    swvi_map known;       /* by cells */
    unsigned coarsenings; /* 0 while every edge is kept */
    uint64_t merged_bits; /* those of a cell's number that the grid no longer tells apart */
} swvi_wire;

swv_status swvi_wire_init(swvi_wire *wire, swvi_arena *arena, size_t max_count);

/* Equal ends make a dot. */
void swvi_wire_add(swvi_wire *wire, swv_vec3_d a, swv_vec3_d b);

/* Joins the ends that share a cell, if the wire was thinned. No edge may be added afterwards. */
swv_status swvi_wire_finish(swvi_wire *wire, swvi_arena *arena);

#endif
