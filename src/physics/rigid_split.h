/* An affine matrix as a rigid pose after a stretch. */
#ifndef SWIVEL_PHYSICS_RIGID_SPLIT_H
#define SWIVEL_PHYSICS_RIGID_SPLIT_H

#include "math/matrix/mat_lanes.h"
#include "physics/shape_parts.h"

/* The axes of a rotation from three unit columns. It keeps the direction of `along`, and the plane
 * of that and u. */
typedef struct {
    lane_vec3 u, v;
    lane volume; /* that the columns span */
} lane_upright;

LANE_INLINE lane_upright upright_of(lane_vec3 along, lane_vec3 u, lane_vec3 v)
{
    /* Unlike a subtraction, cross products stay perpendicular when columns are nearly parallel. */
    const lane_vec3 normal = vec3_cross(along, u);
    const lane_vec3 across = vec3_normalize(vec3_cross(normal, along));
    return (lane_upright){across, vec3_cross(along, across), vec3_dot(normal, v)};
}

/* False where the columns are coplanar but for rounding. */
LANE_INLINE lane_mask is_upright(lane_upright axes)
{
    return lane_abs(axes.volume) > 4 * REAL_EPSILON;
}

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
