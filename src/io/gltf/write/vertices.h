/* A mesh's corners merged into glTF's vertices. */
#ifndef SWIVEL_IO_GLTF_WRITE_VERTICES_H
#define SWIVEL_IO_GLTF_WRITE_VERTICES_H

#include <swivel/scene_mesh.h>

#include "io/gltf/write/document.h"

/* Vertices are ordered by point, and every point has at least one, used by a polygon or not. */
typedef struct gltf_vertices {
    const swv_scene_mesh *mesh;
    swvi_arena *arena; /* for all that is needed only while this mesh is written */
    size_t count;
    uint32_t *starts;    /* point p has the vertices from starts[p] up to starts[p + 1] */
    uint32_t *corners;   /* a corner of each vertex, or GLTF_OUT_NONE */
    uint32_t *of_corner; /* the vertex of each corner */
} gltf_vertices;

/* Start from {.mesh, .arena}. Corners merge where their point and, in float, their attributes are
 * the same. Fails with SWV_ERR_MEMORY. */
swv_status swvi_gltf_merge_corners(gltf_vertices *vertices);

/* An attribute's value for each vertex, or NULL if out of memory. Zero where it has no corner. */
double *swvi_gltf_vertex_values(const gltf_vertices *vertices, const swv_mesh_attribute *attribute);

#endif
