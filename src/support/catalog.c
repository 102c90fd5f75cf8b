#include "support/catalog.h"

/* Each key lies just after its value. */
static size_t key_offset(const swvi_catalog *catalog)
{
    return (catalog->value_size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

static bool grow(swvi_catalog *catalog)
{
    const size_t room = 4 * catalog->room + 6;
    swvi_map larger;
    if (!swvi_map_init(&larger, catalog->arena, room))
        return false;
    for (size_t i = 0; i < catalog->count; i++)
        (void)swvi_map_insert(&larger, catalog->map.keys[i], i);
    catalog->map = larger;
    catalog->room = room;
    return true;
}

void *swvi_catalog_enter(bool *is_new, swvi_catalog *catalog, const void *key, size_t key_size)
{
    if (catalog->count == catalog->room && !grow(catalog))
        return NULL;
    const size_t offset = key_offset(catalog);
    const size_t found = swvi_map_find(&catalog->map, (swvi_text){key, key_size});
    *is_new = found == SWVI_MAP_ABSENT;
    if (!*is_new)
        return (char *)catalog->map.keys[found].data - offset;
    char *value = SWVI_ARENA_NEW(catalog->arena, char, offset + key_size);
    if (!value)
        return NULL;
    memset(value, 0, offset);
    memcpy(value + offset, key, key_size);
    (void)swvi_map_insert(&catalog->map, (swvi_text){value + offset, key_size}, catalog->count++);
    return value;
}

const void *swvi_catalog_key(const swvi_catalog *catalog, const void *value)
{
    return (const char *)value + key_offset(catalog);
}
