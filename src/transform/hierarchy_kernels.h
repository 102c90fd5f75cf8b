/* The hierarchy kernels. They trust their parents and modes, which their callers check. Each
 * evaluates the `count` nodes from `first` on; or, given `nodes`, those that it lists there. */
#ifndef SWIVEL_TRANSFORM_HIERARCHY_KERNELS_H
#define SWIVEL_TRANSFORM_HIERARCHY_KERNELS_H

#include <swivel/hierarchy.h>

#include "simd/real.h"

typedef SWV_P(swv_inherit_state) inherit_state_r;

/* The arrays of a hierarchy. Without inherit modes, state and inherit are NULL. */
typedef struct {
    mat4_r *world;
    inherit_state_r *state;
    const trs_r *local;
    const int32_t *parent;
    const swv_inherit_mode *inherit;
} tree;

/* The identity for -1, the parent of a root. */
static inline const mat4_r *world_of(const mat4_r *world, int32_t node)
{
    static const mat4_r identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    return node < 0 ? &identity : &world[node];
}

void SWV_P(swvi_world_from_trs)(const tree *t, const uint32_t *nodes, size_t first, size_t count);
void SWV_P(swvi_world_with_inherit)(const tree *t, const uint32_t *nodes, size_t first,
                                    size_t count);
void SWV_P(swvi_world_from_mat4)(mat4_r *world, const mat4_r *local, const int32_t *parent,
                                 size_t count);

/* Does the last node first, so that local may be world. local starts at node `first`; if it is NULL
 * the nodes are only checked. A failure is written to `status`. */
void SWV_P(swvi_locals_from_world)(mat4_r *local, const mat4_r *world, const int32_t *parent,
                                   size_t first, size_t count, swv_status *status);

#endif
