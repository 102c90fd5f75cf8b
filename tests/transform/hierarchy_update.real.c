#include "support/precision.h"
#include "support/same_bytes.h"

#include <string.h>

enum { MAX_NODES = 300, ROUNDS = 200 };

typedef struct {
    mat4_r world[MAX_NODES];
    SWV_P(swv_inherit_state) state[MAX_NODES];
    trs_r local[MAX_NODES];
    int32_t parent[MAX_NODES];
    swv_inherit_mode inherit[MAX_NODES];
    uint8_t dirty[MAX_NODES];
    size_t count;
} tree;

static swv_status evaluate(tree *t, bool with_modes)
{
    return with_modes ? SWV_P(swv_hierarchy_world_inherit)(t->world, t->state, t->local, t->parent,
                                                           t->inherit, t->count)
                      : SWV_P(swv_hierarchy_world)(t->world, t->local, t->parent, t->count);
}

static swv_status update(tree *t, bool with_modes)
{
    return with_modes
               ? SWV_P(swv_hierarchy_update_inherit)(t->world, t->state, t->dirty, t->local,
                                                     t->parent, t->inherit, t->count)
               : SWV_P(swv_hierarchy_update)(t->world, t->dirty, t->local, t->parent, t->count);
}

/* One node in `branching` hangs anywhere, or is a root; the others continue a chain. */
static void change_node(tree *t, size_t node, rng *random, size_t branching)
{
    t->local[node] = random_trs(random);
    t->parent[node] =
        (int32_t)(rng_below(random, branching) ? node : rng_below(random, node + 1)) - 1;
    t->inherit[node] = (swv_inherit_mode)rng_below(random, 3);
    t->dirty[node] = (uint8_t)(1 + rng_below(random, 255));
}

static bool is_under_a_flag(const tree *t, size_t node)
{
    int32_t above = (int32_t)node;
    while (above >= 0 && !t->dirty[above])
        above = t->parent[above];
    return above >= 0;
}

TEST_LOOP(an_update_has_the_bits_of_a_full_evaluation, 0, 2)
{
    static tree t, expected;
    rng random = {6};
    for (size_t round = 0; round < ROUNDS; round++) {
        const size_t branching = 1 + round % 4 * 10, rarity = 1 + round % 5 * 20;
        t.count = rng_below(&random, MAX_NODES + 1);
        for (size_t node = 0; node < t.count; node++)
            change_node(&t, node, &random, branching);
        ck_assert_int_eq(evaluate(&t, _i), SWV_OK);
        memset(t.dirty, 0, sizeof t.dirty);
        for (size_t node = 0; node < t.count; node++) {
            if (rng_below(&random, rarity) == 0)
                change_node(&t, node, &random, branching);
        }
        expected = t;
        ck_assert_int_eq(evaluate(&expected, _i), SWV_OK);
        for (size_t node = 0; node < t.count; node++) {
            expected.dirty[node] = is_under_a_flag(&t, node);
            /* This would show if a clean node were recomputed. */
            if (!expected.dirty[node])
                t.local[node].translation.x = REAL_NAN;
        }
        ck_assert_int_eq(update(&t, _i), SWV_OK);
        ck_assert(same_bytes(t.world, expected.world, sizeof t.world));
        ck_assert(same_bytes(t.state, expected.state, sizeof t.state));
        ck_assert(same_bytes(t.dirty, expected.dirty, sizeof t.dirty));
    }
}

TEST_LOOP(a_refused_update_changes_nothing, 0, 2)
{
    tree t = {.parent = {-1, 0, 3}, .dirty = {7}, .count = 3};
    ck_assert_int_eq(update(&t, _i), SWV_ERR_INDEX);
    t.parent[2] = 2;
    ck_assert_int_eq(update(&t, _i), SWV_ERR_UNSORTED);
    t.parent[2] = 1;
    t.inherit[2] = 3;
    ck_assert_int_eq(update(&t, true), SWV_ERR_ARGUMENT);
    ck_assert(t.dirty[0] == 7 && t.dirty[1] == 0 && t.world[0].m[15] == 0);
}

TEST(an_empty_update_needs_no_arrays)
{
    ck_assert_int_eq(SWV_P(swv_hierarchy_update)(NULL, NULL, NULL, NULL, 0), SWV_OK);
    ck_assert_int_eq(SWV_P(swv_hierarchy_update_inherit)(NULL, NULL, NULL, NULL, NULL, NULL, 0),
                     SWV_OK);
}
