/* The kernels of a full evaluation do all the arithmetic, so the bits are theirs. They take
 * consecutive nodes: long runs of dirty nodes go to them in place, and scattered ones are first
 * gathered into a small tree, which keeps the lanes full. */
#include <string.h>

#include <swivel/hierarchy_update.h>

#include "simd/dispatch.h"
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

enum { WINDOW = 64, GATHERED = 16 };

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
    size_t count;
} gathering;

static void evaluate(const tree *t, size_t first, size_t count)
{
    if (t->inherit)
        DISPATCH(world_with_inherit)
    (t->world, t->state, t->local, t->parent, t->inherit, first, count);
    else DISPATCH(world_from_trs)(t->world, t->local, t->parent, first, count);
}

static void evaluate_gathered(const tree *t, uint8_t *dirty, gathering *g)
{
    const tree small = {g->world, g->state, g->local, g->parent, t->inherit ? g->inherit : NULL};
    evaluate(&small, GATHERED, g->count);
    for (size_t k = 0; k < g->count; k++) {
        const size_t node = g->node[k];
        t->world[node] = g->world[GATHERED + k];
        if (t->inherit)
            t->state[node] = g->state[GATHERED + k];
        dirty[node] = DIRTY;
    }
    g->count = 0;
}

static void gather(const tree *t, uint8_t *dirty, gathering *g, size_t node)
{
    const size_t k = g->count++;
    const int32_t above = t->parent[node];
    g->node[k] = node;
    g->local[GATHERED + k] = t->local[node];
    g->parent[GATHERED + k] = -1;
    if (t->inherit)
        g->inherit[GATHERED + k] = t->inherit[node];
    if (above >= 0) {
        /* A waiting parent's copy goes unused, but costs less than a mispredicted branch. */
        g->world[k] = t->world[above];
        if (t->inherit)
            g->state[k] = t->state[above];
        const int32_t place = dirty[above] - WAITING;
        g->parent[GATHERED + k] = place >= 0 ? GATHERED + place : (int32_t)k;
    }
    dirty[node] = (uint8_t)(WAITING + k);
    if (g->count == GATHERED)
        evaluate_gathered(t, dirty, g);
}

/* Hands flags down to the count nodes from first on. Lists the dirty ones and returns how many. */
static size_t propagate(size_t *listed, uint8_t *dirty, const int32_t *parent, size_t first,
                        size_t count)
{
    size_t found = 0;
    for (size_t node = first; node < first + count; node++) {
        const size_t above = parent[node] < 0 ? node : (size_t)parent[node];
        const bool is_dirty = (dirty[node] | dirty[above]) != CLEAN;
        dirty[node] = is_dirty;
        listed[found] = node;
        found += is_dirty;
    }
    return found;
}

static void update(const tree *t, uint8_t *dirty, size_t count)
{
    gathering g;
    g.count = 0;
    for (size_t first = 0; first < count; first += WINDOW) {
        size_t listed[WINDOW];
        const size_t found = propagate(listed, dirty, t->parent, first,
                                       count - first < WINDOW ? count - first : WINDOW);
        if (found >= GATHERED && listed[found - 1] - listed[0] == found - 1) {
            evaluate_gathered(t, dirty, &g);
            evaluate(t, listed[0], found);
        } else {
            for (size_t k = 0; k < found; k++)
                gather(t, dirty, &g, listed[k]);
        }
    }
    evaluate_gathered(t, dirty, &g);
}

swv_status SWV_P(swv_hierarchy_update)(mat4_r *world, uint8_t *dirty, const trs_r *local,
                                       const int32_t *parent, size_t count)
{
    const swv_status status = swvi_check_parents(parent, 0, count);
    if (status == SWV_OK)
        update(&(tree){world, NULL, local, parent, NULL}, dirty, count);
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
        update(&(tree){world, state, local, parent, inherit}, dirty, count);
    return status;
}
