#include "simd/index_scan.h"

#include "support/test.h"

enum { LONGEST = 150 };

typedef union {
    uint8_t narrow[LONGEST];
    uint16_t middle[LONGEST];
    uint32_t wide[LONGEST];
} indices;

static void set_index(indices *all, size_t size, size_t i, uint32_t value)
{
    if (size == 1)
        all->narrow[i] = (uint8_t)value;
    else if (size == 2)
        all->middle[i] = (uint16_t)value;
    else
        all->wide[i] = value;
}

/* Each place in turn gets an index that is too high, and so does the one after the end. */
static void assert_found_everywhere(size_t size, uint32_t last, uint32_t high)
{
    indices all;
    for (size_t i = 0; i < LONGEST; i++)
        set_index(&all, size, i, i % 3 == 0 ? 0 : i % 3 == 1 ? last : last / 2);
    size_t wrong = 0;
    for (size_t count = 0; count < LONGEST; count += 1 + count / 16) {
        for (size_t place = 0; place <= count; place++) {
            indices changed = all;
            set_index(&changed, size, place, high);
            wrong += swvi_any_index_above_f(&changed, size, count, last) != (place < count);
        }
    }
    ck_assert_uint_eq(wrong, 0);
}

TEST_LOOP(an_index_above_the_last_is_found_in_any_place, 0, 3)
{
    const size_t size = (size_t)1 << _i;
    const uint32_t greatest = UINT32_MAX >> (32 - 8 * size), half = greatest / 2;
    const uint32_t lasts[] = {0, 5, half - 1, half, half + 1, half + 9, greatest - 1};
    for (size_t i = 0; i < COUNT_OF(lasts); i++) {
        assert_found_everywhere(size, lasts[i], lasts[i] + 1);
        assert_found_everywhere(size, lasts[i], greatest);
    }
}

TEST(a_misplaced_parent_is_found_in_any_place)
{
    enum { FIRST = 3, END = 70 };
    int32_t parent[END];
    for (int32_t node = 0; node < END; node++)
        parent[node] = node % 2 ? node - 1 : -1;
    for (int32_t node = 0; node < END; node++) {
        const int32_t right = parent[node], wrong[] = {node, node + 1, -2, INT32_MIN, INT32_MAX};
        for (size_t i = 0; i < COUNT_OF(wrong); i++) {
            parent[node] = wrong[i];
            for (int32_t end = FIRST; end <= END; end++)
                ck_assert(swvi_parents_come_first_f(parent, FIRST, (size_t)(end - FIRST)) ==
                          (node < FIRST || node >= end));
        }
        parent[node] = right;
    }
}
