/* The kernels of a full evaluation do all the arithmetic, so the bits are theirs. */
#include <swivel/hierarchy_update.h>

#include "math/block.h"
#include "simd/lane.h"
#include "transform/hierarchy_check.h"
#include "transform/hierarchy_kernels.h"

/* Without inherit modes, state and inherit are NULL. */
typedef struct {
    mat4_r *world;
    inherit_state_r *state;
    const trs_r *local;
    const int32_t *parent;
    const swv_inherit_mode *inherit;
} tree;

enum { WINDOW = 256, WORD = 64 };

/* Hands flags down to the count nodes from `first` on. Bit k of the result is that of first + k.
 * Whether a node has one is hard to predict, so nothing branches on it. */
LANE_INLINE uint64_t propagate(uint8_t *dirty, const int32_t *parent, size_t first, size_t count)
{
    uint8_t *own = dirty + first;
#pragma GCC unroll 8
    for (size_t k = 0; k < count; k++) {
        const int32_t above = parent[first + k];
        own[k] = UNLIKELY(above < 0) ? own[k] != 0 : (own[k] | dirty[above]) != 0;
    }
    uint64_t found = 0;
    size_t k = 0;
    for (; count - k >= 8; k += 8) {
        uint64_t bytes = 0;
        LANE_UNROLL
        for (size_t i = 0; i < 8; i++)
            bytes |= (uint64_t)own[k + i] << 8 * i;
        found |= bytes * 0x0102040810204080U >> 56 << k; /* moves bit 8 i to bit 56 + i */
    }
    for (; k < count; k++)
        found |= (uint64_t)own[k] << k;
    return found;
}

/* Returns how many nodes it lists. */
static size_t list_dirty(uint32_t *listed, uint8_t *dirty, const int32_t *parent, size_t first,
                         size_t end)
{
    size_t count = 0;
    for (; first < end; first += WORD) {
        uint64_t found = end - first >= WORD ? propagate(dirty, parent, first, WORD)
                                             : propagate(dirty, parent, first, end - first);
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
            SWV_P(swvi_world_with_inherit)
        (t.world, t.state, t.local, t.parent, t.inherit, nodes, start, found);
        else SWV_P(swvi_world_from_trs)(t.world, t.local, t.parent, nodes, start, found);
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
