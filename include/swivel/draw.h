/** @file
 *  A picture of a posed scene, as SVG. */
#ifndef SWIVEL_DRAW_H
#define SWIVEL_DRAW_H

#include <stddef.h>
#include <stdint.h>

#include "base.h"
#include "error.h"
#include "output.h"
#include "pose.h"
#include "scene.h"
#include "status.h"

SWV_BEGIN_DECLS

/** How to draw. Zero is the default of every field, and a NULL pointer means all the defaults. */
typedef struct swv_draw_options {
    uint32_t struct_size; /**< sizeof(swv_draw_options), or 0 for the fields of version 1. */
    const char *title;    /**< The heading. It may hold any bytes, and a long one is cut short. */
    /** The most mesh edges in a view, and also the most collider edges. Past it, neighbouring
     *  points are merged until the edges fit. Default 12,000. */
    uint64_t max_edges;
    /** The most nodes in a view. Past it, they are picked at even steps. Default 500. */
    uint64_t max_nodes;
    /** As in swv_scene_bake_options. It also limits, apart from that, the colliders' corners. */
    uint64_t max_items;
    swv_progress progress;
    /** The part to draw: these nodes and all below them, with their meshes and colliders. One of
     *  them that has no children is drawn however far away it is. */
    const size_t *nodes;
    size_t node_count; /**< 0 draws the whole scene. */
} swv_draw_options;

/** Draws node axes, parent links, pivots, mesh edges and colliders: from the front, the right side
 *  and the top at one scale, with a scale bar, and in perspective. The views follow the right, up
 *  and front axes of the pose's frame. The picture says what was thinned, and how many meshes were
 *  unavailable. pose must be of this scene, whose allocator gives the memory.
 *
 *  Meshes, colliders and bones set the scale, or where there are none, most of the other nodes.
 *  Viewport cameras are left out, as are empties, cameras and lights that lie far outside.
 *
 *  Fails as swv_scene_write_obj and swv_scene_place_collider do, except for an unavailable mesh,
 *  and with SWV_ERR_ARGUMENT for a node out of range. */
SWV_IO_API swv_status swv_scene_write_svg(const swv_output *output, const swv_scene *scene,
                                          const swv_pose *pose, const swv_draw_options *options,
                                          swv_error *error);

SWV_END_DECLS

#endif
