#include <swivel/mat4.h>

#include "animation/joints_kernels.h"
#include "math/block.h"
#include "simd/index_scan.h"
#include "transform/hierarchy_check.h"

swv_status SWV_P(swv_joints_world)(mat4_r *world, const trs_block_r *pose, const int32_t *parent,
                                   size_t joint_count, const mat4_r *root)
{
    const mat4_r identity = SWV_P(swv_mat4_identity)();
    const swv_status status = swvi_check_parents(parent, 0, joint_count);
    if (status == SWV_OK)
        SWV_P(swvi_joints_world)(world, pose, parent, joint_count, root ? root : &identity);
    return status;
}

static bool joints_exist(const binding_r *binding, size_t joint_count)
{
    if (!binding->joints)
        return binding->count <= joint_count;
    return swvi_indices_are_below(binding->joints, sizeof *binding->joints, binding->count,
                                  joint_count);
}

swv_status SWV_P(swv_palette_mat4)(mat4_r *palette, const mat4_r *world, size_t joint_count,
                                   const binding_r *binding)
{
    if (!joints_exist(binding, joint_count))
        return SWV_ERR_INDEX;
    SWV_P(swvi_palette_columns)(palette, world, binding);
    return SWV_OK;
}

swv_status SWV_P(swv_palette_mat3x4)(mat3x4_r *palette, const mat4_r *world, size_t joint_count,
                                     const binding_r *binding)
{
    if (!joints_exist(binding, joint_count))
        return SWV_ERR_INDEX;
    SWV_P(swvi_palette_rows)(palette, world, binding);
    return SWV_OK;
}

swv_status SWV_P(swv_palette_dual_quat)(SWV_P(swv_dual_quat) * palette, const mat4_r *world,
                                        size_t joint_count, const binding_r *binding,
                                        real *residuals)
{
    if (!joints_exist(binding, joint_count))
        return SWV_ERR_INDEX;
    enum { BLOCK = 32 };
    _Alignas(64) mat4_r matrices[BLOCK];
    for (size_t first = 0; first < binding->count; first += BLOCK) {
        const binding_r part = {binding->inverse_binds + first,
                                binding->joints ? binding->joints + first : NULL,
                                block_size(first, binding->count, BLOCK)};
        SWV_P(swvi_palette_columns)(matrices, part.joints ? world : world + first, &part);
        SWV_P(swv_dual_quat_from_mat4_n)
        (palette + first, sizeof *palette, matrices, sizeof *matrices, part.count,
         residuals ? residuals + first : NULL);
    }
    return SWV_OK;
}
