/** @file
 *  Polygon meshes: which value of an attribute belongs to each corner, and triangulation.
 *
 *  A point is a position that polygons share. A corner is one use of a point by one polygon. */
#ifndef SWIVEL_POLYGON_H
#define SWIVEL_POLYGON_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** Polygon i has the corners from starts[i] up to, but without, starts[i + 1]. */
typedef struct swv_polygons {
    const uint32_t *corner_points; /**< The point of each corner. */
    const uint32_t *starts;        /**< polygon_count + 1 offsets from 0 on, never decreasing. */
    size_t polygon_count;          /**< With 0, both arrays may be NULL. */
    size_t point_count;
} swv_polygons;

/** Checks the arrays. Fails with SWV_ERR_UNSORTED if starts does not begin at 0 or decreases, and
 *  with SWV_ERR_INDEX if a corner's point is not below point_count. Every fallible call that takes
 *  polygons makes this check. */
SWV_API swv_status swv_polygons_check(const swv_polygons *polygons);

/** The corners of all the polygons together. */
SWV_API size_t swv_polygons_corner_count(const swv_polygons *polygons);

/** The triangles of all the polygons: n - 2 for n corners whatever the shape, and none below 3. */
SWV_API size_t swv_polygons_triangle_count(const swv_polygons *polygons);

/** The bytes of scratch that triangulation needs, in either precision: 0 for triangles and quads,
 *  else in proportion to the largest polygon. */
SWV_API size_t swv_polygons_triangulate_scratch_size(const swv_polygons *polygons);

/** Writes three corner numbers for each of swv_polygons_triangle_count triangles, polygon after
 *  polygon, in the polygon's winding. Look them up in corner_points to get points.
 *
 *  Polygons may be concave, and have collinear or repeated points and holes joined to the outline
 *  by a doubled edge. One that is not planar is cut as seen along its mean normal. One that crosses
 *  itself, or is not finite, still gets its n - 2 triangles, but they may overlap.
 *
 *  The search for ears has a budget in proportion to n. If a polygon spends it, as a large tangled
 *  one does, its last corners are cut as a fan, which may overlap too. fanned_count, which may be
 *  NULL, gets the number of such polygons.
 *
 *  scratch needs no alignment. SWV_ERR_CAPACITY if it is too small. */
SWV_API swv_status swv_polygons_triangulate_f(uint32_t *triangle_corners,
                                              const swv_polygons *polygons,
                                              const swv_vec3_f *points, size_t points_stride,
                                              void *scratch, size_t scratch_size,
                                              size_t *fanned_count);
SWV_API swv_status swv_polygons_triangulate_d(uint32_t *triangle_corners,
                                              const swv_polygons *polygons,
                                              const swv_vec3_d *points, size_t points_stride,
                                              void *scratch, size_t scratch_size,
                                              size_t *fanned_count);

/** What an attribute has one slot for. These are FBX's mapping types. */
typedef int32_t swv_mapping;
enum {
    SWV_MAPPING_NONE = 0,              /**< No slots: no corner has a value. */
    SWV_MAPPING_BY_VERTEX = 1,         /**< Each point. */
    SWV_MAPPING_BY_POLYGON_VERTEX = 2, /**< Each corner. */
    SWV_MAPPING_BY_POLYGON = 3,        /**< Each polygon. */
    SWV_MAPPING_BY_EDGE = 4,           /**< Each edge. A corner takes the edge that leaves it. */
    SWV_MAPPING_ALL_SAME = 5           /**< One slot for the whole mesh. */
};

/** How the values of an attribute (normals, tangents, UVs, colours, smoothing) are laid out. */
typedef struct swv_attribute_layout {
    uint32_t struct_size; /**< sizeof(swv_attribute_layout), or 0 for the fields of version 1. */
    swv_mapping mapping;
    size_t value_count;     /**< In values, not in scalars. */
    const int32_t *indices; /**< The value of each slot, or -1. NULL: slot k has value k. */
    size_t index_count;
    const int32_t *edges; /**< SWV_MAPPING_BY_EDGE only: a corner at which each edge starts. */
    size_t edge_count;
} swv_attribute_layout;

/** What did not fit in an attribute. The corners concerned have no value. */
typedef struct swv_attribute_report {
    uint32_t struct_size; /**< sizeof(swv_attribute_report), or 0 for the fields of version 1. */
    size_t slot_count;    /**< How many slots the mapping calls for. */
    size_t missing_slots; /**< How many of them the indices, or else the values, fall short by. */
    size_t bad_indices;   /**< Slots whose index is below -1, or not below value_count. */
    size_t bad_edges;     /**< Edges that start at no corner of the mesh. */
} swv_attribute_report;

/** The bytes of scratch that swv_attribute_resolve needs: 0 but for SWV_MAPPING_BY_EDGE. */
SWV_API size_t swv_attribute_scratch_size(const swv_attribute_layout *layout);

/** Writes for each corner the index of its value, which is below value_count, or -1 for no value.
 *  All polygons on an edge get its value, whichever of them layout->edges names.
 *
 *  With a report, short arrays and indices out of range are counted there and give -1. With a NULL
 *  report they are SWV_ERR_INDEX. SWV_ERR_ARGUMENT for a wrong struct_size, an unknown mapping or
 *  more than INT32_MAX values; SWV_ERR_CAPACITY if scratch, which needs no alignment, is too
 *  small. */
SWV_API swv_status swv_attribute_resolve(int32_t *corner_values, const swv_polygons *polygons,
                                         const swv_attribute_layout *layout, void *scratch,
                                         size_t scratch_size, swv_attribute_report *report);

SWV_END_DECLS

#endif
