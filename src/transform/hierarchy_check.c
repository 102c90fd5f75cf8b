#include "transform/hierarchy_check.h"

#include "simd/index_scan.h"

swv_status swvi_check_parents(const int32_t *parent, size_t first, size_t count)
{
    if (first > INT32_MAX || count > INT32_MAX - first)
        return SWV_ERR_LIMIT;
    if (swvi_parents_come_first_f(parent, first, count))
        return SWV_OK;
    const int32_t end = (int32_t)(first + count);
    for (int32_t node = (int32_t)first; node < end; node++) {
        if (parent[node] < -1 || parent[node] >= end)
            return SWV_ERR_INDEX;
    }
    return SWV_ERR_UNSORTED;
}

swv_status swvi_check_inherit_modes(const swv_inherit_mode *inherit, size_t first, size_t count)
{
    if (count == 0)
        return SWV_OK;
    return swvi_any_index_above_f(inherit + first, sizeof *inherit, count, SWV_INHERIT_COMPENSATE)
               ? SWV_ERR_ARGUMENT
               : SWV_OK;
}
