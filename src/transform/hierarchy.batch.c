/* Each step builds the local matrices of LANE_COUNT nodes at once. A node may be the parent of the
 * next, so the products then go one node at a time, with a column to a register. */
#include <swivel/vec3.h>

#include "math/block.h"
#include "math/matrix/mat4_columns.h"
#include "math/trs/trs_lanes.h"
#include "transform/hierarchy_kernels.h"

/* In a large random tree, waiting for the parent's matrix takes longer than the arithmetic. Smaller
 * trees are in the cache anyway. */
enum { PREFETCH_AHEAD = 32, PREFETCH_FROM = 4096 };

static const inherit_state_r ROOT_STATE = {{{1, 0, 0, 0, 1, 0, 0, 0, 1}}, {1, 1, 1}, {1, 1, 1}};

LANE_INLINE void prefetch_parents(const mat4_r *world, const int32_t *parent, size_t node,
                                  size_t end)
{
    if (node < PREFETCH_FROM || node + PREFETCH_AHEAD + LANE_COUNT > end)
        return;
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++) {
        const mat4_r *ahead = world_of(world, parent[node + PREFETCH_AHEAD + k]);
        __builtin_prefetch(&ahead->m[0]);
        __builtin_prefetch(&ahead->m[15]);
    }
}

/* m times the direction in lane k of v. */
LANE_INLINE column times_direction(mat4_columns m, const lane_vec3 *v, size_t k)
{
    const real *xyz = (const real *)v + k;
    return columns_direction(m, xyz[0], xyz[LANE_COUNT], xyz[2 * LANE_COUNT]);
}

/* Nothing is prefetched while a stage is prepared, so those of a run are short. */
LANE_INLINE int stage_steps(const uint32_t *nodes)
{
    return !nodes && LANE_BITS == 512 ? 2 : STAGED_STEPS;
}

LANE_INLINE size_t node_in_lane(const uint32_t *nodes, lane_step at, size_t k)
{
    return nodes ? nodes[at.first + k] : at.first + k;
}

/* The step is whole, or `nodes` is padded to make it so. */
LANE_INLINE lane_trs load_locals(const trs_r *local, const uint32_t *nodes, lane_step at)
{
    if (!nodes)
        return load_trs(local, sizeof *local, at);
    lane_items items;
    LANE_UNROLL
    for (size_t k = 0; k < LANE_COUNT; k++)
        items.item[k] = (real *)&local[nodes[at.first + k]];
    whole_trs_fields trs;
    lane_gather(trs.fields, 10, &items);
    return trs.value;
}

/* hang(tree, nodes, items) is built twice: for the whole steps of a run of nodes, and for a list,
 * which also takes what is left over. */
#define TREE_KERNEL(name, hang)                                                                    \
    LANE_APART __attribute__((nonnull)) void name##_listed(const tree *t, const uint32_t *nodes,   \
                                                           size_t count)                           \
    {                                                                                              \
        hang(*t, nodes, items_between(0, count));                                                  \
    }                                                                                              \
    KERNEL(name, ARG(const tree *, t), ARG(const uint32_t *, nodes), ARG(size_t, first),           \
           ARG(size_t, count))                                                                     \
    {                                                                                              \
        HAND_ON_IF(is_short_run(count), name, t, nodes, first, count);                             \
        const size_t whole = whole_steps(count).end;                                               \
        if (nodes)                                                                                 \
            name##_listed(t, nodes + first, whole);                                                \
        else                                                                                       \
            hang(*t, NULL, (lane_range){first, first + whole, true});                              \
        if (whole == count)                                                                        \
            return;                                                                                \
        uint32_t rest[LANE_COUNT];                                                                 \
        for (size_t k = 0; k < LANE_COUNT; k++) {                                                  \
            const size_t index = first + (whole + k < count ? whole + k : count - 1);              \
            rest[k] = nodes ? nodes[index] : (uint32_t)index;                                      \
        }                                                                                          \
        name##_listed(t, rest, count - whole);                                                     \
    }

LANE_INLINE void hang_plainly(tree t, const uint32_t *nodes, lane_range items)
{
    FOR_LANES_STAGED_BY(stage_steps(nodes), at, items, lane_affine, own,
                        trs_to_affine(load_locals(t.local, nodes, at)), {
                            if (!nodes)
                                prefetch_parents(t.world, t.parent, at.first, items.end);
                            LANE_UNROLL
                            for (size_t k = 0; k < LANE_COUNT; k++) {
                                if (k >= at.live)
                                    break;
                                const size_t node = node_in_lane(nodes, at, k);
                                times_affine(&t.world[node], world_of(t.world, t.parent[node]), own,
                                             k);
                            }
                        });
}

