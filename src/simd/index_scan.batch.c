#include "simd/index_scan.h"

#include "simd/kernel.h"
#include "simd/lane_shuffle.h"

#if SWV_REAL_BITS == 32
LANE_INLINE lane_bits load_words(const void *base, size_t offset)
{
    return lane_to_bits(lane_load(item_at(base, 1, offset)));
}

/* Fewer bytes than a register holds, and `spare` after them. */
LANE_INLINE lane_bits load_rest(const void *base, size_t offset, size_t bytes, lane_bits spare)
{
    if (bytes > 0)
        memcpy(&spare, item_at(base, 1, offset), bytes);
    return spare;
}

LANE_INLINE bool has_top_bit(lane_bits words, size_t size)
{
    words |= words << (size < 4 ? 16 : 0);
    words |= words << (size < 2 ? 8 : 0);
    return LANE_SIGNS(words) != 0;
}

/* An index's top bit is set where it is above the last. A word may hold several, since one borrows
 * from its neighbour only if it is above already. */
LANE_INLINE lane_bits above(lane_bits indices, uint32_t lasts, bool last_has_top_bit)
{
    return last_has_top_bit ? (lasts - indices) & indices : (lasts - indices) | indices;
}

KERNEL_RETURNING(bool, swvi_any_index_above, ARG(const void *, indices), ARG(size_t, size),
                 ARG(size_t, count), ARG(uint32_t, last))
{
    const uint32_t lasts = last * (size == 1 ? 0x01010101 : size == 2 ? 0x00010001 : 1);
    const size_t rest = count * size % sizeof(lane), whole = count * size - rest;
    lane_bits found = above(load_rest(indices, whole, rest, (lane_bits){0}), lasts, lasts >> 31);
#pragma GCC unroll 4
    for (size_t offset = 0; offset < whole; offset += sizeof(lane))
        found |= above(load_words(indices, offset), lasts, lasts >> 31);
    return has_top_bit(found, size);
}

/* Both numbers are from 0 to INT32_MAX only for a parent from -1 to node - 1. */
LANE_INLINE lane_bits misplaced(lane_bits parents, lane_bits nodes)
{
    return (parents + 1) | (nodes - (parents + 1));
}

KERNEL_RETURNING(bool, swvi_parents_come_first, ARG(const int32_t *, parent), ARG(size_t, first),
                 ARG(size_t, count))
{
    const size_t end = first + count, size = sizeof *parent;
    lane_bits found = {0}, nodes = LANE_INDEX + (uint32_t)first;
#pragma GCC unroll 4
    for (; end - first >= LANE_COUNT; first += LANE_COUNT, nodes += LANE_COUNT)
        found |= misplaced(load_words(parent, first * size), nodes);
    const lane_bits rest = load_rest(parent, first * size, (end - first) * size, ~(lane_bits){0});
    return !has_top_bit(found | misplaced(rest, nodes & INT32_MAX), size);
}
#endif
