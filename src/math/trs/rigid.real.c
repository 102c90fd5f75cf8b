/* Rigid transforms, and the rigid part of a matrix as one of those or as a dual quaternion. */
#include <swivel/rigid.h>

#include "math/block.h"
#include "math/trs/rigid_lanes.h"
#include "math/trs/trs_lanes.h"

rigid_r SWV_P(swv_rigid_identity)(void)
{
    return (rigid_r){{0, 0, 0}, {0, 0, 0, 1}};
}

rigid_r SWV_P(swv_rigid_mul)(const rigid_r *a, const rigid_r *b)
{
    return rigid_mul(*a, *b);
}

rigid_r SWV_P(swv_rigid_inverse)(const rigid_r *rigid)
{
    return rigid_inverse(*rigid);
}

vec3_r SWV_P(swv_rigid_transform_point)(const rigid_r *rigid, vec3_r point)
{
    return rigid_mul(*rigid, (rigid_r){point, {0, 0, 0, 1}}).position;
}

rigid_r SWV_P(swv_rigid_interpolate)(const rigid_r *a, const rigid_r *b, real t)
{
    return rigid_interpolate(*a, *b, t);
}

rigid_r SWV_P(swv_rigid_screw)(const rigid_r *a, const rigid_r *b, real t)
{
    return rigid_screw(*a, *b, t);
}

mat4_r SWV_P(swv_rigid_to_mat4)(const rigid_r *rigid)
{
    return affine_value(rigid_to_affine(*rigid));
}

static real rigid_residual(const mat4_r *affine, quat_r rotation)
{
    const lane_mat3 m = affine_splat(affine).linear, r = quat_to_mat3(rotation);
    return mat3_norm((lane_mat3){vec3_sub(m.x, r.x), vec3_sub(m.y, r.y), vec3_sub(m.z, r.z)}) /
           lane_sqrt(3);
}

rigid_r SWV_P(swv_rigid_from_mat4)(const mat4_r *affine, real *residual)
{
    const trs_r trs = SWV_P(swv_mat4_to_trs)(affine, SWV_MIRROR_X, NULL);
    if (residual)
        *residual = rigid_residual(affine, trs.rotation);
    return (rigid_r){trs.translation, trs.rotation};
}

dual_quat_r SWV_P(swv_dual_quat_from_mat4)(const mat4_r *affine, real *residual)
{
    const rigid_r rigid = SWV_P(swv_rigid_from_mat4)(affine, residual);
    return dual_quat_from_parts(rigid.rotation, rigid.position);
}

/* A pass of its own, as the batch's output may be its input. */
static void find_residuals(real *residuals, const mat4_r *affine, size_t stride, size_t count)
{
    enum { BLOCK = 64 };
    rigid_r held[BLOCK];
    for (size_t first = 0; residuals && first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK);
        const mat4_r *block = item_at(affine, stride, first);
        SWV_P(swvi_rigids_of)(held, sizeof *held, block, stride, size);
        for (size_t i = 0; i < size; i++)
            residuals[first + i] = rigid_residual(item_at(block, stride, i), held[i].rotation);
    }
}

void SWV_P(swv_rigid_from_mat4_n)(rigid_r *out, size_t out_stride, const mat4_r *affine,
                                  size_t affine_stride, size_t count, real *residuals)
{
    find_residuals(residuals, affine, affine_stride, count);
    SWV_P(swvi_rigids_of)(out, out_stride, affine, affine_stride, count);
}

void SWV_P(swv_dual_quat_from_mat4_n)(dual_quat_r *out, size_t out_stride, const mat4_r *affine,
                                      size_t affine_stride, size_t count, real *residuals)
{
    find_residuals(residuals, affine, affine_stride, count);
    SWV_P(swvi_dual_quats_of)(out, out_stride, affine, affine_stride, count);
}
