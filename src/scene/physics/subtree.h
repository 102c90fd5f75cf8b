/* The geometry of a KHR collider that names a node: the meshes on and below it, as they are posed.
 */
#ifndef SWIVEL_SCENE_PHYSICS_SUBTREE_H
#define SWIVEL_SCENE_PHYSICS_SUBTREE_H

#include <swivel/pose.h>

#include "scene/scene.h"
#include "support/catalog.h"

/* Start from the first group of fields. */
typedef struct swvi_joiner {
    const swv_scene *scene;
    swvi_arena *arena, *scratch; /* for the results, and for the rest */
    const swv_pose *pose;        /* NULL stands for the stored one */

    int32_t *first_child, *next_sibling;
    swvi_catalog joined;
    uint64_t visits, items;
} swvi_joiner;

/* Gives it the stored pose, unless it has one. */
swv_status swvi_joiner_pose(swvi_joiner *joiner);

/* Gives one mesh in root's space and the scene's frame, or NULL if there is none. Failures have no
 * message; SWV_ERR_SINGULAR means that the root's world matrix has no inverse. */
swv_status swvi_join_subtree(const swv_scene_mesh **out, swvi_joiner *joiner, size_t root,
                             bool with_descendants);

#endif
