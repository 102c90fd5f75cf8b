/* A rotation from three axes that nobody has checked. */
#include <swivel/rotation.h>

#include "math/finite.h"
#include "math/matrix/mat_lanes.h"
#include "math/matrix/polar.h"
#include "math/quat/rotation_lanes.h"

/* Rounding alone gives flat unit axes a volume, and perpendicular ones a cosine, up to these. */
#define VOLUME_ROUNDING (16 * REAL_EPSILON)
#define COSINE_ROUNDING (2 * REAL_EPSILON)

static bool are_perpendicular(vec3_r a, vec3_r b)
{
    return lane_abs(vec3_dot(a, b)) <= COSINE_ROUNDING;
}

static lane_mat3 squared_up(lane_mat3 axes)
{
    if (are_perpendicular(axes.x, axes.y) && are_perpendicular(axes.y, axes.z) &&
        are_perpendicular(axes.z, axes.x))
        return axes;
    const mat3_r skewed = mat3_value(axes);
    const mat3_r nearest = SWV_P(swvi_nearest_rotation)(&skewed);
    return mat3_splat(&nearest);
}

static real largest_axis_distance(lane_mat3 a, lane_mat3 b)
{
    return lane_max(vec3_length(vec3_sub(a.x, b.x)),
                    lane_max(vec3_length(vec3_sub(a.y, b.y)), vec3_length(vec3_sub(a.z, b.z))));
}

swv_status SWV_P(swv_quat_from_axes)(quat_r *out, vec3_r x, vec3_r y, vec3_r z, real *residual)
{
    if (!vec3_is_finite(x) || !vec3_is_finite(y) || !vec3_is_finite(z))
        return SWV_ERR_NOT_FINITE;
    const lane_heading along_x = heading_of(x), along_y = heading_of(y), along_z = heading_of(z);
    if (along_x.length == 0 || along_y.length == 0 || along_z.length == 0)
        return SWV_ERR_DEGENERATE;
    const lane_mat3 axes = {along_x.direction, along_y.direction, along_z.direction};
    const real volume = mat3_determinant(axes);
    if (lane_abs(volume) <= VOLUME_ROUNDING)
        return SWV_ERR_DEGENERATE;
    if (volume < 0)
        return SWV_ERR_MIRRORED;

    const lane_mat3 rotation = squared_up(axes);
    *out = quat_from_mat3(rotation);
    if (residual)
        *residual = largest_axis_distance(axes, rotation);
    return SWV_OK;
}
