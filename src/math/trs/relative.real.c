#include <swivel/relative.h>

#include <swivel/mat3.h>
#include <swivel/mat4.h>

#include "math/finite.h"
#include "math/matrix/mat_lanes.h"
#include "math/trs/refit.h"

/* to_world^-1 * from_world * m, for any m. */
static swv_status relative(mat4_r *out, const mat4_r *m, const mat4_r *from_world,
                           const mat4_r *to_world)
{
    if (!out)
        return SWV_ERR_ARGUMENT;
    const mat4_r identity = SWV_P(swv_mat4_identity)();
    lane_affine from = affine_splat(from_world ? from_world : &identity);
    const lane_affine to = affine_splat(to_world ? to_world : &identity);

    mat4_r back = affine_value((lane_affine){to.linear, {0, 0, 0}});
    const swv_status status = SWV_P(swv_mat4_inverse_affine)(&back, &back);
    if (status != SWV_OK)
        return status;
    from.translation = vec3_sub(from.translation, to.translation);
    const mat4_r shifted = affine_value(from);
    const mat4_r placed = SWV_P(swv_mat4_mul)(&shifted, m);
    const mat4_r result = SWV_P(swv_mat4_mul)(&back, &placed);
    if (!mat4_is_finite(&result))
        return SWV_ERR_NOT_FINITE;
    *out = result;
    return SWV_OK;
}

swv_status SWV_P(swv_relative_mat4)(mat4_r *out, const mat4_r *from_world, const mat4_r *to_world)
{
    const mat4_r identity = SWV_P(swv_mat4_identity)();
    return relative(out, &identity, from_world, to_world);
}

/* v goes through as the last column of a matrix, where w says whether translations reach it. */
static swv_status relative_column(vec3_r *out, vec3_r v, real w, const mat4_r *from_world,
                                  const mat4_r *to_world)
{
    if (!out)
        return SWV_ERR_ARGUMENT;
    mat4_r m = {{[12] = v.x, v.y, v.z, w}};
    const swv_status status = relative(&m, &m, from_world, to_world);
    if (status == SWV_OK)
        *out = SWV_P(swv_mat4_translation)(&m);
    return status;
}

swv_status SWV_P(swv_relative_point)(vec3_r *out, vec3_r point, const mat4_r *from_world,
                                     const mat4_r *to_world)
{
    return relative_column(out, point, 1, from_world, to_world);
}

swv_status SWV_P(swv_relative_direction)(vec3_r *out, vec3_r direction, const mat4_r *from_world,
                                         const mat4_r *to_world)
{
    return relative_column(out, direction, 0, from_world, to_world);
}

swv_status SWV_P(swv_mat4_reparent)(mat4_r *out, const mat4_r *local,
                                    const mat4_r *old_parent_world, const mat4_r *new_parent_world)
{
    if (!local)
        return SWV_ERR_ARGUMENT;
    const mat4_r affine = affine_value(affine_splat(local));
    return relative(out, &affine, old_parent_world, new_parent_world);
}

swv_status SWV_P(swv_trs_reparent)(trs_r *out, const trs_r *local, const mat4_r *old_parent_world,
                                   const mat4_r *new_parent_world, real *residual)
{
    if (!out || !local)
        return SWV_ERR_ARGUMENT;
    const mat3_r identity = SWV_P(swv_mat3_identity)();
    const mat4_r origin = SWV_P(swv_mat4_from_mat3)(&identity, local->translation);
    mat4_r change;
    const swv_status status = relative(&change, &origin, old_parent_world, new_parent_world);
    if (status != SWV_OK)
        return status;

    const trs_r rest = {{0, 0, 0}, local->rotation, local->scale};
    real error = 0;
    const trs_r result = SWV_P(swvi_trs_refit)(&change, &rest, mirror_of_scale(rest.scale), &error);
    if (!trs_is_finite(&rest) || !trs_is_finite(&result))
        return SWV_ERR_NOT_FINITE;
    *out = result;
    if (residual)
        *residual = error;
    return SWV_OK;
}
