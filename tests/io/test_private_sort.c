/* The library's own sort, against the C library's. */
#include <stdlib.h>
#include <string.h>

#include "support/sort.h"
#include "support/test.h"

enum { MOST_ITEMS = 5000, WIDEST = 19, PATTERN_COUNT = 5 };

static size_t width;

static int by_bytes(const void *left, const void *right)
{
    return memcmp(left, right, width);
}

/* Rising, falling, three values, repeated rising lists, and scattered. */
static size_t key_at(int pattern, size_t i, size_t count)
{
    const size_t keys[PATTERN_COUNT] = {i, count - i, i % 3, i % 50, i * 40503 % 65521};
    return keys[pattern];
}

TEST_LOOP(sorting_agrees_with_qsort, 0, PATTERN_COUNT)
{
    static unsigned char ours[MOST_ITEMS * WIDEST], theirs[MOST_ITEMS * WIDEST];
    for (width = 1; width <= WIDEST; width += 3) {
        for (size_t count = 0; count <= MOST_ITEMS; count += 1 + count / 4) {
            for (size_t at = 0; at < count * width; at++)
                ours[at] = (unsigned char)(key_at(_i, at / width, count) >> (at % width ? 0 : 8));
            memcpy(theirs, ours, count * width);
            swvi_sort(ours, count, width, by_bytes);
            qsort(theirs, count, width, by_bytes);
            REQUIRE(memcmp(ours, theirs, count * width) == 0, "%zu items of %zu", count, width);
        }
    }
}

/* An order that fixes each value as late as it can, and so that every pivot is among the least. */
enum { UNDECIDED = MOST_ITEMS };
static size_t values[MOST_ITEMS], decided_count, likely_pivot, comparisons;

static int against_the_pivot(const void *left, const void *right)
{
    const size_t a = *(const size_t *)left, b = *(const size_t *)right;
    comparisons++;
    if (values[a] == UNDECIDED && values[b] == UNDECIDED)
        values[a == likely_pivot ? a : b] = decided_count++;
    if (values[a] == UNDECIDED || values[b] == UNDECIDED)
        likely_pivot = values[a] == UNDECIDED ? a : b;
    return (values[a] > values[b]) - (values[a] < values[b]);
}

TEST(sorting_stays_n_log_n_on_its_worst_input)
{
    enum { LOG_COUNT = 13 };
    static size_t items[MOST_ITEMS];
    for (size_t i = 0; i < MOST_ITEMS; i++) {
        items[i] = i;
        values[i] = UNDECIDED;
    }
    values[1] = decided_count++; /* so that the input is not sorted already */
    swvi_sort(items, MOST_ITEMS, sizeof *items, against_the_pivot);
    for (size_t i = 1; i < MOST_ITEMS; i++)
        REQUIRE(values[items[i - 1]] <= values[items[i]], "item %zu", i);
    ck_assert_uint_lt(comparisons, 5 * MOST_ITEMS * LOG_COUNT);
}
