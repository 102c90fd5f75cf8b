/* Triangle lists and polygons as one kind of mesh, and the kernels that visit its faces. */
#ifndef SWIVEL_MESH_FACE_LIST_H
#define SWIVEL_MESH_FACE_LIST_H

#include <swivel/normals.h>

#include "mesh/index_array.h"
#include "simd/real.h"

typedef struct {
    const vec3_r *positions;
    size_t stride;
    const void *indices;
    size_t index_size;
    const uint32_t *starts; /* NULL for triangles */
    size_t vertex_count, corner_count, face_count;
} face_list;

/* A slot is a place in the output: a vertex or a corner. Slots that share a normal form a group,
 * which is named after its lowest slot. */
typedef struct {
    vec3_r *sums;
    size_t stride;
    const uint32_t *corner_groups; /* NULL where a corner's group is its vertex */
    swv_normal_weight weight;
    bool clockwise;
} normal_sums;

static inline size_t face_start(const face_list *mesh, size_t face)
{
    return mesh->starts ? mesh->starts[face] : 3 * face;
}

static inline uint32_t corner_vertex(const face_list *mesh, size_t corner)
{
    return index_at(mesh->indices, mesh->index_size, corner);
}

void SWV_P(swvi_positions_are_finite)(bool *finite, const face_list *mesh);
void SWV_P(swvi_face_unit_normals)(vec3_r *normals, const face_list *mesh);
void SWV_P(swvi_sum_face_normals)(const normal_sums *out, const face_list *mesh);

#endif
