#include "support/guarded.h"
#include "support/precision.h"

#include <string.h>

typedef SWV_P(swv_inherit_state) state_r;

/* Every array ends at a guard page, and the outputs start blank. */
enum { WORLD, STATE, LOCAL, PARENT, INHERIT, ARRAY_COUNT };

typedef struct tree {
    size_t count;
    mat4_r *world;
    state_r *state;
    trs_r *local;
    int32_t *parent;
    swv_inherit_mode *inherit;
    guarded memory[ARRAY_COUNT];
} tree;

static void *allocate(tree *t, int array, size_t item_size)
{
    t->memory[array] = guarded_create(t->count * item_size, 1);
    return guarded_tail(&t->memory[array], t->count * item_size);
}

static tree tree_create(size_t count)
{
    tree t = {.count = count};
    t.world = allocate(&t, WORLD, sizeof *t.world);
    t.state = allocate(&t, STATE, sizeof *t.state);
    t.local = allocate(&t, LOCAL, sizeof *t.local);
    t.parent = allocate(&t, PARENT, sizeof *t.parent);
    t.inherit = allocate(&t, INHERIT, sizeof *t.inherit);
    return t;
}

static void tree_destroy(const tree *t)
{
    for (int array = 0; array < ARRAY_COUNT; array++)
        guarded_destroy(&t->memory[array]);
}

/* A forest of short chains and wide fans, with every mode and with zero and negative scales. */
static tree random_tree(rng *random, size_t count)
{
    const tree t = tree_create(count);
    for (size_t i = 0; i < count; i++) {
        t.local[i] = random_trs(random);
        t.local[i].rotation = scaled_quat(widen_quat(t.local[i].rotation), i % 4 ? 1 : 3);
        t.parent[i] = (int32_t)(rng_below(random, 3) ? rng_below(random, i + 1) : i) - 1;
        t.inherit[i] = (swv_inherit_mode)rng_below(random, 3);
    }
    return t;
}

enum { PLAIN, WITH_MODES, RANGED_CALLS, FROM_MAT4 = RANGED_CALLS, ALL_CALLS };

static swv_status evaluate_from_mat4(const tree *t)
{
    const guarded memory = guarded_create(t->count * sizeof(mat4_r), 1);
    mat4_r *local = guarded_tail(&memory, t->count * sizeof(mat4_r));
    for (size_t i = 0; i < t->count; i++)
        local[i] = SWV_P(swv_trs_to_mat4)(&t->local[i]);
    const swv_status status =
        SWV_P(swv_hierarchy_world_from_mat4)(t->world, local, t->parent, t->count);
    guarded_destroy(&memory);
    return status;
}

static swv_status evaluate(const tree *t, int call)
{
    if (call == FROM_MAT4)
        return evaluate_from_mat4(t);
    if (call == PLAIN)
        return SWV_P(swv_hierarchy_world)(t->world, t->local, t->parent, t->count);
    return SWV_P(swv_hierarchy_world_inherit)(t->world, t->state, t->local, t->parent, t->inherit,
                                              t->count);
}

static swv_status evaluate_range(const tree *t, int call, size_t first, size_t count)
{
    if (call == PLAIN)
        return SWV_P(swv_hierarchy_world_range)(t->world, t->local, t->parent, first, count);
    return SWV_P(swv_hierarchy_world_inherit_range)(t->world, t->state, t->local, t->parent,
                                                    t->inherit, first, count);
}

/* The reference keeps no state. It walks up from a node, and gathers the scales of the ancestors
 * into the node's own axes until a plain link ends the run, where the matrix product takes over. */
