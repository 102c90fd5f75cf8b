#include <swivel/trs.h>

#include "math/matrix/normal_lanes.h"
#include "math/matrix/polar.h"
#include "math/trs/trs_lanes.h"

static bool is_perpendicular(lane_mat3 unit)
{
    const vec3_r cosines = {vec3_dot(unit.y, unit.z), vec3_dot(unit.z, unit.x),
                            vec3_dot(unit.x, unit.y)};
    return vec3_length(cosines) <= PERPENDICULAR_COSINE;
}

bool SWV_P(swv_mat4_determines_rotation)(const mat4_r *affine)
{
    /* Each cofactor column is as long as the sine between two columns. */
    const lane_mat3 unit = mat3_unit_columns(affine_splat(affine).linear);
    return mat3_norm(mat3_cofactors(unit)) > PERPENDICULAR_COSINE;
}

trs_r SWV_P(swvi_irregular_affine_to_trs)(const mat4_r *affine, swv_mirror hint)
{
    const lane_affine a = affine_splat(affine);
    const lane_mat3 m = a.linear;
    const lane_mat3 unit = mat3_unit_columns(m);
    const real volume = mat3_determinant(unit);
    /* A flat matrix fits either parity, so there the hint decides. */
    const bool mirrors = lane_abs(volume) <= 4 * REAL_EPSILON ? mirror_is_odd(hint) : volume < 0;

    /* Without shear the lengths do not affect the rotation, and may be too unequal to work with. */
    const lane_mat3 axes = is_perpendicular(unit) ? unit : m;
    const mat3_r unmirrored = mat3_value(mat3_scale_columns(axes, mirror_signs(mirrors, hint)));
    const mat3_r nearest = SWV_P(swvi_nearest_rotation)(&unmirrored);
    const lane_mat3 r = mat3_splat(&nearest);
    return (trs_r){a.translation,
                   quat_from_mat3(r),
                   {vec3_dot(r.x, m.x), vec3_dot(r.y, m.y), vec3_dot(r.z, m.z)}};
}
