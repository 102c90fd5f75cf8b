#include <swivel/dual_quat.h>

#include "math/block.h"
#include "math/quat/dual_quat_lanes.h"
#include "math/trs/trs_lanes.h"
#include "simd/dispatch.h"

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
    enum { BLOCK = 64 };
    trs_r trs[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        const mat4_r *block = item_at(affine, affine_stride, first);
        SWV_P(swv_mat4_to_trs_n)(trs, sizeof *trs, block, affine_stride, size, SWV_MIRROR_X, NULL);
        for (size_t i = 0; residuals && i < size; i++)
            residuals[first + i] =
                rigid_residual(item_at(block, affine_stride, i), trs[i].rotation);
        SWV_P(swv_dual_quat_from_parts_n)
        (item_at(out, out_stride, first), out_stride, &trs->rotation, sizeof *trs,
         &trs->translation, sizeof *trs, size);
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
    return dual_quat_nlerp(a, b, t);
}

void SWV_P(swv_dual_quat_from_parts_n)(dual_quat_r *out, size_t out_stride, const quat_r *rotation,
                                       size_t rotation_stride, const vec3_r *translation,
                                       size_t translation_stride, size_t count)
{
    DISPATCH(swv_dual_quat_from_parts_n)
    (out, out_stride, rotation, rotation_stride, translation, translation_stride, count);
}

void SWV_P(swv_dual_quat_translation_n)(vec3_r *out, size_t out_stride, const dual_quat_r *dq,
                                        size_t dq_stride, size_t count)
{
    DISPATCH(swv_dual_quat_translation_n)(out, out_stride, dq, dq_stride, count);
}

void SWV_P(swv_dual_quat_to_mat4_n)(mat4_r *out, size_t out_stride, const dual_quat_r *dq,
                                    size_t dq_stride, size_t count)
{
    DISPATCH(swv_dual_quat_to_mat4_n)(out, out_stride, dq, dq_stride, count);
}

void SWV_P(swv_dual_quat_mul_n)(dual_quat_r *out, size_t out_stride, const dual_quat_r *a,
                                size_t a_stride, const dual_quat_r *b, size_t b_stride,
                                size_t count)
{
    DISPATCH(swv_dual_quat_mul_n)(out, out_stride, a, a_stride, b, b_stride, count);
}

void SWV_P(swv_dual_quat_inverse_n)(dual_quat_r *out, size_t out_stride, const dual_quat_r *dq,
                                    size_t dq_stride, size_t count)
{
    DISPATCH(swv_dual_quat_inverse_n)(out, out_stride, dq, dq_stride, count);
}

void SWV_P(swv_dual_quat_normalize_n)(dual_quat_r *out, size_t out_stride, const dual_quat_r *dq,
                                      size_t dq_stride, size_t count)
{
    DISPATCH(swv_dual_quat_normalize_n)(out, out_stride, dq, dq_stride, count);
}

void SWV_P(swv_dual_quat_transform_point_n)(vec3_r *out, size_t out_stride, const dual_quat_r *dq,
                                            size_t dq_stride, const vec3_r *points,
                                            size_t points_stride, size_t count)
{
    DISPATCH(swv_dual_quat_transform_point_n)
    (out, out_stride, dq, dq_stride, points, points_stride, count);
}

void SWV_P(swv_dual_quat_nlerp_n)(dual_quat_r *out, size_t out_stride, const dual_quat_r *a,
                                  size_t a_stride, const dual_quat_r *b, size_t b_stride,
                                  const real *t, size_t t_stride, size_t count)
{
    DISPATCH(swv_dual_quat_nlerp_n)(out, out_stride, a, a_stride, b, b_stride, t, t_stride, count);
}
