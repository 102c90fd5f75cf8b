#include <swivel/hierarchy.h>

#include "math/block.h"
#include "transform/hierarchy_check.h"
#include "transform/hierarchy_kernels.h"
#include "transform/local_lanes.h"

/* Local matrices on their way to TRS wait on the stack, this many at a time. */
enum { BLOCK = 64 };

static swv_status check_world(const mat4_r *world, const int32_t *parent, size_t count)
{
    swv_status status = swvi_check_parents(parent, 0, count);
    if (status == SWV_OK)
        SWV_P(swvi_locals_from_world)(NULL, world, parent, 0, count, &status);
    return status;
}

swv_status SWV_P(swv_hierarchy_local_mat4)(mat4_r *local, const mat4_r *world,
                                           const int32_t *parent, size_t count)
{
    swv_status status = check_world(world, parent, count);
    if (status == SWV_OK)
        SWV_P(swvi_locals_from_world)(local, world, parent, 0, count, &status);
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
        SWV_P(swvi_locals_from_world)(block, world, parent, first, length, &status);
        SWV_P(swv_mat4_to_trs_n)
        (local + first, sizeof *local, block, sizeof *block, length,
         mirrors ? mirrors[first] : SWV_MIRROR_NONE, residuals ? residuals + first : NULL);
        first += length;
    }
    return status;
}
