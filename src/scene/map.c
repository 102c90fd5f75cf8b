#include "scene/map.h"

#include <string.h>

typedef struct swvi_map_slot {
    swvi_text key;
    size_t value;
} map_slot;

/* The finaliser of SplitMix64 (Steele, Lea and Flood, 2014). */
static uint64_t mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

static uint64_t hash(swvi_text key, uint64_t seed)
{
    uint64_t state = mix(seed + key.size);
    for (size_t at = 0; at < key.size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, key.data + at, key.size - at < sizeof word ? key.size - at : sizeof word);
        state = mix(state ^ word);
    }
    return state;
}

/* The key's slot, or the empty one where it belongs. */
static map_slot *probe(const swvi_map *map, swvi_text key)
{
    size_t at = (size_t)hash(key, map->seed) & map->mask;
    while (map->slots[at].value != SWVI_MAP_ABSENT && !swvi_text_equal(map->slots[at].key, key))
        at = (at + 1) & map->mask;
    return &map->slots[at];
}

bool swvi_map_init(swvi_map *map, swvi_arena *arena, size_t max_count)
{
    size_t capacity = 4;
    while (capacity - capacity / 4 <= max_count && capacity <= SIZE_MAX / 2)
        capacity *= 2;
    map_slot *slots = SWVI_ARENA_NEW(arena, map_slot, capacity);
    if (!slots)
        return false;
    for (size_t i = 0; i < capacity; i++)
        slots[i] = (map_slot){.value = SWVI_MAP_ABSENT};
    /* A file cannot know this address, so it cannot choose keys that collide. Nothing walks the
     * slots, so no result depends on it. */
    *map = (swvi_map){slots, capacity - 1, (uintptr_t)slots};
    return true;
}

bool swvi_map_insert(swvi_map *map, swvi_text key, size_t value)
{
    map_slot *slot = probe(map, key);
    if (slot->value != SWVI_MAP_ABSENT)
        return false;
    *slot = (map_slot){key, value};
    return true;
}

size_t swvi_map_find(const swvi_map *map, swvi_text key)
{
    return probe(map, key)->value;
}
