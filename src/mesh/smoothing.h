/* Which vertices or corners share a normal. */
#ifndef SWIVEL_MESH_SMOOTHING_H
#define SWIVEL_MESH_SMOOTHING_H

#include "mesh/face_list.h"
#include "mesh/key_sort.h"
#include "mesh/scratch.h"

typedef struct {
    uint32_t *places;        /* for each vertex, the lowest one that it is welded to */
    uint32_t *place_slots;   /* for each place, one slot there */
    uint32_t *groups;        /* for each slot */
    uint32_t *corner_groups; /* for each corner */
    keyed_item *sorted;
    vec3_r *face_normals;
} smoothing;

static inline bool needs_smoothing_groups(const swv_normals_options *options)
{
    return options->per_corner || options->weld || options->keep_sharp_edges;
}

static inline smoothing smoothing_take(scratch_arena *arena, size_t vertex_count,
                                       size_t corner_count, const swv_normals_options *options)
{
    smoothing work = {0};
    if (!needs_smoothing_groups(options))
        return work;
    const size_t edges = options->keep_sharp_edges ? corner_count : 0;
    const size_t welded = options->weld ? vertex_count : 0;
    work.places = scratch_take(arena, vertex_count, sizeof(uint32_t));
    work.place_slots = scratch_take(arena, vertex_count, sizeof(uint32_t));
    work.groups =
        scratch_take(arena, options->per_corner ? corner_count : vertex_count, sizeof(uint32_t));
    work.corner_groups = scratch_take(arena, corner_count, sizeof(uint32_t));
    work.sorted = scratch_take(arena, edges > welded ? edges : welded, 2 * sizeof(keyed_item));
    work.face_normals = scratch_take(arena, edges / 3, sizeof(swv_vec3_d));
    return work;
}

/* Fills groups and corner_groups, for a mesh with at least one corner. */
void SWV_P(swvi_find_smoothing_groups)(const smoothing *work, const face_list *mesh,
                                       const swv_normals_options *options);

#endif