static ref_mat4 expected_world(const tree *t, int32_t node, bool modes, const ref_mat4 *earlier)
{
    const trs_r *own = &t->local[node];
    ref_mat4 rotation = ref_mat4_from_quat(widen_quat(own->rotation));
    ref_mat4 scale = ref_mat4_scaling(widen_vec3(own->scale));
    int32_t top = node;
    for (; modes && t->parent[top] >= 0 && t->inherit[top] != SWV_INHERIT_PLAIN;
         top = t->parent[top]) {
        const trs_r *above = &t->local[t->parent[top]];
        rotation = ref_mat4_mul(ref_mat4_from_quat(widen_quat(above->rotation)), rotation);
        if (t->inherit[top] == SWV_INHERIT_CHILD_AXES)
            scale = ref_mat4_mul(ref_mat4_scaling(widen_vec3(above->scale)), scale);
    }
    const ref_mat4 base = t->parent[top] < 0 ? ref_mat4_identity() : earlier[t->parent[top]];
    ref_mat4 world = ref_mat4_product((ref_mat4[]){base, rotation, scale}, 3);
    const ref_mat4 parent = t->parent[node] < 0 ? ref_mat4_identity() : earlier[t->parent[node]];
    const ref_vec3 origin = ref_mat4_point(parent, widen_vec3(own->translation));
    world.m[12] = origin.x;
    world.m[13] = origin.y;
    world.m[14] = origin.z;
    return world;
}

enum { LARGE_TREE = 1001 };

/* Each level adds a few roundings, which the scales below it can magnify. */
static void assert_worlds(const tree *t, bool modes)
{
    static ref_mat4 expected[LARGE_TREE];
    static int depth[LARGE_TREE];
    for (int32_t i = 0; i < (int32_t)t->count; i++) {
        expected[i] = expected_world(t, i, modes, expected);
        depth[i] = t->parent[i] < 0 ? 1 : depth[t->parent[i]] + 1;
        ASSERT_WITHIN(mat4_error(t->world[i], expected[i]) / depth[i], EPSILONS(8));
    }
}

TEST_LOOP(worlds_match_the_reference_at_every_count, PLAIN, ALL_CALLS)
{
    rng random = {1};
    for (size_t count = 0; count <= BATCH_MAX_COUNT + 1; count++) {
        const tree t = random_tree(&random, count <= BATCH_MAX_COUNT ? count : LARGE_TREE);
        ck_assert_int_eq(evaluate(&t, _i), SWV_OK);
        assert_worlds(&t, _i == WITH_MODES);
        tree_destroy(&t);
    }
}

TEST(world_from_mat4_works_in_place)
{
    const tree t = random_tree(&(rng){2}, LARGE_TREE);
    SWV_P(swv_trs_to_mat4_n)(PACKED(t.world), PACKED(t.local), t.count);
    ck_assert_int_eq(SWV_P(swv_hierarchy_world_from_mat4)(t.world, t.world, t.parent, t.count),
                     SWV_OK);
    assert_worlds(&t, false);
    tree_destroy(&t);
}

TEST_LOOP(empty_hierarchy_needs_no_arrays, PLAIN, RANGED_CALLS)
{
    const tree none = {0};
    ck_assert_int_eq(evaluate(&none, _i), SWV_OK);
    ck_assert_int_eq(evaluate_range(&none, _i, 0, 0), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_hierarchy_world_from_mat4)(NULL, NULL, NULL, 0), SWV_OK);
}

TEST_LOOP(ranges_give_the_same_bits_as_one_call_and_write_nothing_else, PLAIN, RANGED_CALLS)
{
    const tree whole = random_tree(&(rng){3}, LARGE_TREE);
    const tree pieces = random_tree(&(rng){3}, LARGE_TREE);
    const tree blank = tree_create(LARGE_TREE);
    ck_assert_int_eq(evaluate(&whole, _i), SWV_OK);
    for (size_t first = 0, step = 0; first < LARGE_TREE; first += step++) {
        const size_t end = first + step < LARGE_TREE ? first + step : LARGE_TREE;
        ck_assert_int_eq(evaluate_range(&pieces, _i, first, end - first), SWV_OK);
        ck_assert(memcmp(pieces.world, whole.world, end * sizeof(mat4_r)) == 0);
        ck_assert(memcmp(pieces.state, whole.state, end * sizeof(state_r)) == 0);
        ck_assert(memcmp(pieces.world + end, blank.world, (LARGE_TREE - end) * sizeof(mat4_r)) ==
                  0);
        ck_assert(memcmp(pieces.state + end, blank.state, (LARGE_TREE - end) * sizeof(state_r)) ==
                  0);
    }
    tree_destroy(&whole);
    tree_destroy(&pieces);
    tree_destroy(&blank);
}

