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
    uint64_t found = 0;
#pragma GCC unroll 64
    for (size_t k = 0; k < count; k++) {
        const size_t node = first + k;
        uint8_t flags = dirty[node];
        if (LIKELY(parent[node] >= 0))
            flags |= dirty[parent[node]];
        dirty[node] = flags != 0;
        found |= (uint64_t)(flags != 0) << k;
    }
    return found;
}

/* Returns how many nodes it lists. */
static size_t list_dirty(uint32_t *listed, uint8_t *dirty, const int32_t *parent, size_t first,
                         size_t end)
{
    size_t count = 0;
    for (; first < end; first += WORD) {
        uint64_t found = 0;
        if (end - first >= WORD) {
            found = propagate(dirty, parent, first, WORD);
        } else {
            for (size_t k = 0; k < end - first; k++)
                found |= propagate(dirty, parent, first + k, 1) << k;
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
        if (t.inherit) {
            SWV_P(swvi_world_with_inherit)
            (t.world, t.state, t.local, t.parent, t.inherit, nodes, start, found);
        } else {
            SWV_P(swvi_world_from_trs)(t.world, t.local, t.parent, nodes, start, found);
        }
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
