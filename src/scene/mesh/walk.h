/* Posing every mesh of a scene in turn, within a limit, in buffers that fit the largest. */
#ifndef SWIVEL_SCENE_MESH_WALK_H
#define SWIVEL_SCENE_MESH_WALK_H

#include <swivel/scene_bake.h>
#include <swivel/scene_mesh.h>

#include "support/memory.h"
#include "support/progress.h"

/* Start from {.scene, .pose, .report.error}, and do not move it once begun. A walk that is part of
 * a larger call also sets .arena.heap. */
typedef struct swvi_mesh_walk {
    const swv_scene *scene;
    const swv_pose *pose;
    swvi_report report;
    swvi_heap heap;
    swvi_arena arena; /* the caller may use it too */
    uint64_t max_items;
    size_t max_points, max_corners;
    swvi_progress progress; /* counts each mesh's points and corners; the caller advances it */
    swv_posed_mesh posed;
} swvi_mesh_walk;

/* Whatever the result, swvi_mesh_walk_end must follow. */
swv_status swvi_mesh_walk_begin(swvi_mesh_walk *walk, const swv_scene_bake_options *options,
                                bool with_normals);

/* Fills walk->posed for a node that has a mesh. */
static inline swv_status swvi_mesh_walk_pose(swvi_mesh_walk *walk, size_t node, size_t copy)
{
    walk->posed.struct_size = sizeof walk->posed;
    walk->posed.copy = copy;
    return swv_scene_pose_mesh(&walk->posed, walk->scene, walk->pose, node, walk->report.error);
}

static inline swv_status swvi_mesh_walk_advance(swvi_mesh_walk *walk, uint64_t items)
{
    return swvi_progress_add(&walk->progress, items, &walk->report);
}

/* Frees the buffers, and returns the work's status with a failed allocation explained. */
swv_status swvi_mesh_walk_end(swvi_mesh_walk *walk, swv_status status);

/* As swv_scene_mesh_extents, on another call's heap. */
swv_status swvi_extents_within(swv_mesh_extent *out, swvi_heap *heap, const swv_scene *scene,
                               const swv_pose *pose, swv_error *error);

#endif
