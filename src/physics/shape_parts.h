/* What the files on shapes share: short type names, and vectors by their place around the axis. */
#ifndef SWIVEL_PHYSICS_SHAPE_PARTS_H
#define SWIVEL_PHYSICS_SHAPE_PARTS_H

#include <swivel/placement.h>

#include "math/vector/magnitude.h"

typedef SWV_P(swv_shape) shape_r;
typedef SWV_P(swv_placement) placement_r;

/* The part along the primary axis, and those along the next two in the cycle x, y, z. */
typedef struct {
    real along, u, v;
} axial;

static inline axial axial_from_vec3(vec3_r vector, swv_shape_axis axis)
{
    if (axis == SWV_SHAPE_AXIS_X)
        return (axial){vector.x, vector.y, vector.z};
    return axis == SWV_SHAPE_AXIS_Y ? (axial){vector.y, vector.z, vector.x}
                                    : (axial){vector.z, vector.x, vector.y};
}

static inline vec3_r axial_to_vec3(axial parts, swv_shape_axis axis)
{
    if (axis == SWV_SHAPE_AXIS_X)
        return (vec3_r){parts.along, parts.u, parts.v};
    return axis == SWV_SHAPE_AXIS_Y ? (vec3_r){parts.v, parts.along, parts.u}
                                    : (vec3_r){parts.u, parts.v, parts.along};
}

static inline bool shape_has_vertices(swv_shape_type type)
{
    return type == SWV_SHAPE_CONVEX_HULL || type == SWV_SHAPE_MESH;
}

static inline bool shape_has_extents(swv_shape_type type)
{
    return type == SWV_SHAPE_BOX || type == SWV_SHAPE_PLANE || shape_has_vertices(type);
}

/* Engines refuse a size of zero. This share of a shape's largest is still there in float. */
#define THINNEST ((real)1e-5)

/* The primitive with no dimension under that share. A plane with edges is a box. */
static inline shape_r shape_thickened(const shape_r *shape)
{
    shape_r thick = *shape;
    const axial half = axial_from_vec3(shape->half_extents, shape->axis);
    if (shape->type == SWV_SHAPE_PLANE && half.u > 0 && half.v > 0)
        thick.type = SWV_SHAPE_BOX;
    const vec3_r size = SWV_P(swv_shape_size)(shape);
    const real largest = vec3_largest_magnitude(size),
               least = THINNEST * (largest > 0 ? largest : 1);
    if (thick.type <= SWV_SHAPE_CONE)
        (void)SWV_P(swv_shape_fit)(&thick, thick.type, thick.axis,
                                   (vec3_r){REAL_MATH(fmax)(size.x, least),
                                            REAL_MATH(fmax)(size.y, least),
                                            REAL_MATH(fmax)(size.z, least)});
    return thick;
}

#endif
