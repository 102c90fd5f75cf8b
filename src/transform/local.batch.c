#include <swivel/hierarchy.h>
#include <swivel/relative.h>

#include "transform/hierarchy_kernels.h"
#include "transform/local_lanes.h"

LANE_INLINE lane_affine load_parents(const mat4_r *world, const int32_t *parent, lane_step at)
{
    lane_items items;
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++)
        items.item[k] =
            (void *)world_of(world, *(const int32_t *)step_item(parent, sizeof *parent, at, k));
    lane_mat4 parents;
    lane_gather(parents.m, 16, &items);
    return affine_part(parents);
}

LANE_COLD void redo_locals(mat4_r *held, unsigned marked, const mat4_r *world,
                           const int32_t *parent, lane_step at, swv_status *status)
{
    for (size_t k = 0; k < at.live; k++) {
        if (!(marked >> k & 1))
            continue;
        const size_t node = at.first + k;
        const swv_status result =
            SWV_P(swv_mat4_reparent)(&held[k], &world[node], NULL, world_of(world, parent[node]));
        if (result != SWV_OK)
            *status = result;
    }
}

/* out starts at the step's first node, or is NULL. */
LANE_INLINE void local_step(mat4_r *out, const mat4_r *world, const int32_t *parent, lane_step at,
                            swv_status *status)
{
    lane_mask irregular;
    const lane_affine above = load_parents(world, parent, at);
    const lane_mat3 inverse = regular_mat3_inverse(above.linear, &irregular);
    const lane_affine own =
        affine_below(inverse, above.translation, load_affine(world, sizeof *world, at));
    const lane_vec3 sum =
        vec3_add(vec3_add(own.linear.x, own.linear.y), vec3_add(own.linear.z, own.translation));
    const unsigned marked = lane_mask_items(irregular | lane_not(vec3_sum_is_finite(sum)));
    if (UNLIKELY(marked)) {
        mat4_r held[LANE_COUNT];
        store_affine(held, sizeof *held, (lane_step){0, LANE_COUNT}, own);
        redo_locals(held, marked, world, parent, at, status);
        if (out)
            memcpy(out, held, at.live * sizeof *held);
    } else if (out) {
        store_affine(out, sizeof *out, (lane_step){0, at.live}, own);
    }
}

KERNEL(locals_from_world)
(mat4_r *local, const mat4_r *world, const int32_t *parent, size_t first, size_t count,
 swv_status *status)
{
    while (count >= LANE_COUNT) {
        count -= LANE_COUNT;
        local_step(local ? local + count : NULL, world, parent,
                   (lane_step){first + count, LANE_COUNT}, status);
    }
    if (count > 0)
        local_step(local, world, parent, (lane_step){first, count}, status);
}
