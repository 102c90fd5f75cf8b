/* T * R * H * S is the QR decomposition of a matrix, by Gram and Schmidt. */
#include <swivel/trs.h>

#include "math/finite.h"
#include "math/matrix/normal_lanes.h"
#include "math/trs/trs_lanes.h"
#include "math/vector/exact_cross_lanes.h"

typedef SWV_P(swv_sheared_trs) sheared_r;

mat4_r SWV_P(swv_sheared_trs_to_mat4)(const sheared_r *parts)
{
    const vec3_r h = parts->shear;
    const lane_mat3 sheared =
        mat3_mul(quat_to_mat3(parts->rotation), (lane_mat3){{1, 0, 0}, {h.x, 1, 0}, {h.y, h.z, 1}});
    return affine_value(
        (lane_affine){mat3_scale_columns(sheared, parts->scale), parts->translation});
}

/* A zero column may point anywhere, and needs no shear if it is perpendicular to the others. */
static vec3_r or_across(vec3_r column, vec3_r next, vec3_r last)
{
    return vec3_length(column) > 0 ? column : vec3_normalize(vec3_exact_cross(next, last));
}

swv_status SWV_P(swv_mat4_to_sheared_trs)(sheared_r *out, const mat4_r *affine, swv_mirror mirror)
{
    const lane_affine a = affine_splat(affine);
    const vec3_r length = {vec3_length(a.linear.x), vec3_length(a.linear.y),
                           vec3_length(a.linear.z)};
    if (!vec3_is_finite(length) || !vec3_is_finite(a.translation))
        return SWV_ERR_NOT_FINITE;
    const int zeros = (length.x == 0) + (length.y == 0) + (length.z == 0);
    if (zeros > 1) {
        const trs_r trs = SWV_P(swv_mat4_to_trs)(affine, mirror, NULL);
        *out = (sheared_r){trs.translation, trs.rotation, {0, 0, 0}, trs.scale};
        return SWV_OK;
    }
    lane_mat3 m = mat3_unit_columns(a.linear);
    const bool mirrors =
        zeros > 0 ? mirror_is_odd(mirror) : vec3_dot(vec3_exact_cross(m.x, m.y), m.z) < 0;
    const vec3_r signs = mirror_signs(mirrors, mirror);
    m = mat3_scale_columns(m, signs);
    m = (lane_mat3){or_across(m.x, m.y, m.z), or_across(m.y, m.z, m.x), or_across(m.z, m.x, m.y)};

    const vec3_r z = vec3_normalize(vec3_exact_cross(m.x, m.y)), y = vec3_cross(z, m.x);
    const vec3_r upright = {1, vec3_dot(y, m.y), vec3_dot(z, m.z)};
    if (vec3_smallest(upright) <= 4 * REAL_EPSILON)
        return SWV_ERR_SINGULAR;
    *out = (sheared_r){a.translation,
                       quat_from_mat3((lane_mat3){m.x, y, z}),
                       {vec3_dot(m.x, m.y) / upright.y, vec3_dot(m.x, m.z) / upright.z,
                        vec3_dot(y, m.z) / upright.z},
                       vec3_mul(vec3_mul(length, upright), signs)};
    return SWV_OK;
}
