/** @file
 *  Baking a transform into a mesh. Matrices are affine: their last row changes no result. */
#ifndef SWIVEL_BAKE_H
#define SWIVEL_BAKE_H

#include "node.h"
#include "vertices.h"

SWV_BEGIN_DECLS

/** A morph target: count deltas of each kind, or NULL for a kind that it lacks. */
typedef struct swv_morph_target_f {
    swv_vec3_f *position_deltas;
    size_t position_deltas_stride;
    swv_vec3_f *normal_deltas;
    size_t normal_deltas_stride;
    swv_vec3_f *tangent_deltas;
    size_t tangent_deltas_stride;
    const uint32_t *indices; /**< The vertex of each delta. NULL: delta i is for vertex i. */
    size_t count;
} swv_morph_target_f;

typedef struct swv_morph_target_d {
    swv_vec3_d *position_deltas;
    size_t position_deltas_stride;
    swv_vec3_d *normal_deltas;
    size_t normal_deltas_stride;
    swv_vec3_d *tangent_deltas;
    size_t tangent_deltas_stride;
    const uint32_t *indices;
    size_t count;
} swv_morph_target_d;

/** The caller's arrays of one mesh. Zero it, then set what the mesh has. */
typedef struct swv_bake_mesh_f {
    uint32_t struct_size; /**< sizeof(swv_bake_mesh_f), or 0 for the fields of version 1. */
    uint32_t index_size;  /**< Bytes in an index: 1, 2 or 4. 0 means 4. */
    swv_vertices_f vertices;
    size_t vertex_count;
    void *indices;          /**< The vertex of each corner. NULL leaves winding to the caller. */
    const uint32_t *starts; /**< As for swv_winding_flip: NULL for triangles. */
    size_t polygon_count;
    const swv_morph_target_f *targets;
    size_t target_count;
} swv_bake_mesh_f;

typedef struct swv_bake_mesh_d {
    uint32_t struct_size;
    uint32_t index_size;
    swv_vertices_d vertices;
    size_t vertex_count;
    void *indices;
    const uint32_t *starts;
    size_t polygon_count;
    const swv_morph_target_d *targets;
    size_t target_count;
} swv_bake_mesh_d;

/** Whether affine turns a mesh inside out: its determinant is negative, at however small a scale.
 */
SWV_API bool swv_bake_flips_winding_f(const swv_mat4_f *affine);
SWV_API bool swv_bake_flips_winding_d(const swv_mat4_d *affine);

/** Moves each attribute that both out and in have. Normals go through the inverse transpose.
 *  Normals and tangents come out at unit length, or zero, and a tangent's sign flips with the
 *  winding. */
SWV_API void swv_bake_vertices_n_f(const swv_vertices_f *out, const swv_const_vertices_f *in,
                                   size_t count, const swv_mat4_f *affine);
SWV_API void swv_bake_vertices_n_d(const swv_vertices_d *out, const swv_const_vertices_d *in,
                                   size_t count, const swv_mat4_d *affine);

/** Bakes affine into the whole mesh, in place: its vertices as in swv_bake_vertices_n, its winding,
 *  and its morph targets. Deltas of normals and tangents are divided by the new length of what they
 *  add to, so that at any weights morphing and baking give the same directions in either order.
 *
 *  Fails, before it writes anything, with
 *  - SWV_ERR_NOT_FINITE: affine is not finite;
 *  - SWV_ERR_INDEX: a corner or a delta is for a vertex that is not there;
 *  - SWV_ERR_UNSORTED: starts descends;
 *  - SWV_ERR_ARGUMENT: struct_size or index_size is wrong, or a target has deltas of normals or
 *    tangents and the mesh has none to add them to. */
SWV_API swv_status swv_bake_mesh_transform_f(const swv_bake_mesh_f *mesh, const swv_mat4_f *affine);
SWV_API swv_status swv_bake_mesh_transform_d(const swv_bake_mesh_d *mesh, const swv_mat4_d *affine);

/** Bakes the local transform trs into mesh, which may be NULL, and resets it to the identity. Each
 *  child becomes trs * child, so the mesh and the children stay where they are under any parent.
 *
 *  A turned child of a stretched node would have to shear. Its origin still stays, and residual,
 *  unless NULL, receives the largest of the children's residuals from swv_trs_mul.
 *  Fails as swv_bake_mesh_transform, or with SWV_ERR_NOT_FINITE for a child. */
SWV_API swv_status swv_bake_trs_f(swv_trs_f *trs, const swv_bake_mesh_f *mesh,
                                  swv_trs_f *const *children, size_t child_count, float *residual);
SWV_API swv_status swv_bake_trs_d(swv_trs_d *trs, const swv_bake_mesh_d *mesh,
                                  swv_trs_d *const *children, size_t child_count, double *residual);

/** swv_bake_trs for nodes. Each keeps its use_quat. */
SWV_API swv_status swv_bake_node_f(swv_node_f *node, const swv_bake_mesh_f *mesh,
                                   swv_node_f *const *children, size_t child_count,
                                   float *residual);
SWV_API swv_status swv_bake_node_d(swv_node_d *node, const swv_bake_mesh_d *mesh,
                                   swv_node_d *const *children, size_t child_count,
                                   double *residual);

SWV_END_DECLS

#endif
