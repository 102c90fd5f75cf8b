#include <swivel/hierarchy.h>

#include "transform/hierarchy_check.h"
#include "transform/hierarchy_kernels.h"

swv_status SWV_P(swv_hierarchy_world)(mat4_r *world, const trs_r *local, const int32_t *parent,
                                      size_t count)
{
    return SWV_P(swv_hierarchy_world_range)(world, local, parent, 0, count);
}

swv_status SWV_P(swv_hierarchy_world_range)(mat4_r *world, const trs_r *local,
                                            const int32_t *parent, size_t first, size_t count)
{
    const swv_status status = swvi_check_parents(parent, first, count);
    if (status == SWV_OK)
        SWV_P(swvi_world_from_trs)(&(tree){world, NULL, local, parent, NULL}, NULL, first, count);
    return status;
}

swv_status SWV_P(swv_hierarchy_world_from_mat4)(mat4_r *world, const mat4_r *local,
                                                const int32_t *parent, size_t count)
{
    const swv_status status = swvi_check_parents(parent, 0, count);
    if (status == SWV_OK)
        SWV_P(swvi_world_from_mat4)(world, local, parent, count);
    return status;
}

swv_status SWV_P(swv_hierarchy_world_inherit)(mat4_r *world, inherit_state_r *state,
                                              const trs_r *local, const int32_t *parent,
                                              const swv_inherit_mode *inherit, size_t count)
{
    return SWV_P(swv_hierarchy_world_inherit_range)(world, state, local, parent, inherit, 0, count);
}

swv_status SWV_P(swv_hierarchy_world_inherit_range)(mat4_r *world, inherit_state_r *state,
                                                    const trs_r *local, const int32_t *parent,
                                                    const swv_inherit_mode *inherit, size_t first,
                                                    size_t count)
{
    swv_status status = swvi_check_parents(parent, first, count);
    if (status == SWV_OK)
        status = swvi_check_inherit_modes(inherit, first, count);
    if (status == SWV_OK)
        SWV_P(swvi_world_with_inherit)
    (&(tree){world, state, local, parent, inherit}, NULL, first, count);
    return status;
}
