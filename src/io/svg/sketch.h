/* What a picture shows, in three dimensions and thinned to a bounded size.
 *
 * Sketch space has x to the scene's right, y up and z to its front. It is centred on the scene,
 * whose longest side runs from -1 to 1, so no later step meets very large or small numbers. */
#ifndef SWIVEL_IO_SVG_SKETCH_H
#define SWIVEL_IO_SVG_SKETCH_H

#include <swivel/draw.h>

#include "io/svg/wire.h"
#include "scene/mesh/walk.h"

enum { SWVI_ROTATION_PIVOT, SWVI_SCALING_PIVOT, SWVI_PIVOT_KINDS };

typedef struct swvi_sketch_node {
    const char *name;
    swv_vec3_d origin;
    swv_vec3_d parent;  /* its own origin if none is shown */
    swv_vec3_d axes[3]; /* of unit length, or zero */
    swv_vec3_d pivots[SWVI_PIVOT_KINDS];
    bool has_pivot[SWVI_PIVOT_KINDS];
} swvi_sketch_node;

typedef struct swvi_sketch {
    swv_frame frame;          /* the pose's */
    swv_vec3_d world_axes[3]; /* its x, y and z, in sketch space */
    swv_vec3_d centre;        /* right, up and front of the world's origin, in the frame's unit */
    double radius;            /* one unit of sketch space, in the frame's unit */
    swv_vec3_d half_size;     /* in sketch space */
    bool is_empty;
    swvi_sketch_node *nodes;
    size_t node_count;   /* after thinning */
    size_t chosen_count; /* before it */
    size_t far_count, scene_node_count;
    size_t mesh_count, unavailable_mesh_count, collider_count; /* in the part that is drawn */
    swvi_wire meshes, colliders;
} swvi_sketch;

/* The walk must have begun, and its arena holds the result. No limit in options may be 0. */
swv_status swvi_sketch_scene(swvi_sketch *out, swvi_mesh_walk *walk,
                             const swv_draw_options *options);

#endif
