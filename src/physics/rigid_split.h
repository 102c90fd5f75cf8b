/* An affine matrix as a rigid pose after a stretch. */
#ifndef SWIVEL_PHYSICS_RIGID_SPLIT_H
#define SWIVEL_PHYSICS_RIGID_SPLIT_H

#include "physics/shape_parts.h"

typedef struct {
    rigid_r pose;
    mat3_r stretch;
    vec3_r scale; /* The length of each column. */
    bool mirrored;
} rigid_split;

/* The rotation keeps the direction of axis, and the plane of that and the next one.
 * Fails with SWV_ERR_NOT_FINITE or SWV_ERR_SINGULAR. */
swv_status SWV_P(swvi_rigid_split)(rigid_split *out, const mat4_r *affine, swv_shape_axis axis);

#endif
