#include <swivel/dual_quat.h>

#include "math/block.h"
#include "math/quat/dual_quat_lanes.h"
#include "math/trs/trs_lanes.h"

dual_quat_r SWV_P(swv_dual_quat_identity)(void)
{
    return (dual_quat_r){{0, 0, 0, 1}, {0, 0, 0, 0}};
}

static real rigid_residual(const mat4_r *affine, quat_r rotation)
{
    const lane_mat3 m = affine_splat(affine).linear, r = quat_to_mat3(rotation);
    return mat3_norm((lane_mat3){vec3_sub(m.x, r.x), vec3_sub(m.y, r.y), vec3_sub(m.z, r.z)}) /
           lane_sqrt(3);
}

dual_quat_r SWV_P(swv_dual_quat_from_mat4)(const mat4_r *affine, real *residual)
{
    const trs_r trs = SWV_P(swv_mat4_to_trs)(affine, SWV_MIRROR_X, NULL);
    if (residual)
        *residual = rigid_residual(affine, trs.rotation);
    return dual_quat_from_parts(trs.rotation, trs.translation);
}

void SWV_P(swv_dual_quat_from_mat4_n)(dual_quat_r *out, size_t out_stride, const mat4_r *affine,
                                      size_t affine_stride, size_t count, real *residuals)
{
    if (!residuals) {
        SWV_P(swvi_dual_quats_of)(out, out_stride, affine, affine_stride, count);
        return;
    }
    /* The output may be the input that a residual needs. */
    enum { BLOCK = 64 };
    dual_quat_r held[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        const mat4_r *block = item_at(affine, affine_stride, first);
        SWV_P(swvi_dual_quats_of)(held, sizeof *held, block, affine_stride, size);
        for (size_t i = 0; i < size; i++) {
            residuals[first + i] = rigid_residual(item_at(block, affine_stride, i), held[i].real);
            *(dual_quat_r *)item_at(out, out_stride, first + i) = held[i];
        }
    }
}

dual_quat_r SWV_P(swv_dual_quat_from_parts)(quat_r rotation, vec3_r translation)
{
    return dual_quat_from_parts(rotation, translation);
}

vec3_r SWV_P(swv_dual_quat_translation)(dual_quat_r dq)
{
    return dual_quat_translation(dq);
}

mat4_r SWV_P(swv_dual_quat_to_mat4)(dual_quat_r dq)
{
    return affine_value(dual_quat_to_affine(dq));
}

dual_quat_r SWV_P(swv_dual_quat_mul)(dual_quat_r a, dual_quat_r b)
{
    return dual_quat_mul(a, b);
}

dual_quat_r SWV_P(swv_dual_quat_inverse)(dual_quat_r dq)
{
    return dual_quat_inverse(dq);
}

dual_quat_r SWV_P(swv_dual_quat_normalize)(dual_quat_r dq)
{
    return dual_quat_normalize(dq);
}

vec3_r SWV_P(swv_dual_quat_transform_point)(dual_quat_r dq, vec3_r point)
{
    return dual_quat_transform_point(dq, point);
}

dual_quat_r SWV_P(swv_dual_quat_nlerp)(dual_quat_r a, dual_quat_r b, real t)
{
    return dual_quat_normalize(scaled_dual_nlerp(a, b, t));
}
