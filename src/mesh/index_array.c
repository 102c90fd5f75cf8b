#include "mesh/index_array.h"

#include <string.h>

#include "math/block.h"

enum { BLOCK_BYTES = 2048 };

/* Copies the runs side by side, a block at a time, so that one vectorised pass checks many. */
static inline bool runs_are_below(const char *runs, size_t stride, size_t count, size_t size,
                                  size_t limit, size_t run_bytes)
{
    _Alignas(uint32_t) char block[BLOCK_BYTES];
    const size_t capacity = BLOCK_BYTES / run_bytes;
    for (size_t first = 0; first < count; first += capacity) {
        const size_t held = block_size(first, count, capacity);
#pragma GCC unroll 4
        for (size_t i = 0; i < held; i++)
            memcpy(block + i * run_bytes, runs + (first + i) * stride, run_bytes);
        if (!swvi_indices_are_below(block, size, held * run_bytes / size, limit))
            return false;
    }
    return true;
}

bool swvi_index_runs_are_below(const void *runs, size_t stride, size_t count, size_t length,
                               size_t size, size_t limit)
{
    const size_t run_bytes = length * size;
    if (stride == run_bytes)
        return swvi_indices_are_below(runs, size, count * length, limit);
    if (run_bytes == 4)
        return runs_are_below(runs, stride, count, size, limit, 4);
    if (run_bytes == 8)
        return runs_are_below(runs, stride, count, size, limit, 8);
    if (run_bytes == 16)
        return runs_are_below(runs, stride, count, size, limit, 16);
    for (size_t i = 0; i < count; i++)
        if (!swvi_indices_are_below((const char *)runs + i * stride, size, length, limit))
            return false;
    return true;
}

bool swvi_offsets_ascend(const uint32_t *offsets, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (offsets[i] > offsets[i + 1])
            return false;
    return true;
}
