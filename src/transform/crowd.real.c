#include <swivel/crowd.h>

#include "transform/crowd_kernels.h"
#include "transform/hierarchy_check.h"

swv_status SWV_P(swv_crowd_world)(affine_block_r *world, const trs_block_r *local,
                                  const int32_t *parent, size_t node_count, size_t instance_count)
{
    const swv_status status = swvi_check_parents(parent, 0, node_count);
    if (status == SWV_OK)
        SWV_P(swvi_crowd_world)(world, local, parent, node_count, instance_count);
    return status;
}
