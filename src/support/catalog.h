/* Results by what they are made from, so that each is made once. It grows in an arena. */
#ifndef SWIVEL_SUPPORT_CATALOG_H
#define SWIVEL_SUPPORT_CATALOG_H

#include "support/map.h"

/* Start from {.arena, .value_size}. */
typedef struct swvi_catalog {
    swvi_arena *arena;
    size_t value_size;
    swvi_map map;
    size_t count, room;
} swvi_catalog;

/* The key's value, which starts as zeros and never moves; NULL if out of memory. The key is copied,
 * and must have no padding. */
void *swvi_catalog_enter(bool *is_new, swvi_catalog *catalog, const void *key, size_t key_size);

/* The copy of a value's key. */
const void *swvi_catalog_key(const swvi_catalog *catalog, const void *value);

#endif
