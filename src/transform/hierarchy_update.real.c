/* The kernels of a full evaluation do all the arithmetic, so the bits are theirs. They take
 * consecutive nodes: long runs of dirty nodes go to them in place, and scattered ones are first
 * gathered into a small tree, which keeps the lanes full. */
#include <swivel/hierarchy_update.h>

#include "simd/dispatch.h"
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

/* A window is as many nodes as a uint32_t has bits. */
enum { WINDOW = 32, GATHERED = 32 };

/* While it waits in place k of a gathering, a node's flag is WAITING + k. */
enum { CLEAN, DIRTY, WAITING };

/* Waiting node k is at GATHERED + k in the small tree, and a copy of its parent at k. */
typedef struct {
    mat4_r world[2 * GATHERED];
    inherit_state_r state[2 * GATHERED];
    trs_r local[2 * GATHERED];
    int32_t parent[2 * GATHERED];
    swv_inherit_mode inherit[2 * GATHERED];
    size_t node[GATHERED];
} gathering;

LANE_INLINE void evaluate(tree t, size_t first, size_t count)
{
    if (t.inherit)
        DISPATCH(world_with_inherit)(t.world, t.state, t.local, t.parent, t.inherit, first, count);
    else
        DISPATCH(world_from_trs)(t.world, t.local, t.parent, first, count);
}

LANE_INLINE void evaluate_gathered(tree t, uint8_t *dirty, gathering *g, size_t count)
{
    evaluate((tree){g->world, g->state, g->local, g->parent, t.inherit ? g->inherit : NULL},
             GATHERED, count);
    for (size_t k = 0; k < count; k++) {
        const size_t node = g->node[k];
        t.world[node] = g->world[GATHERED + k];
        if (t.inherit)
            t.state[node] = g->state[GATHERED + k];
        dirty[node] = DIRTY;
    }
}

/* Puts a node in place k. */
LANE_INLINE void gather(tree t, uint8_t *dirty, gathering *g, size_t k, size_t node)
{
    const int32_t above = t.parent[node];
    int32_t gathered_parent = -1;
    if (above >= 0) {
        /* A waiting parent's copy goes unused, but costs less than a mispredicted branch. */
        g->world[k] = t.world[above];
        if (t.inherit)
            g->state[k] = t.state[above];
        const int32_t place = dirty[above] - WAITING;
        gathered_parent = place >= 0 ? GATHERED + place : (int32_t)k;
    }
    g->node[k] = node;
    g->local[GATHERED + k] = t.local[node];
    g->parent[GATHERED + k] = gathered_parent;
    if (t.inherit)
        g->inherit[GATHERED + k] = t.inherit[node];
    dirty[node] = (uint8_t)(WAITING + k);
}

/* Hands flags down to the count nodes from first on. Bit k of the result is that of first + k. */
LANE_INLINE uint32_t propagate(uint8_t *dirty, const int32_t *parent, size_t first, size_t count)
{
    uint32_t found = 0;
    LANE_UNROLL
    for (size_t k = 0; k < count; k++) {
        const int32_t above = parent[first + k];
        uint8_t flags = dirty[first + k];
        if (!UNLIKELY(above < 0))
            flags |= dirty[above];
        dirty[first + k] = flags != CLEAN;
        found |= (uint32_t)(flags != CLEAN) << k;
    }
    return found;
}

LANE_INLINE void update(tree t, uint8_t *dirty, size_t count)
{
    gathering g;
    size_t waiting = 0;
    for (size_t first = 0; first < count; first += WINDOW) {
        uint32_t found = count - first >= WINDOW ? propagate(dirty, t.parent, first, WINDOW)
                                                 : propagate(dirty, t.parent, first, count - first);
        if (found == UINT32_MAX) {
            evaluate_gathered(t, dirty, &g, waiting);
            waiting = 0;
            evaluate(t, first, WINDOW);
            continue;
        }
        for (; found != 0; found &= found - 1) {
            gather(t, dirty, &g, waiting++, first + (size_t)__builtin_ctz(found));
            if (waiting == GATHERED) {
                evaluate_gathered(t, dirty, &g, waiting);
                waiting = 0;
            }
        }
    }
    evaluate_gathered(t, dirty, &g, waiting);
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
