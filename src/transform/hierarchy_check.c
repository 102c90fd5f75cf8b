/* The loops over valid input have no early exit, so that compilers vectorise them. */
#include "transform/hierarchy_check.h"

swv_status swvi_check_parents(const int32_t *parent, size_t first, size_t count)
{
    if (first > INT32_MAX || count > INT32_MAX - first)
        return SWV_ERR_LIMIT;
    const int32_t end = (int32_t)(first + count);
    /* Both differences are from 0 to INT32_MAX only for a parent from -1 to node - 1. */
    uint32_t differences = 0;
    _Pragma("GCC unroll 4") for (int32_t node = (int32_t)first; node < end; node++)
    {
        const uint32_t above = (uint32_t)parent[node] + 1;
        differences |= above | ((uint32_t)node - above);
    }
    if (differences <= INT32_MAX)
        return SWV_OK;
    for (int32_t node = (int32_t)first; node < end; node++) {
        if (parent[node] < -1 || parent[node] >= end)
            return SWV_ERR_INDEX;
    }
    return SWV_ERR_UNSORTED;
}

swv_status swvi_check_inherit_modes(const swv_inherit_mode *inherit, size_t first, size_t count)
{
    int invalid = 0;
    for (size_t node = first; node < first + count; node++)
        invalid |= (uint32_t)inherit[node] > SWV_INHERIT_COMPENSATE;
    return invalid ? SWV_ERR_ARGUMENT : SWV_OK;
}
