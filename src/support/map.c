#include "support/map.h"

#include <string.h>

/* The finaliser of SplitMix64 (Steele, Lea and Flood, 2014). */
static uint64_t mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

uint64_t swvi_hash(swvi_text key, uint64_t seed)
{
    uint64_t state = mix(seed + key.size);
    uint64_t word = 0;
    size_t at = 0;
    for (; key.size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, key.data + at, sizeof word);
        state = mix(state ^ word);
    }
    for (word = 0; at < key.size; at++)
        word = word << 8 | (unsigned char)key.data[at];
    return mix(state ^ word);
}

/* SWVI_MAP_ABSENT for an empty slot. */
static size_t value_in(const swvi_map *map, uint64_t slot)
{
    return ((size_t)slot & map->mask) - 1;
}

/* The key's slot, or the empty one where it belongs. The hash's upper bits rule out nearly every
 * other key without a visit to its bytes. */
static uint64_t *probe(const swvi_map *map, swvi_text key, uint64_t key_hash)
{
    for (size_t at = (size_t)key_hash;; at++) {
        uint64_t *slot = &map->slots[at & map->mask];
        if (*slot == 0 || ((*slot ^ key_hash) <= map->mask &&
                           swvi_text_equal(map->keys[value_in(map, *slot)], key)))
            return slot;
    }
}

bool swvi_map_init(swvi_map *map, swvi_arena *arena, size_t max_count)
{
    size_t capacity = 4;
    while (capacity - capacity / 8 <= max_count && capacity <= SIZE_MAX / 2)
        capacity *= 2;
    uint64_t *slots = SWVI_ARENA_NEW(arena, uint64_t, capacity);
    swvi_text *keys = SWVI_ARENA_NEW(arena, swvi_text, max_count);
    if (!slots || !keys)
        return false;
    memset(slots, 0, capacity * sizeof *slots);
    /* A file cannot know this address, so it cannot choose keys that collide. Nothing walks the
     * slots, so no result depends on it. */
    *map = (swvi_map){slots, keys, capacity - 1, (uintptr_t)slots};
    return true;
}

void swvi_map_clear(swvi_map *map)
{
    memset(map->slots, 0, (map->mask + 1) * sizeof *map->slots);
}

bool swvi_map_insert(swvi_map *map, swvi_text key, size_t value)
{
    const uint64_t key_hash = swvi_hash(key, map->seed);
    uint64_t *slot = probe(map, key, key_hash);
    if (*slot != 0)
        return false;
    *slot = (key_hash & ~(uint64_t)map->mask) | (value + 1);
    map->keys[value] = key;
    return true;
}

size_t swvi_map_find(const swvi_map *map, swvi_text key)
{
    return value_in(map, *probe(map, key, swvi_hash(key, map->seed)));
}
