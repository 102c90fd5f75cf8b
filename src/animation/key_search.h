/* Finding a time among keys. */
#ifndef SWIVEL_ANIMATION_KEY_SEARCH_H
#define SWIVEL_ANIMATION_KEY_SEARCH_H

#include "simd/real.h"

/* The last key at or before the time, or else the first. */
static inline size_t key_before(const real *times, size_t count, real time)
{
    size_t low = 0;
    for (size_t size = count; size > 1; size -= size / 2)
        low += times[low + size / 2] <= time ? size / 2 : 0;
    return low;
}

#endif
