/* A scene as plain TRS nodes with plain keys, in its own frame: no pivots, inherit modes, matrices
 * or curves. Helpers are added where TRS cannot hold a pose, and viewport cameras and empty takes
 * are left out. It shares the source's meshes, and keeps the geometric transforms that do not move.
 */
#ifndef SWIVEL_SCENE_CONVERT_PLAIN_H
#define SWIVEL_SCENE_CONVERT_PLAIN_H

#include "scene/convert/notes.h"
#include "scene/keys/bake.h"

/* It points into itself, so it must not be copied. */
typedef struct swvi_plain {
    swv_scene scene;
    const swv_scene *source;
    int32_t *node_of;    /* by the source's node; -1 for one that is left out */
    uint32_t *source_of; /* by node; for a helper, the node that it serves */
    /* False where a kept glTF file's own samplers stand. Its animations keep their numbers. */
    bool has_baked_keys;
    double weight_tolerance;
    double largest_size; /* as in swvi_sizes, where a tolerance was given */
} swvi_plain;

/* All that it makes is in the arena. SWV_ERR_MEMORY comes with no message. */
swv_status swvi_plain_make(swvi_plain *plain, swvi_arena *arena, const swv_scene *source,
                           const swv_convert_options *options, swvi_notes *notes,
                           swvi_report *report);

/* The steps of that, after the surveys. */
typedef struct swvi_plain_maker {
    swvi_plain *plain;
    swvi_arena *arena;
    swvi_baker baker;
    swvi_notes *notes;
} swvi_plain_maker;

swv_status swvi_plain_add_nodes(const swvi_plain_maker *maker);

/* The number of a part that the node has. */
static inline size_t swvi_plain_part(const swvi_plain *plain, size_t node, swvi_part part)
{
    return (size_t)plain->node_of[node] + (size_t)part - SWVI_PART_NODE;
}

#endif
