/** @file
 *  Collision shapes: their dimensions, the offset that puts one on a node, and their bounds.
 *
 *  A shape is centred on its own origin. Its offset is an affine matrix that acts first:
 *  shape world = node world * offset. Child nodes do not inherit it. An offset given as TRS is
 *  swv_trs_to_mat4 of it. The offset of a shape that was fitted to an FBX mesh is
 *  swv_shape_offset_from_geometric. */
#ifndef SWIVEL_SHAPE_H
#define SWIVEL_SHAPE_H

#include "bounds.h"
#include "frame.h"
#include "pivot.h"

SWV_BEGIN_DECLS

/** The kind of a shape. */
typedef int32_t swv_shape_type;
enum {
    SWV_SHAPE_BOX = 0,
    SWV_SHAPE_SPHERE = 1,
    SWV_SHAPE_CAPSULE = 2,
    SWV_SHAPE_CYLINDER = 3,
    SWV_SHAPE_CONE = 4, /**< The apex is at +height/2 on the axis, the base at -height/2. */
    SWV_SHAPE_CONVEX_HULL = 5,
    SWV_SHAPE_MESH = 6,
    /** A surface through the origin that faces along the axis. Where a half extent across the axis
     *  is 0, it has no end. */
    SWV_SHAPE_PLANE = 7
};

/** The primary axis: the one along a capsule, cylinder or cone. Files default to Y. */
typedef int32_t swv_shape_axis;
enum { SWV_SHAPE_AXIS_X = 0, SWV_SHAPE_AXIS_Y = 1, SWV_SHAPE_AXIS_Z = 2 };

/** A shape's kind and size. Dimensions that the type does not use are 0. The vertices of a hull or
 *  mesh stay with the caller and are used as stored; its half_extents only describe their box. */
typedef struct swv_shape_f {
    swv_shape_type type;
    swv_shape_axis axis;
    swv_vec3_f half_extents; /**< Of a box, hull, mesh or plane. */
    float radius;            /**< Of a sphere, capsule, cylinder or cone. */
    float height;            /**< Of a capsule, cylinder or cone: the full length, with caps. */
} swv_shape_f;

typedef struct swv_shape_d {
    swv_shape_type type;
    swv_shape_axis axis;
    swv_vec3_d half_extents;
    double radius;
    double height;
} swv_shape_d;

/** "box", "sphere", "capsule", "cylinder", "cone", "convex_hull", "mesh", "plane", or "?". It is
 *  static. */
SWV_API const char *swv_shape_type_name(swv_shape_type type);

/** Reads such a name, in any case. Fails with SWV_ERR_NOT_FOUND, or SWV_ERR_ARGUMENT for NULL. */
SWV_API swv_status swv_shape_type_parse(swv_shape_type *out, const char *name);

/** Checks a shape. Fails with SWV_ERR_NOT_FINITE, or with SWV_ERR_ARGUMENT for an unknown type or
 *  axis, a negative dimension or a capsule shorter than its diameter. */
SWV_API swv_status swv_shape_check_f(const swv_shape_f *shape);
SWV_API swv_status swv_shape_check_d(const swv_shape_d *shape);

/** The shape that best fills a box of these full side lengths, whose signs are ignored. The radius
 *  is half the longer side across the axis (of a sphere, the longest side), and a capsule is at
 *  least as long as it is wide. Fails as swv_shape_check. */
SWV_API swv_status swv_shape_fit_f(swv_shape_f *out, swv_shape_type type, swv_shape_axis axis,
                                   swv_vec3_f size);
SWV_API swv_status swv_shape_fit_d(swv_shape_d *out, swv_shape_type type, swv_shape_axis axis,
                                   swv_vec3_d size);

/** The full side lengths of the least box around the shape, in its own space. */
SWV_API swv_vec3_f swv_shape_size_f(const swv_shape_f *shape);
SWV_API swv_vec3_d swv_shape_size_d(const swv_shape_d *shape);

/** The box around points, after affine unless that is NULL: its full side lengths, and its centre,
 *  which is the translation of the offset. Fails with SWV_ERR_ARGUMENT for no points, or with
 *  SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_shape_box_of_points_f(swv_vec3_f *size, swv_vec3_f *center,
                                             const swv_vec3_f *points, size_t points_stride,
                                             size_t count, const swv_mat4_f *affine);
SWV_API swv_status swv_shape_box_of_points_d(swv_vec3_d *size, swv_vec3_d *center,
                                             const swv_vec3_d *points, size_t points_stride,
                                             size_t count, const swv_mat4_d *affine);

/** The offset from the node of a shape that has mesh_offset (NULL for none) among the vertices of
 *  an FBX mesh: geometric * mesh_offset. */
