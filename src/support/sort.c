/* Quicksort, which hands short runs to insertion, and runs that keep splitting badly to a heap. */
#include "support/sort.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_SHORT_RUN = 8 };

typedef struct run {
    char *items;
    size_t count, item_size;
    swvi_order_fn *order;
} run;

static bool precedes(run r, size_t a, size_t b)
{
    return r.order(r.items + a * r.item_size, r.items + b * r.item_size) < 0;
}

static inline void swap_bytes(char *a, char *b, size_t size)
{
    uint64_t held[2];
    memcpy(&held[0], a, size);
    memcpy(&held[1], b, size);
    memcpy(a, &held[1], size);
    memcpy(b, &held[0], size);
}

static void swap(run r, size_t a, size_t b)
{
    char *left = r.items + a * r.item_size, *right = r.items + b * r.item_size;
    size_t at = 0;
    for (; r.item_size - at >= sizeof(uint64_t); at += sizeof(uint64_t))
        swap_bytes(left + at, right + at, sizeof(uint64_t));
    for (; at < r.item_size; at++)
        swap_bytes(left + at, right + at, 1);
}

static void insertion_sort(run r)
{
    for (size_t i = 1; i < r.count; i++)
        for (size_t at = i; at > 0 && precedes(r, at, at - 1); at--)
            swap(r, at, at - 1);
}

static void sift_down(run r, size_t at)
{
    for (size_t child = 2 * at + 1; child < r.count; at = child, child = 2 * at + 1) {
        child += child + 1 < r.count && precedes(r, child, child + 1);
        if (!precedes(r, at, child))
            return;
        swap(r, at, child);
    }
}

static void heap_sort(run r)
{
    for (size_t at = r.count / 2; at-- > 0;)
        sift_down(r, at);
    while (r.count > 1) {
        swap(r, 0, --r.count);
        sift_down(r, 0);
    }
}

/* The samples are at uneven places, as the input is often a few sorted lists of one length. */
static size_t choose_pivot(run r)
{
    const size_t a = r.count / 7, b = r.count / 2, c = r.count - 1 - r.count / 5;
    if (precedes(r, a, b))
        return precedes(r, b, c) ? b : precedes(r, a, c) ? c : a;
    return precedes(r, a, c) ? a : precedes(r, b, c) ? c : b;
}

/* Returns the pivot's final place. Both scans stop at its equals, which so split evenly. */
static size_t partition(run r)
{
    swap(r, 0, choose_pivot(r));
    size_t low = 1, high = r.count - 1;
    for (;;) {
        while (low <= high && precedes(r, low, 0))
            low++;
        while (low <= high && precedes(r, 0, high))
            high--;
        if (low >= high)
            break;
        swap(r, low++, high--);
    }
    swap(r, 0, high);
    return high;
}

static void sort_run(run r, unsigned splits_left)
{
    while (r.count > LONGEST_SHORT_RUN && splits_left > 0) {
        const size_t pivot = partition(r);
        sort_run((run){r.items, pivot, r.item_size, r.order}, --splits_left);
        r.items += (pivot + 1) * r.item_size;
        r.count -= pivot + 1;
    }
    if (r.count > LONGEST_SHORT_RUN)
        heap_sort(r);
    else
        insertion_sort(r);
}

static bool is_sorted(run r)
{
    for (size_t i = 1; i < r.count; i++)
        if (precedes(r, i, i - 1))
            return false;
    return true;
}

void swvi_sort(void *items, size_t count, size_t item_size, swvi_order_fn *order)
{
    const run whole = {items, count, item_size, order};
    unsigned most_splits = 0;
    for (size_t rest = count; rest > 1; rest /= 2)
        most_splits += 2;
    if (!is_sorted(whole))
        sort_run(whole, most_splits);
}
