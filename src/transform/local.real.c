#include <swivel/hierarchy.h>
#include <swivel/mat3.h>
#include <swivel/mat4.h>
#include <swivel/relative.h>

#include "math/block.h"
#include "math/finite.h"
#include "math/trs_refit.h"
#include "simd/dispatch.h"
#include "transform/hierarchy_check.h"
#include "transform/local_lanes.h"

/* Local matrices on their way to TRS wait on the stack, this many at a time. */
enum { BLOCK = 64 };

swv_status SWV_P(swv_mat4_reparent)(mat4_r *out, const mat4_r *local,
                                    const mat4_r *old_parent_world, const mat4_r *new_parent_world)
{
    const mat4_r affine = affine_value(affine_splat(local));
    return SWV_P(swv_relative_transform)(out, &affine, old_parent_world, new_parent_world);
}

swv_status SWV_P(swv_trs_reparent)(trs_r *out, const trs_r *local, const mat4_r *old_parent_world,
                                   const mat4_r *new_parent_world, real *residual)
{
    const mat3_r identity = SWV_P(swv_mat3_identity)();
    const mat4_r origin = SWV_P(swv_mat4_from_mat3)(&identity, local->translation);
    mat4_r change;
    const swv_status status =
        SWV_P(swv_mat4_reparent)(&change, &origin, old_parent_world, new_parent_world);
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

static swv_status check_world(const mat4_r *world, const int32_t *parent, size_t count)
{
    swv_status status = swvi_check_parents(parent, 0, count);
    if (status == SWV_OK)
        DISPATCH(locals_from_world)(NULL, world, parent, 0, count, &status);
    return status;
}

swv_status SWV_P(swv_hierarchy_local_mat4)(mat4_r *local, const mat4_r *world,
                                           const int32_t *parent, size_t count)
{
    swv_status status = check_world(world, parent, count);
    if (status == SWV_OK)
        DISPATCH(locals_from_world)(local, world, parent, 0, count, &status);
    return status;
}

/* How many nodes from `first` on share its hint, up to a block. */
static size_t run_length(const swv_mirror *mirrors, size_t first, size_t count)
{
    const size_t limit = block_size(first, count, BLOCK);
    size_t length = mirrors ? 1 : limit;
    while (length < limit && mirrors[first + length] == mirrors[first])
        length++;
    return length;
}

swv_status SWV_P(swv_hierarchy_local)(trs_r *local, const mat4_r *world, const int32_t *parent,
                                      size_t count, const swv_mirror *mirrors, real *residuals)
{
    swv_status status = check_world(world, parent, count);
    for (size_t first = 0; status == SWV_OK && first < count;) {
        mat4_r block[BLOCK];
        const size_t length = run_length(mirrors, first, count);
        DISPATCH(locals_from_world)(block, world, parent, first, length, &status);
        SWV_P(swv_mat4_to_trs_n)
        (local + first, sizeof *local, block, sizeof *block, length,
         mirrors ? mirrors[first] : SWV_MIRROR_NONE, residuals ? residuals + first : NULL);
        first += length;
    }
    return status;
}
