/* A stable sort in linear time. qsort may allocate, and may take quadratic time. */
#ifndef SWIVEL_MESH_KEY_SORT_H
#define SWIVEL_MESH_KEY_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint32_t item, owner;
} keyed_item;

/* items has room for 2 * count: the second half is working space. */
void swvi_sort_by_key(keyed_item *items, size_t count);

/* The same for both directions of an edge. */
static inline uint64_t edge_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

#endif
