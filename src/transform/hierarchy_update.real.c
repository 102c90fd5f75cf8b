/* The kernels of a full evaluation do all the arithmetic, so the bits are theirs. */
#include <swivel/hierarchy_update.h>

#include "math/block.h"
#include "simd/lane.h"
#include "transform/hierarchy_check.h"
#include "transform/hierarchy_kernels.h"

enum { WINDOW = 256, WORD = 64 };

/* Whether a node has a flag is hard to predict, so nothing branches on it. */
LANE_INLINE void hand_down(uint8_t *dirty, const int32_t *parent, size_t first, size_t end)
{
#pragma GCC unroll 8
    for (size_t node = first; node < end; node++) {
        if (LIKELY(parent[node] >= 0))
            dirty[node] |= dirty[parent[node]];
    }
}

/* Turns eight flags into 0 or 1, and gives a bit for each. */
LANE_INLINE uint64_t take_flags(uint8_t *dirty)
{
    const uint64_t ones = 0x0101010101010101, low_bits = 0x7f * ones;
    const uint8_t shifts[8] = {128, 64, 32, 16, 8, 4, 2, 1};
    uint64_t flags, gather;
    memcpy(&flags, dirty, sizeof flags);
    memcpy(&gather, shifts, sizeof gather);
    flags = (((flags & low_bits) + low_bits) | flags) >> 7 & ones;
    memcpy(dirty, &flags, sizeof flags);
    return flags * gather >> 56;
}

/* Returns how many nodes it lists. */
static size_t list_dirty(uint32_t *listed, uint8_t *dirty, const int32_t *parent, size_t first,
                         size_t end)
{
    hand_down(dirty, parent, first, end);
    size_t count = 0;
    for (; first < end; first += WORD) {
        uint64_t found = 0;
        if (end - first >= WORD) {
            LANE_UNROLL
            for (size_t k = 0; k < WORD; k += 8)
                found |= take_flags(dirty + first + k) << k;
        } else {
            for (size_t k = 0; k < end - first; k++) {
                dirty[first + k] = dirty[first + k] != 0;
                found |= (uint64_t)dirty[first + k] << k;
            }
        }
        for (; found != 0; found &= found - 1)
            listed[count++] = (uint32_t)first + (uint32_t)__builtin_ctzll(found);
    }
    return count;
}

static void update(tree t, uint8_t *dirty, size_t count)
{
    for (size_t first = 0; first < count; first += WINDOW) {
        uint32_t listed[WINDOW];
        const size_t size = block_size(first, count, WINDOW);
        const size_t found = list_dirty(listed, dirty, t.parent, first, first + size);
        const uint32_t *nodes = found < size ? listed : NULL;
        const size_t start = nodes ? 0 : first;
        if (t.inherit)
            SWV_P(swvi_world_with_inherit)(&t, nodes, start, found);
        else
            SWV_P(swvi_world_from_trs)(&t, nodes, start, found);
    }
}

swv_status SWV_P(swv_hierarchy_update)(mat4_r *world, uint8_t *dirty, const trs_r *local,
                                       const int32_t *parent, size_t count)
{
    const swv_status status = swvi_check_parents(parent, 0, count);
    if (status == SWV_OK)
        update((tree){world, NULL, local, parent, NULL}, dirty, count);
    return status;
}

swv_status SWV_P(swv_hierarchy_update_inherit)(mat4_r *world, inherit_state_r *state,
                                               uint8_t *dirty, const trs_r *local,
                                               const int32_t *parent,
                                               const swv_inherit_mode *inherit, size_t count)
{
    swv_status status = swvi_check_parents(parent, 0, count);
    if (status == SWV_OK)
        status = swvi_check_inherit_modes(inherit, 0, count);
    if (status == SWV_OK)
        update((tree){world, state, local, parent, inherit}, dirty, count);
    return status;
}
