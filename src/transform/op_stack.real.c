#include <swivel/op_stack.h>

#include <swivel/mat4.h>
#include <swivel/quat_direction.h>
#include <swivel/rigid.h>
#include <swivel/rotation.h>
#include <swivel/trig.h>
#include <swivel/trs.h>

#include "math/finite.h"
#include "math/matrix/mat_lanes.h"

typedef SWV_P(swv_op) op_r;

static const size_t VALUE_COUNTS[] = {
    [SWV_OP_TRANSLATE] = 3,  [SWV_OP_SCALE] = 3,   [SWV_OP_EULER] = 3,
    [SWV_OP_AXIS_ANGLE] = 4, [SWV_OP_QUAT] = 4,    [SWV_OP_MATRIX] = 16,
    [SWV_OP_SHEAR] = 3,      [SWV_OP_LOOK_AT] = 9, [SWV_OP_SKEW] = 7};

static swv_status look_at(mat4_r *out, vec3_r eye, vec3_r target, vec3_r up)
{
    rigid_r camera = {.position = eye};
    const swv_status status = SWV_P(swv_quat_look_at)(&camera.rotation, vec3_sub(target, eye), up,
                                                      (vec3_r){0, 0, -1}, (vec3_r){0, 1, 0});
    *out = SWV_P(swv_rigid_to_mat4)(&camera);
    return status;
}

/* RenderMan's, which Collada refers to. A point slides by its height above the second axis. */
static swv_status skew(mat4_r *out, real angle_deg, vec3_r turned, vec3_r slide)
{
    turned = vec3_normalize(turned);
    slide = vec3_normalize(slide);
    const vec3_r rise = vec3_cross(slide, vec3_cross(turned, slide));
    const real height = vec3_length(rise);
    real sine, cosine;
    SWV_P(swv_sincos_deg_n)(&sine, sizeof sine, &cosine, sizeof cosine, &angle_deg, 0, 1);
    const real new_height = height * cosine - vec3_dot(turned, slide) * sine;
    if (height <= 4 * REAL_EPSILON || new_height <= 4 * REAL_EPSILON)
        return SWV_ERR_DEGENERATE;
    const vec3_r rate = vec3_scale(rise, sine / (height * height * new_height));
    const lane_mat3 m = {vec3_madd(slide, rate.x, (vec3_r){1, 0, 0}),
                         vec3_madd(slide, rate.y, (vec3_r){0, 1, 0}),
                         vec3_madd(slide, rate.z, (vec3_r){0, 0, 1})};
    *out = affine_value((lane_affine){m, {0, 0, 0}});
    return SWV_OK;
}

static swv_status forward_matrix(mat4_r *out, const op_r *op)
{
    const real *v = op->values;
    const vec3_r xyz = vec3_splat_at(v);
    switch (op->kind) {
    case SWV_OP_TRANSLATE:
        *out = SWV_P(swv_mat4_from_translation)(xyz);
        return SWV_OK;
    case SWV_OP_SCALE:
        *out = SWV_P(swv_mat4_from_scale)(xyz);
        return SWV_OK;
    case SWV_OP_EULER:
        *out = SWV_P(swv_mat4_from_euler_deg)(xyz, op->order);
        return op->order >= 0 && op->order < SWV_EULER_ORDER_COUNT ? SWV_OK : SWV_ERR_ARGUMENT;
    case SWV_OP_AXIS_ANGLE:
        *out = SWV_P(swv_quat_to_mat4)(SWV_P(swv_quat_from_axis_angle_deg)(xyz, v[3]));
        return SWV_OK;
    case SWV_OP_QUAT:
        *out = SWV_P(swv_quat_to_mat4)((quat_r){v[0], v[1], v[2], v[3]});
        return SWV_OK;
    case SWV_OP_SHEAR:
        *out = SWV_P(swv_sheared_trs_to_mat4)(
            &(SWV_P(swv_sheared_trs)){.rotation.w = 1, .shear = xyz, .scale = {1, 1, 1}});
        return SWV_OK;
    case SWV_OP_LOOK_AT:
        return look_at(out, xyz, vec3_splat_at(v + 3), vec3_splat_at(v + 6));
    case SWV_OP_SKEW:
        return skew(out, v[0], vec3_splat_at(v + 1), vec3_splat_at(v + 4));
    default:
        memcpy(out->m, v, sizeof out->m);
        return SWV_OK;
    }
}

static swv_status op_matrix(mat4_r *out, const op_r *op)
{
    if (op->kind < 0 || op->kind > SWV_OP_SKEW)
        return SWV_ERR_ARGUMENT;
    if (!reals_are_finite(op->values, VALUE_COUNTS[op->kind]))
        return SWV_ERR_NOT_FINITE;
    const swv_status status = forward_matrix(out, op);
    if (status != SWV_OK || !op->inverted)
        return status;
    const bool is_affine = out->m[3] == 0 && out->m[7] == 0 && out->m[11] == 0 && out->m[15] == 1;
    return is_affine ? SWV_P(swv_mat4_inverse_affine)(out, out) : SWV_P(swv_mat4_inverse)(out, out);
}

swv_status SWV_P(swv_op_stack_to_mat4)(mat4_r *out, const op_r *ops, size_t count)
{
    mat4_r product = SWV_P(swv_mat4_identity)();
    for (size_t i = 0; i < count; i++) {
        mat4_r step;
        const swv_status status = op_matrix(&step, &ops[i]);
        if (status != SWV_OK)
            return status;
        product = SWV_P(swv_mat4_mul)(&product, &step);
    }
    if (!mat4_is_finite(&product))
        return SWV_ERR_NOT_FINITE;
    *out = product;
    return SWV_OK;
}
