/* A hash map from byte strings to indices, in an arena. */
#ifndef SWIVEL_SUPPORT_MAP_H
#define SWIVEL_SUPPORT_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "support/memory.h"
#include "support/text/span.h"

#define SWVI_MAP_ABSENT SIZE_MAX

typedef struct swvi_map {
    uint64_t *slots; /* 0 if empty; else a hash, with the value plus 1 in the bits of mask */
    swvi_text *keys; /* by value */
    size_t mask;
    uint64_t seed;
} swvi_map;

/* What the map hashes its keys with. */
uint64_t swvi_hash(swvi_text key, uint64_t seed);

/* Makes room for at most max_count keys. False if out of memory. */
bool swvi_map_init(swvi_map *map, swvi_arena *arena, size_t max_count);

/* Forgets every key, and keeps the room. */
void swvi_map_clear(swvi_map *map);

/* False, with nothing changed, if the key is there already. The key's bytes are not copied. Each
 * key needs a value of its own, below max_count. */
bool swvi_map_insert(swvi_map *map, swvi_text key, size_t value);

/* The key's value, or SWVI_MAP_ABSENT. */
size_t swvi_map_find(const swvi_map *map, swvi_text key);

#endif
