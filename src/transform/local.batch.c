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
        held[k] = world[node];
        const swv_status result =
            SWV_P(swv_mat4_reparent)(&held[k], &world[node], NULL, world_of(world, parent[node]));
        if (result != SWV_OK)
            *status = result;
    }
}

typedef struct {
    lane_mat3 inverse;
    lane_vec3 origin;
    lane_mask irregular;
} parent_spaces;

LANE_INLINE parent_spaces spaces_above(const mat4_r *world, const int32_t *parent, lane_step at)
{
    const lane_affine above = load_parents(world, parent, at);
    lane_mask irregular;
    const lane_mat3 inverse = regular_mat3_inverse(above.linear, &irregular);
    return (parent_spaces){inverse, above.translation, irregular};
}

/* out starts at node `first`, or is NULL. */
LANE_INLINE void local_step(mat4_r *out, size_t first, const mat4_r *world, const int32_t *parent,
                            lane_step at, parent_spaces above, swv_status *status)
{
    const lane_affine own =
        affine_below(above.inverse, above.origin, load_affine(world, sizeof *world, at));
    const lane_vec3 sum =
        vec3_add(vec3_add(own.linear.x, own.linear.y), vec3_add(own.linear.z, own.translation));
    const unsigned marked =
        lane_mask_items(lane_either(above.irregular, lane_not(vec3_sum_is_finite(sum))));
    mat4_r held[LANE_COUNT];
    if (UNLIKELY(marked))
        redo_locals(held, marked, world, parent, at, status);
    if (!out)
        return;
    const lane_step own_step = {at.first - first, at.live};
    store_affine(out, sizeof *out, own_step, own);
    if (UNLIKELY(marked))
        put_back(out, sizeof *out, own_step, marked, held, sizeof *held);
}

/* The whole step that is as far from `end` as `back` is from 0. */
LANE_INLINE lane_step step_before(size_t end, lane_step back)
{
    return (lane_step){end - back.first - LANE_COUNT, LANE_COUNT};
}

KERNEL(swvi_locals_from_world, ARG(mat4_r *, local), ARG(const mat4_r *, world),
       ARG(const int32_t *, parent), ARG(size_t, first), ARG(size_t, count),
       ARG(swv_status *, status))
{
    HAND_ON_IF(is_short_run(count), swvi_locals_from_world, local, world, parent, first, count,
               status);
    const size_t end = first + count;
    FOR_NARROW_LANES_STAGED(
        back, whole_steps(count), parent_spaces, above,
        spaces_above(world, parent, step_before(end, back)),
        local_step(local, first, world, parent, step_before(end, back), *above, status););
    const lane_step rest = {first, count % LANE_COUNT};
    if (rest.live > 0)
        local_step(local, first, world, parent, rest, spaces_above(world, parent, rest), status);
}