SWV_API swv_mat4_f swv_shape_offset_from_geometric_f(const swv_geometric_transform_f *geometric,
                                                     const swv_mat4_f *mesh_offset);
SWV_API swv_mat4_d swv_shape_offset_from_geometric_d(const swv_geometric_transform_d *geometric,
                                                     const swv_mat4_d *mesh_offset);

/** The offset once the node's origin has moved to pivot, a point in its old space such as an FBX
 *  rotation pivot: T(-pivot) * offset, where NULL is the identity. A body then turns about the
 *  pivot. A node that keeps the origin of its pivot chain needs no such offset. */
SWV_API swv_mat4_f swv_shape_offset_from_pivot_f(swv_vec3_f pivot, const swv_mat4_f *offset);
SWV_API swv_mat4_d swv_shape_offset_from_pivot_d(swv_vec3_d pivot, const swv_mat4_d *offset);

/** Keeps shapes in place when the transform baked goes from their node into its mesh: each offset
 *  becomes baked * offset, shear included. A hull or mesh shape whose own vertices were baked needs
 *  swv_shape_offset_bake_shared instead. */
SWV_API void swv_shape_offsets_bake_f(swv_mat4_f *offsets, size_t offsets_stride, size_t count,
                                      const swv_mat4_f *baked);
SWV_API void swv_shape_offsets_bake_d(swv_mat4_d *offsets, size_t offsets_stride, size_t count,
                                      const swv_mat4_d *baked);

/** For a shape that shares the baked vertices: offset becomes baked * offset * baked^-1. Fails as
 *  swv_mat4_inverse_affine, and with SWV_ERR_NOT_FINITE if the result is not finite. Its
 *  half_extents are then to be fitted to the new vertices. */
SWV_API swv_status swv_shape_offset_bake_shared_f(swv_mat4_f *offset, const swv_mat4_f *baked);
SWV_API swv_status swv_shape_offset_bake_shared_d(swv_mat4_d *offset, const swv_mat4_d *baked);

/** The world matrices of count shapes: out[i] = node_world[nodes[i]] * offsets[i]. The arrays are
 *  packed, and out may be offsets. Fails with SWV_ERR_INDEX unless each node is in
 *  [0, node_count). */
SWV_API swv_status swv_shapes_world_f(swv_mat4_f *out, const swv_mat4_f *offsets,
                                      const int32_t *nodes, size_t count,
                                      const swv_mat4_f *node_world, size_t node_count);
SWV_API swv_status swv_shapes_world_d(swv_mat4_d *out, const swv_mat4_d *offsets,
                                      const int32_t *nodes, size_t count,
                                      const swv_mat4_d *node_world, size_t node_count);

/** The same for offsets given as TRS, which are read as swv_trs_to_mat4 reads them. */
SWV_API swv_status swv_shapes_world_from_trs_f(swv_mat4_f *out, const swv_trs_f *offsets,
                                               const int32_t *nodes, size_t count,
                                               const swv_mat4_f *node_world, size_t node_count);
SWV_API swv_status swv_shapes_world_from_trs_d(swv_mat4_d *out, const swv_trs_d *offsets,
                                               const int32_t *nodes, size_t count,
                                               const swv_mat4_d *node_world, size_t node_count);

/** The least box around the true shape under any affine matrix, up to rounding. For a hull, mesh or
 *  plane it bounds the half_extents; swv_bounds_of_transformed_points bounds the vertices. Fails as
 *  swv_shape_check, also for a matrix or result that is not finite. */
SWV_API swv_status swv_shape_bounds_f(swv_bounds_f *out, const swv_shape_f *shape,
                                      const swv_mat4_f *shape_world);
SWV_API swv_status swv_shape_bounds_d(swv_bounds_d *out, const swv_shape_d *shape,
                                      const swv_mat4_d *shape_world);

/** Takes a shape and its offset (or its world matrix) to another frame, in place. Where the axis of
 *  a cone or plane is negated, the matrix gains a half turn, so that it points as it did. Vertices
 *  go through swv_reframe_points_n. Fails as swv_shape_check. */
SWV_API swv_status swv_reframe_shape_f(swv_shape_f *shape, swv_mat4_f *offset,
                                       const swv_frame_change *change);
SWV_API swv_status swv_reframe_shape_d(swv_shape_d *shape, swv_mat4_d *offset,
                                       const swv_frame_change *change);

SWV_END_DECLS

#endif
