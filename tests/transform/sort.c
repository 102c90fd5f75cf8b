#include "support/guarded.h"
#include "support/random.h"
#include "support/test.h"

#include <swivel/hierarchy.h>

enum { ORDER, SORTED_PARENT, SCRATCH, PARENT, ARRAY_COUNT };

/* Every array ends at a guard page, and the outputs start blank. */
typedef struct forest {
    int32_t count;
    int32_t *arrays[ARRAY_COUNT];
    guarded memory[ARRAY_COUNT];
} forest;

static forest forest_create(int32_t count)
{
    forest f = {.count = count};
    const size_t size = (size_t)count * sizeof(int32_t);
    for (int k = 0; k < ARRAY_COUNT; k++) {
        f.memory[k] = guarded_create(size, 1);
        f.arrays[k] = guarded_tail(&f.memory[k], size);
    }
    return f;
}

static void forest_destroy(const forest *f)
{
    for (int k = 0; k < ARRAY_COUNT; k++)
        guarded_destroy(&f->memory[k]);
}

static swv_status sort(const forest *f, size_t *bad_node)
{
    return swv_hierarchy_sort(f->arrays[ORDER], f->arrays[SORTED_PARENT], f->arrays[SCRATCH],
                              f->arrays[PARENT], (size_t)f->count, bad_node);
}

static void assert_sorts(const forest *f)
{
    ck_assert_int_eq(sort(f, NULL), SWV_OK);
    const int32_t *order = f->arrays[ORDER];
    for (int32_t place = 0; place < f->count; place++) {
        const int32_t node = order[place];
        const int32_t above = f->arrays[SORTED_PARENT][place];
        REQUIRE(node >= 0 && node < f->count && f->arrays[SCRATCH][node] == place,
                "place %d is not part of a permutation", place);
        REQUIRE(above >= -1 && above < place, "place %d comes before its parent", place);
        REQUIRE((above < 0 ? -1 : order[above]) == f->arrays[PARENT][node],
                "node %d has changed parent", node);
    }
}

enum { MAX_RANDOM = 200 };

TEST(shuffled_forests_are_sorted)
{
    rng random = {1};
    for (int32_t count = 0; count <= MAX_RANDOM; count++) {
        int32_t label[MAX_RANDOM] = {0};
        for (int32_t i = 0; i < count; i++) {
            const size_t other = rng_below(&random, (size_t)i + 1);
            label[i] = label[other];
            label[other] = i;
        }
        const forest f = forest_create(count);
        for (size_t i = 0; i < (size_t)count; i++) {
            const size_t above = rng_below(&random, i + 1);
            f.arrays[PARENT][label[i]] = above == i ? -1 : label[above];
        }
        assert_sorts(&f);
        forest_destroy(&f);
    }
}

TEST(sorted_input_stays_as_it_is)
{
    rng random = {2};
    const forest f = forest_create(MAX_RANDOM);
    for (size_t i = 0; i < MAX_RANDOM; i++)
        f.arrays[PARENT][i] = (int32_t)rng_below(&random, i + 1) - 1;
    assert_sorts(&f);
    for (int32_t i = 0; i < f.count; i++)
        ck_assert_int_eq(f.arrays[ORDER][i], i);
    forest_destroy(&f);
}

static forest reversed_chain(int32_t count)
{
    const forest f = forest_create(count);
    for (int32_t i = 0; i < count; i++)
        f.arrays[PARENT][i] = i + 1 < count ? i + 1 : -1;
    return f;
}

TEST(reversed_chain_of_a_million_is_sorted)
{
    const forest f = reversed_chain(1000000);
    assert_sorts(&f);
    forest_destroy(&f);
}

/* Returns the node that is blamed. */
static size_t assert_refused(const forest *f, swv_status expected)
{
    size_t bad_node = SIZE_MAX;
    ck_assert_int_eq(sort(f, NULL), expected);
    ck_assert_int_eq(sort(f, &bad_node), expected);
    ck_assert(guarded_is_blank(&f->memory[ORDER]) && guarded_is_blank(&f->memory[SORTED_PARENT]));
    return bad_node;
}

static const int32_t cycle_lengths[] = {1, 2, 3, 1000000};

TEST_LOOP(cycle_is_refused_and_a_node_on_it_named, 0, COUNT_OF(cycle_lengths))
{
    enum { LEAD_IN = 5 };
    const forest f = reversed_chain(LEAD_IN + cycle_lengths[_i]);
    f.arrays[PARENT][0] = -1;
    f.arrays[PARENT][f.count - 1] = LEAD_IN;
    const size_t bad_node = assert_refused(&f, SWV_ERR_CYCLE);
    ck_assert_msg(bad_node >= LEAD_IN && bad_node < (size_t)f.count, "%zu is not on it", bad_node);
    forest_destroy(&f);
}

static const int32_t bad_parents[] = {-2, 10, INT32_MIN, INT32_MAX};

TEST_LOOP(parent_out_of_range_is_refused_and_its_child_named, 0, COUNT_OF(bad_parents))
{
    const forest f = reversed_chain(10);
    f.arrays[PARENT][7] = bad_parents[_i];
    ck_assert_uint_eq(assert_refused(&f, SWV_ERR_INDEX), 7);
    forest_destroy(&f);
}

TEST(empty_and_oversized_counts_touch_no_array)
{
    ck_assert_int_eq(swv_hierarchy_sort(NULL, NULL, NULL, NULL, 0, NULL), SWV_OK);
    ck_assert_int_eq(swv_hierarchy_sort(NULL, NULL, NULL, NULL, (size_t)INT32_MAX + 1, NULL),
                     SWV_ERR_LIMIT);
}
