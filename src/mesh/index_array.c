#include "mesh/index_array.h"

#include <string.h>

#include "math/block.h"

enum { BLOCK_BYTES = 2048, STRIP_BYTES = 128 };

#define LARGER(a, b) ((a) > (b) ? (a) : (b))

/* Works on strips of several registers, with no early exit and at the indices' own width, so that
 * the loop vectorises. */
#define DEFINE_ANY_ABOVE(type)                                                                     \
    static bool any_##type##_above(const type *indices, size_t count, size_t last)                 \
    {                                                                                              \
        enum { STRIP = STRIP_BYTES / sizeof(type) };                                               \
        if (last >= (type)UINT32_MAX)                                                              \
            return false;                                                                          \
        type most = 0;                                                                             \
        size_t i = 0;                                                                              \
        if (count >= STRIP) {                                                                      \
            type largest[STRIP] = {0};                                                             \
            for (; count - i >= STRIP; i += STRIP)                                                 \
                for (size_t k = 0; k < STRIP; k++)                                                 \
                    largest[k] = LARGER(indices[i + k], largest[k]);                               \
            for (size_t k = 0; k < STRIP; k++)                                                     \
                most = LARGER(largest[k], most);                                                   \
        }                                                                                          \
        for (; i < count; i++)                                                                     \
            most = LARGER(indices[i], most);                                                       \
        return most > last;                                                                        \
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

/* Copies the runs side by side, a block at a time, so that one vectorised pass checks many. */
static inline bool runs_are_below(const char *runs, size_t stride, size_t count, size_t size,
                                  size_t limit, size_t run_bytes)
{
    union {
        uint8_t narrow[BLOCK_BYTES];
        uint16_t middle[BLOCK_BYTES / 2];
        uint32_t wide[BLOCK_BYTES / 4];
    } block;
    const size_t capacity = BLOCK_BYTES / run_bytes;
    for (size_t first = 0; first < count; first += capacity) {
        const size_t held = block_size(first, count, capacity);
#pragma GCC unroll 4
        for (size_t i = 0; i < held; i++)
            memcpy(block.narrow + i * run_bytes, runs + (first + i) * stride, run_bytes);
        if (!swvi_indices_are_below(&block, size, held * run_bytes / size, limit))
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
