/* Checks of whole arrays of integers, on the widest registers. They have no early exit. Integers
 * have no precision, so there is only the build for float. */
#ifndef SWIVEL_SIMD_INDEX_SCAN_H
#define SWIVEL_SIMD_INDEX_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For unsigned indices of 1, 2 or 4 bytes. `last` must fit in one. */
bool swvi_any_index_above_f(const void *indices, size_t size, size_t count, uint32_t last);

static inline bool swvi_indices_are_below(const void *indices, size_t size, size_t count,
                                          size_t limit)
{
    if (limit == 0)
        return count == 0;
    return (uint64_t)(limit - 1) >> 8 * size != 0 ||
           !swvi_any_index_above_f(indices, size, count, (uint32_t)(limit - 1));
}

/* Whether each node from `first` on has a parent from -1 to the node before it. */
bool swvi_parents_come_first_f(const int32_t *parent, size_t first, size_t count);

#endif
