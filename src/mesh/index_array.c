#include "mesh/index_array.h"

/* No early exit, and comparisons at the indices' own width, so that the loops vectorise. */
#define DEFINE_ANY_ABOVE(type)                                                                     \
    static bool any_##type##_above(const type *indices, size_t count, size_t last)                 \
    {                                                                                              \
        if (last >= (type)UINT32_MAX)                                                              \
            return false;                                                                          \
        type above = 0;                                                                            \
        for (size_t i = 0; i < count; i++)                                                         \
            above |= indices[i] > (type)last ? (type)UINT32_MAX : 0;                               \
        return above != 0;                                                                         \
    }

DEFINE_ANY_ABOVE(uint8_t)
DEFINE_ANY_ABOVE(uint16_t)
DEFINE_ANY_ABOVE(uint32_t)

bool swvi_indices_are_below(const void *indices, size_t size, size_t count, size_t limit)
{
    if (limit == 0)
        return count == 0;
    if (size == 1)
        return !any_uint8_t_above(indices, count, limit - 1);
    if (size == 2)
        return !any_uint16_t_above(indices, count, limit - 1);
    return !any_uint32_t_above(indices, count, limit - 1);
}

bool swvi_offsets_ascend(const uint32_t *offsets, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (offsets[i] > offsets[i + 1])
            return false;
    return true;
}