TREE_KERNEL(swvi_world_from_trs, hang_plainly)

KERNEL(swvi_world_from_mat4, ARG(mat4_r *, world), ARG(const mat4_r *, local),
       ARG(const int32_t *, parent), ARG(size_t, count))
{
    for (size_t node = 0; node < count;) {
        prefetch_parents(world, parent, node, count);
        const size_t end =
            node + block_size(node, count, node < PREFETCH_FROM ? PREFETCH_FROM : LANE_COUNT);
        for (; node < end; node++)
            mat4_mul_mostly_affine(&world[node], world_of(world, parent[node]), &local[node]);
    }
}

/* A vector as the last three rows of a column. Another real must lie before it. */
LANE_INLINE column column_ending_with(const vec3_r *v)
{
    return column_load((const real *)v - 1);
}

/* The stores overlap, and later ones mend what earlier ones spill. */
LANE_INLINE void state_store(inherit_state_r *state, mat4_columns basis, column inherited,
                             column scale)
{
    real *to = (real *)state;
    column_store(to, basis.x);
    column_store(to + 3, basis.y);
    column_store(to + 11, scale);
    column_store(to + 8, inherited);
    column_store_xyz(to + 6, basis.z);
}

/* With B the node's basis and c its inherited scale, its 3x3 part is B * diag(c * own scale):
 *   plain        B = parent's 3x3 part * R    c = 1
 *   child axes   B = parent's basis * R       c = parent's scale
 *   compensate   B = parent's basis * R       c = parent's inherited scale */
LANE_INLINE void inherit_node(mat4_r *world, inherit_state_r *state, const mat4_r *parent_world,
                              const inherit_state_r *parent_state, swv_inherit_mode mode,
                              const trs_r *local, const lane_mat3 *rotations, size_t k)
{
    /* Selecting addresses, not branching, since modes may alternate unpredictably. What follows a
     * column of a basis in the state loads as a fourth row, which is never used. */
    const bool plain = mode == SWV_INHERIT_PLAIN;
    const real *const bases[] = {(const real *)parent_state, parent_world->m};
    const real *from = bases[plain];
    const size_t step = 3 + (size_t)plain;
    const mat4_columns above = {
        .x = column_load(from), .y = column_load(from + step), .z = column_load(from + 2 * step)};
    const vec3_r *const handed_down[] = {
        [SWV_INHERIT_CHILD_AXES] = &parent_state->scale,
        [SWV_INHERIT_PLAIN] = &ROOT_STATE.scale,
        [SWV_INHERIT_COMPENSATE] = &parent_state->inherited_scale,
    };
    const column inherited = column_ending_with(handed_down[mode]);
    const column scale = column_mul(inherited, column_ending_with(&local->scale));
    const mat4_columns basis = {.x = times_direction(above, &rotations->x, k),
                                .y = times_direction(above, &rotations->y, k),
                                .z = times_direction(above, &rotations->z, k)};
    state_store(state, basis, inherited, scale);

    const vec3_r t = local->translation;
    mat4_columns result = columns_scale(
        basis, (vec3_r){column_entry(scale, 1), column_entry(scale, 2), column_entry(scale, 3)});
    result.w = columns_point(columns_load(parent_world), t.x, t.y, t.z);
    columns_store(world,
                  (mat4_columns){column_with_last(result.x, 0), column_with_last(result.y, 0),
                                 column_with_last(result.z, 0), result.w});
}

LANE_INLINE void hang_by_modes(tree t, const uint32_t *nodes, lane_range items)
{
    FOR_LANES_STAGED_BY(stage_steps(nodes), at, items, lane_mat3, rotations,
                        quat_to_mat3(load_locals(t.local, nodes, at).rotation), {
                            if (!nodes)
                                prefetch_parents(t.world, t.parent, at.first, items.end);
                            _Pragma("GCC unroll 1") for (size_t k = 0; k < at.live; k++)
                            {
                                const size_t node = node_in_lane(nodes, at, k);
                                const int32_t above = t.parent[node];
                                inherit_node(&t.world[node], &t.state[node],
                                             world_of(t.world, above),
                                             above < 0 ? &ROOT_STATE : &t.state[above],
                                             t.inherit[node], &t.local[node], rotations, k);
                            }
                        });
}

TREE_KERNEL(swvi_world_with_inherit, hang_by_modes)
