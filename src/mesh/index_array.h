/* Arrays of unsigned indices of 1, 2 or 4 bytes. */
#ifndef SWIVEL_MESH_INDEX_ARRAY_H
#define SWIVEL_MESH_INDEX_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "simd/index_scan.h"

static inline uint32_t index_at(const void *indices, size_t size, size_t i)
{
    if (size == 1)
        return ((const uint8_t *)indices)[i];
    return size == 2 ? ((const uint16_t *)indices)[i] : ((const uint32_t *)indices)[i];
}

/* swvi_indices_are_below for `count` runs of `length` indices, whose starts are `stride` bytes
 * apart. */
bool swvi_index_runs_are_below(const void *runs, size_t stride, size_t count, size_t length,
                               size_t size, size_t limit);

/* Whether the count + 1 offsets of count runs never descend. */
bool swvi_offsets_ascend(const uint32_t *offsets, size_t count);

#endif
