/** @file
 *  From a shape's world matrix, which may stretch, mirror and shear, to what an engine takes: a
 *  rigid pose and dimensions. */
#ifndef SWIVEL_PLACEMENT_H
#define SWIVEL_PLACEMENT_H

#include "rigid.h"
#include "shape.h"

SWV_BEGIN_DECLS

/** The residual above which a placement is flagged as approximate. */
#define SWV_PLACEMENT_TOLERANCE 0.01

/** A shape as an engine takes it. The true shape is pose * stretch * the local shape. */
typedef struct swv_placement_f {
    swv_rigid_f pose;
    swv_shape_f shape;  /**< The same type and axis, with dimensions in world units. */
    swv_mat3_f stretch; /**< What to multiply the vertices of a hull or mesh by. */
    float error;        /**< A bound on the distance from the true shape, in world units. */
    float residual;     /**< error, over the local shape's reach times the largest scale. */
    bool exact;         /**< The residual is mere rounding. Hulls and meshes always are exact. */
    bool approximate;   /**< The residual is above SWV_PLACEMENT_TOLERANCE: prefer a hull. */
    bool mirrored;      /**< stretch reverses the winding of a mesh. */
} swv_placement_f;

typedef struct swv_placement_d {
    swv_rigid_d pose;
    swv_shape_d shape;
    swv_mat3_d stretch;
    double error;
    double residual;
    bool exact;
    bool approximate;
    bool mirrored;
} swv_placement_d;

/** Places a shape. The primary axis keeps its true direction, so a cone's apex lands exactly, and a
 *  mirror goes to the axis before it in the cycle x, y, z, where each primitive is symmetric.
 *  Fails as swv_shape_check, with SWV_ERR_NOT_FINITE for the matrix or on overflow, and with
 *  SWV_ERR_SINGULAR where the matrix flattens the shape, which is then degenerate. */
SWV_API swv_status swv_shape_place_f(swv_placement_f *out, const swv_shape_f *shape,
                                     const swv_mat4_f *shape_world);
SWV_API swv_status swv_shape_place_d(swv_placement_d *out, const swv_shape_d *shape,
                                     const swv_mat4_d *shape_world);

/** How many points swv_shape_hull writes, or 0 for arguments that it refuses. */
SWV_API size_t swv_shape_hull_count(swv_shape_type type, size_t segments);

/** The hull to use instead of a primitive: points on the local shape, times stretch unless that is
 *  NULL. With a placement's stretch they belong at its pose. Any stretch will do, a singular one
 *  too. A box gives its 8 corners. A circle has segments points, from 3 to 1024, and is short by 1
 *  - cos(pi / segments) of its radius, 0.5% at 32; a sphere or cap by up to twice that. Fails as
 *  swv_shape_check, with SWV_ERR_ARGUMENT for a hull, mesh or plane or other segments, with
 *  SWV_ERR_NOT_FINITE for stretch, and with SWV_ERR_CAPACITY. */
SWV_API swv_status swv_shape_hull_f(swv_vec3_f *points, size_t capacity, const swv_shape_f *shape,
                                    const swv_mat3_f *stretch, size_t segments);
SWV_API swv_status swv_shape_hull_d(swv_vec3_d *points, size_t capacity, const swv_shape_d *shape,
                                    const swv_mat3_d *stretch, size_t segments);

SWV_END_DECLS

#endif
