/** @file
 *  Vertex normals computed from a mesh's faces. Time is linear in the size of the mesh. */
#ifndef SWIVEL_NORMALS_H
#define SWIVEL_NORMALS_H

#include "polygon.h"

#include <stdbool.h>

SWV_BEGIN_DECLS

/** How much a face counts in the normal of a vertex. */
typedef int32_t swv_normal_weight;
enum {
    SWV_NORMAL_WEIGHT_FACE = 0, /**< All alike, as in Babylon.js. */
    SWV_NORMAL_WEIGHT_AREA = 1, /**< By its area. */
    SWV_NORMAL_WEIGHT_ANGLE = 2 /**< By its angle at the vertex: the same however it is cut up. */
};

/** How to compute normals. All zero, or a NULL pointer, gives one for each vertex from
 *  counter-clockwise faces. */
typedef struct swv_normals_options {
    uint32_t struct_size; /**< sizeof(swv_normals_options), or 0 for the fields of version 1. */
    swv_normal_weight weight;
    bool clockwise;  /**< The normal of (a, b, c) is (c - a) x (b - a), as in Babylon.js. */
    bool per_corner; /**< Writes a normal for each index or corner, not for each vertex. */
    bool weld;       /**< Vertices at equal positions count as one, which closes seams. */
    /** Smooths only across edges whose faces' normals are within sharp_angle of each other.
     *  Without per_corner a vertex still has one normal, so only seams can stay sharp. */
    bool keep_sharp_edges;
    double sharp_angle; /**< In radians, not negative. */
} swv_normals_options;

/** The bytes of scratch for a mesh with corner_count indices or corners, in either precision.
 *  It is 0 without per_corner, weld and keep_sharp_edges. */
SWV_API size_t swv_normals_scratch_size(size_t vertex_count, size_t corner_count,
                                        const swv_normals_options *options);

/** Writes the unit normals of a triangle list, whose indices have index_size bytes: 1, 2 or 4.
 *
 *  A face without area adds nothing. A vertex that no face adds to, or whose faces cancel, gets
 *  (0, 0, 0). Strides are in bytes; normals may be interleaved with positions but not overlap them.
 *  scratch needs no alignment. Edges are multiplied as they stand, so in float they should be
 *  between 1e-18 and 1e18 long.
 *
 *  SWV_ERR_INDEX for an index that is not below vertex_count, SWV_ERR_NOT_FINITE for a position,
 *  SWV_ERR_CAPACITY for too little scratch, SWV_ERR_LIMIT past UINT32_MAX vertices or indices, and
 *  SWV_ERR_ARGUMENT for a bad option or index_size, or an index_count not divisible by 3. */
SWV_API swv_status swv_triangles_normals_f(swv_vec3_f *normals, size_t normals_stride,
                                           const swv_vec3_f *positions, size_t positions_stride,
                                           size_t vertex_count, const void *indices,
                                           size_t index_size, size_t index_count,
                                           const swv_normals_options *options, void *scratch,
                                           size_t scratch_size);
SWV_API swv_status swv_triangles_normals_d(swv_vec3_d *normals, size_t normals_stride,
                                           const swv_vec3_d *positions, size_t positions_stride,
                                           size_t vertex_count, const void *indices,
                                           size_t index_size, size_t index_count,
                                           const swv_normals_options *options, void *scratch,
                                           size_t scratch_size);

/** The same for polygons. Each is one face, with its mean normal if it is not planar. */
SWV_API swv_status swv_polygons_normals_f(swv_vec3_f *normals, size_t normals_stride,
                                          const swv_vec3_f *points, size_t points_stride,
                                          const swv_polygons *polygons,
                                          const swv_normals_options *options, void *scratch,
                                          size_t scratch_size);
SWV_API swv_status swv_polygons_normals_d(swv_vec3_d *normals, size_t normals_stride,
                                          const swv_vec3_d *points, size_t points_stride,
                                          const swv_polygons *polygons,
                                          const swv_normals_options *options, void *scratch,
                                          size_t scratch_size);

SWV_END_DECLS

#endif
