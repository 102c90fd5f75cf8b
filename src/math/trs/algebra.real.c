#include <swivel/mat4.h>

#include "math/finite.h"
#include "math/trs/algebra_kernels.h"
#include "math/trs/algebra_lanes.h"
#include "math/trs/refit.h"

static mat4_r linear_value(lane_mat3 m)
{
    return affine_value((lane_affine){m, {0, 0, 0}});
}

trs_r SWV_P(swvi_trs_refit)(const mat4_r *affine, const trs_r *trs, swv_mirror hint, real *residual)
{
    const lane_affine above = affine_splat(affine);
    const lane_mat3 unscaled = mat3_mul(above.linear, quat_to_mat3(trs->rotation));
    const lane_mat3 whole = mat3_scale_columns(unscaled, trs->scale);
    mat4_r m = linear_value(whole);
    quat_r guide = {0, 0, 0, 1};
    if (!SWV_P(swv_mat4_determines_rotation)(&m)) {
        /* An open rotation comes out small, so measure it from the one that unit scale gives. */
        m = linear_value(unscaled);
        guide = SWV_P(swv_mat4_to_trs)(&m, hint ^ mirror_of_scale(trs->scale), NULL).rotation;
        m = linear_value(mat3_mul(quat_to_mat3(quat_conjugate(guide)), whole));
    }
    const trs_r fit = SWV_P(swv_mat4_to_trs)(&m, hint, residual);
    return (trs_r){affine_transform_point(above, trs->translation),
                   quat_on_side_of(quat_mul(guide, fit.rotation), trs->rotation), fit.scale};
}

/* The rotation and scale nearest to diag(scale) * trs. */
static trs_r stretched(vec3_r scale, const trs_r *trs, real *residual)
{
    const mat4_r stretch = {{[0] = scale.x, [5] = scale.y, [10] = scale.z, [15] = 1}};
    const swv_mirror hint = mirror_of_scale(scale) ^ mirror_of_scale(trs->scale);
    return SWV_P(swvi_trs_refit)(&stretch, trs, hint, residual);
}

trs_r SWV_P(swv_trs_mul)(const trs_r *a, const trs_r *b, real *residual)
{
    trs_r product = trs_mul_parts(*a, *b);
    if (!scale_is_uniform(a->scale)) {
        const trs_r fit = stretched(a->scale, b, residual);
        product.rotation = quat_mul(quat_ensure_unit(a->rotation), fit.rotation);
        product.scale = fit.scale;
    } else if (residual) {
        *residual = 0;
    }
    return product;
}

swv_status SWV_P(swv_trs_inverse)(trs_r *out, const trs_r *trs, real *residual)
{
    if (!trs_is_finite(trs))
        return SWV_ERR_NOT_FINITE;
    trs_r inverse = trs_inverse_parts(*trs);
    if (!trs_is_finite(&inverse))
        return SWV_ERR_SINGULAR;
    if (!scale_is_uniform(trs->scale)) {
        const trs_r turn = {{0, 0, 0}, inverse.rotation, {1, 1, 1}};
        const trs_r fit = stretched(inverse.scale, &turn, residual);
        inverse.rotation = fit.rotation;
        inverse.scale = fit.scale;
        /* With the shear gone, the exact inverse's translation would miss by a share of the
         * distance. */
        inverse.translation = vec3_sub((vec3_r){0, 0, 0},
                                       mat3_transform(trs_to_affine(fit).linear, trs->translation));
    } else if (residual) {
        *residual = 0;
    }
    *out = inverse;
    return SWV_OK;
}

size_t SWV_P(swv_trs_inverse_n)(trs_r *out, size_t out_stride, const trs_r *trs, size_t trs_stride,
                                size_t count, real *residuals)
{
    size_t failures = 0;
    SWV_P(swvi_invert_trs)(out, out_stride, trs, trs_stride, count, residuals, &failures);
    return failures;
}

trs_r SWV_P(swv_trs_interpolate)(const trs_r *a, const trs_r *b, real t)
{
    return trs_interpolate(*a, *b, t);
}

vec3_r SWV_P(swv_trs_transform_point)(const trs_r *trs, vec3_r point)
{
    return affine_transform_point(trs_to_affine(*trs), point);
}

void SWV_P(swv_trs_transform_points_n)(vec3_r *out, size_t out_stride, const vec3_r *points,
                                       size_t points_stride, size_t count, const trs_r *trs)
{
    if (count == 0)
        return;
    const mat4_r affine = SWV_P(swv_trs_to_mat4)(trs);
    SWV_P(swv_mat4_transform_points_n)(out, out_stride, points, points_stride, count, &affine);
}

static swv_status find_way_back(mat3_r *back, const trs_r *trs)
{
    if (!trs_is_finite(trs))
        return SWV_ERR_NOT_FINITE;
    const vec3_r shrink = {1 / trs->scale.x, 1 / trs->scale.y, 1 / trs->scale.z};
    *back = mat3_value(mat3_transpose(mat3_scale_columns(quat_to_mat3(trs->rotation), shrink)));
    return vec3_is_finite(shrink) ? SWV_OK : SWV_ERR_SINGULAR;
}

swv_status SWV_P(swv_trs_untransform_point)(vec3_r *out, const trs_r *trs, vec3_r point)
{
    mat3_r back;
    const swv_status status = find_way_back(&back, trs);
    if (status == SWV_OK)
        *out = untransform_point(mat3_splat(&back), trs->translation, point);
    return status;
}

swv_status SWV_P(swv_trs_untransform_points_n)(vec3_r *out, size_t out_stride, const vec3_r *points,
                                               size_t points_stride, size_t count, const trs_r *trs)
{
    if (count == 0)
        return SWV_OK;
    mat3_r back;
    const swv_status status = find_way_back(&back, trs);
    if (status == SWV_OK)
        SWV_P(swvi_untransform_points)
    (out, out_stride, points, points_stride, count, &back, trs->translation);
    return status;
}