/* A screw of quarter turns, on which every step is exact. */
TEST_LOOP(chain_of_a_million_nodes, PLAIN, ALL_CALLS)
{
    enum { MILLION = 1000000 };
    const tree t = tree_create(MILLION);
    for (int32_t i = 0; i < MILLION; i++) {
        t.local[i] = (trs_r){{1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1}};
        t.parent[i] = i - 1;
        t.inherit[i] = i % 3;
    }
    ck_assert_int_eq(evaluate(&t, _i), SWV_OK);
    ASSERT_WITHIN(mat4_error(t.world[MILLION - 1], ref_mat4_translation((ref_vec3){0, 0, MILLION})),
                  0);
    tree_destroy(&t);
}

static void assert_refused(const tree *t, int call, swv_status expected)
{
    ck_assert_int_eq(evaluate(t, call), expected);
    if (call < RANGED_CALLS)
        ck_assert_int_eq(evaluate_range(t, call, 1, t->count - 1), expected);
    ck_assert(guarded_is_blank(&t->memory[WORLD]) && guarded_is_blank(&t->memory[STATE]));
}

TEST_LOOP(bad_parent_is_refused_before_anything_is_written, PLAIN, ALL_CALLS)
{
    enum { COUNT = 37 };
    const tree t = random_tree(&(rng){4}, COUNT);
    for (int32_t node = 1; node < COUNT; node++) {
        const int32_t good = t.parent[node];
        const int32_t bad[] = {node, COUNT - 1, COUNT, -2, INT32_MIN, INT32_MAX};
        for (size_t k = 0; k < COUNT_OF(bad); k++) {
            t.parent[node] = bad[k];
            assert_refused(&t, _i,
                           bad[k] >= 0 && bad[k] < COUNT ? SWV_ERR_UNSORTED : SWV_ERR_INDEX);
        }
        t.parent[node] = good;
    }
    tree_destroy(&t);
}

TEST(bad_inherit_mode_is_refused_before_anything_is_written)
{
    static const swv_inherit_mode bad[] = {-1, 3, INT32_MIN, INT32_MAX};
    const tree t = random_tree(&(rng){5}, 37);
    for (size_t node = 1; node < t.count; node++) {
        t.inherit[node] = bad[node % COUNT_OF(bad)];
        assert_refused(&t, WITH_MODES, SWV_ERR_ARGUMENT);
        t.inherit[node] = SWV_INHERIT_PLAIN;
    }
    tree_destroy(&t);
}

TEST_LOOP(case_c11_each_mode_under_a_stretched_parent, 0, 3)
{
    const long double root3 = sqrtl(3);
    const ref_mat4 expected[] = {
        [SWV_INHERIT_CHILD_AXES] = {{-1, root3, 0, 0, -root3 / 2, -0.5L, 0, 0, 0, 0, 1, 0, 0, 2, 0,
                                     1}},
        [SWV_INHERIT_PLAIN] = {{-0.5L, root3, 0, 0, -root3 / 2, -1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1}},
        [SWV_INHERIT_COMPENSATE] = {{-0.5L, root3 / 2, 0, 0, -root3 / 2, -0.5L, 0, 0, 0, 0, 1, 0, 0,
                                     2, 0, 1}},
    };
    const ref_vec3 z = {0, 0, 1};
    const tree t = tree_create(2);
    t.local[0] =
        (trs_r){{0, 0, 0}, narrow_quat(ref_quat_from_axis_angle(z, ref_radians(90))), {2, 1, 1}};
    t.local[1] =
        (trs_r){{1, 0, 0}, narrow_quat(ref_quat_from_axis_angle(z, ref_radians(30))), {1, 1, 1}};
    t.parent[0] = -1;
    t.parent[1] = 0;
    t.inherit[0] = t.inherit[1] = _i;
    ck_assert_int_eq(evaluate(&t, WITH_MODES), SWV_OK);
    ASSERT_WITHIN(mat4_error(t.world[1], expected[_i]), EPSILONS(2));
    tree_destroy(&t);
}
