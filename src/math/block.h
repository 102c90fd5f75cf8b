/* For batches that work in stages, a few items at a time. */
#ifndef SWIVEL_MATH_BLOCK_H
#define SWIVEL_MATH_BLOCK_H

#include <stddef.h>

/* The items in the block that starts at `first`: `capacity`, or fewer in the last one. */
static inline size_t block_size(size_t first, size_t count, size_t capacity)
{
    return count - first < capacity ? count - first : capacity;
}

#endif
