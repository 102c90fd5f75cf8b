#include <swivel/body.h>
#include <swivel/mat4.h>
#include <swivel/relative.h>

#include "math/block.h"
#include "math/finite.h"
#include "math/frame/axes.h"
#include "math/trs/refit.h"
#include "physics/kernels.h"
#include "physics/rigid_split.h"

SWV_P(swv_body) SWV_P(swv_body_default)(void)
{
    return (SWV_P(swv_body)){.mass = 1, .filter = {.groups = 1, .masks = 1}, .is_static = false};
}

swv_status SWV_P(swv_gravity_vector)(vec3_r *out, real gravity, swv_frame frame)
{
    const swv_status status = swv_frame_check(frame);
    if (status != SWV_OK)
        return status;
    const real along = (real)((double)gravity * axis_sign(frame.up) / frame.unit_meters);
    if (!isfinite(along))
        return SWV_ERR_NOT_FINITE;
    *out = axial_to_vec3((axial){along, 0, 0}, axis_index(frame.up));
    return SWV_OK;
}

swv_status SWV_P(swv_body_pose)(rigid_r *out, const mat4_r *node_world)
{
    rigid_split split;
    const swv_status status = SWV_P(swvi_rigid_split)(&split, node_world, SWV_SHAPE_AXIS_Y);
    if (status == SWV_OK)
        *out = split.pose;
    return status;
}

/* Poses that wait for their centres, since the output may be those. */
enum { BLOCK = 64 };

size_t SWV_P(swv_body_pose_n)(rigid_r *out, size_t out_stride, const mat4_r *node_world,
                              size_t node_world_stride, const rigid_r *center, size_t center_stride,
                              size_t count)
{
    size_t failures = 0;
    if (!center) {
        SWV_P(swvi_body_pose_n)(out, out_stride, node_world, node_world_stride, count, &failures);
        return failures;
    }
    for (size_t first = 0; first < count; first += BLOCK) {
        const size_t size = block_size(first, count, BLOCK), before = failures;
        rigid_r held[BLOCK], *to = item_at(out, out_stride, first);
        SWV_P(swvi_body_pose_n)
        (held, sizeof *held, item_at(node_world, node_world_stride, first), node_world_stride, size,
         &failures);
        SWV_P(swv_rigid_mul_n)
        (to, out_stride, held, sizeof *held, item_at(center, center_stride, first), center_stride,
         size);
        for (size_t i = 0; failures > before && i < size; i++) {
            if (quat_is_zero(held[i].rotation))
                *(rigid_r *)item_at(to, out_stride, i) = held[i];
        }
    }
    return failures;
}

/* The matrix from a node's space to its body's: all of node_world that is not rigid. */
static swv_status node_to_body(mat4_r *out, const mat4_r *node_world)
{
    rigid_split split;
    const swv_status status = SWV_P(swvi_rigid_split)(&split, node_world, SWV_SHAPE_AXIS_Y);
    if (status == SWV_OK)
        *out = SWV_P(swv_mat4_from_mat3)(&split.stretch, (vec3_r){0, 0, 0});
    return status;
}

swv_status SWV_P(swv_shape_place_in_body)(placement_r *out, const shape_r *shape,
                                          const mat4_r *offset, const mat4_r *body_world)
{
    mat4_r in_body;
    const swv_status status = node_to_body(&in_body, body_world);
    if (status != SWV_OK)
        return status;
    if (offset)
        in_body = SWV_P(swv_mat4_mul)(&in_body, offset);
    return SWV_P(swv_shape_place)(out, shape, &in_body);
}

swv_status SWV_P(swv_body_to_local_mat4)(mat4_r *out, const rigid_r *pose, const mat4_r *rest_world,
                                         const mat4_r *parent_world)
{
    const trs_r motion = {pose->position, pose->rotation, {1, 1, 1}};
    if (!trs_is_finite(&motion))
        return SWV_ERR_NOT_FINITE;
    if (quat_is_zero(pose->rotation))
        return SWV_ERR_DEGENERATE;
    mat4_r in_body;
    const swv_status status = node_to_body(&in_body, rest_world);
    if (status != SWV_OK)
        return status;
    const mat4_r body_world = SWV_P(swv_trs_to_mat4)(&motion);
    return SWV_P(swv_mat4_reparent)(out, &in_body, &body_world, parent_world);
}

swv_status SWV_P(swv_body_to_local_trs)(trs_r *local, const rigid_r *pose, const mat4_r *rest_world,
                                        const mat4_r *parent_world, real *residual)
{
    mat4_r matrix;
    const swv_status status =
        SWV_P(swv_body_to_local_mat4)(&matrix, pose, rest_world, parent_world);
    if (status == SWV_OK)
        *local = SWV_P(swv_mat4_to_trs)(&matrix, mirror_of_scale(local->scale), residual);
    return status;
}
