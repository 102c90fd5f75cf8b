#include "mesh/key_sort.h"

#include <string.h>

enum { INSERTION_LIMIT = 48, DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

static void insertion_sort(keyed_item *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const keyed_item moved = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].key > moved.key; place--)
            items[place] = items[place - 1];
        items[place] = moved;
    }
}

static void sort_by_digit(keyed_item *to, const keyed_item *from, size_t count, int shift)
{
    size_t places[DIGIT_VALUES + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[(from[i].key >> shift) % DIGIT_VALUES + 1]++;
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[places[(from[i].key >> shift) % DIGIT_VALUES]++] = from[i];
}

void swvi_sort_by_key(keyed_item *items, size_t count)
{
    if (count <= INSERTION_LIMIT) {
        insertion_sort(items, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    keyed_item *sorted = items;
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGIT_VALUES == 0)
            continue;
        keyed_item *other = sorted == items ? items + count : items;
        sort_by_digit(other, sorted, count, shift);
        sorted = other;
    }
    if (sorted != items)
        memcpy(items, sorted, count * sizeof *items);
}
