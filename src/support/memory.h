/* Memory under a budget: a heap over the caller's allocator, an arena and a growable array.
 *
 * Code that gets NULL from any of them returns SWV_ERR_MEMORY with no message. The public entry
 * point then calls swvi_heap_fail, which tells a spent budget from a failed allocator. */
#ifndef SWIVEL_SUPPORT_MEMORY_H
#define SWIVEL_SUPPORT_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <swivel/io.h>

#include "support/report.h"
#include "support/text/span.h"

typedef struct swvi_heap {
    swv_allocator allocator;
    uint64_t budget, used;
    bool over_budget;
} swvi_heap;

/* An allocator with no functions stands for malloc and free. */
swvi_heap swvi_heap_make(swv_allocator allocator, uint64_t budget);
/* NULL for a size of 0, which the caller's allocator is never asked for. */
void *swvi_heap_allocate(swvi_heap *heap, size_t size);
void swvi_heap_release(swvi_heap *heap, void *block, size_t size);
/* Counts against the budget what another library allocates by itself. False if it does not fit. */
bool swvi_heap_charge(swvi_heap *heap, uint64_t size);
void swvi_heap_refund(swvi_heap *heap, uint64_t size);
swv_status swvi_heap_fail(const swvi_heap *heap, swvi_report *report);

/* Many allocations, released together. Start from {.heap = heap}. */
typedef struct swvi_arena {
    swvi_heap *heap;
    struct swvi_arena_block *blocks;
    char *free;
    size_t free_size, total_size;
} swvi_arena;

/* Uninitialised room for count items, aligned for doubles, 64-bit integers and pointers. A count
 * of 0 succeeds. */
void *swvi_arena_allocate(swvi_arena *arena, size_t count, size_t item_size);
#define SWVI_ARENA_NEW(arena, type, count) ((type *)swvi_arena_allocate(arena, count, sizeof(type)))

/* The same, filled with zeros. */
void *swvi_arena_zeroed(swvi_arena *arena, size_t count, size_t item_size);
#define SWVI_ARENA_ZEROED(arena, type, count)                                                      \
    ((type *)swvi_arena_zeroed(arena, count, sizeof(type)))

/* A copy of count items, with room for `room` of them. */
void *swvi_arena_copy(swvi_arena *arena, const void *items, size_t count, size_t room,
                      size_t item_size);
#define SWVI_ARENA_COPY(arena, type, items, count)                                                 \
    ((type *)swvi_arena_copy(arena, (const void *)(items), count, count, sizeof(type)))

/* The items with room for one more: where they are if *room allows, or else a larger copy. A room
 * of 0 stands for items that belong to someone else. */
void *swvi_arena_grow(swvi_arena *arena, const void *items, size_t count, size_t *room,
                      size_t item_size);

/* Moves all that `from` holds into an arena on the same heap. */
void swvi_arena_adopt(swvi_arena *arena, swvi_arena *from);

/* A terminated copy. */
char *swvi_arena_copy_text(swvi_arena *arena, swvi_text text);
void swvi_arena_release(swvi_arena *arena);

/* Items move when the array grows. Start from {.heap = heap, .item_size = size}. */
typedef struct swvi_array {
    swvi_heap *heap;
    size_t item_size;
    void *items;
    size_t count, capacity;
} swvi_array;

bool swvi_array_reserve(swvi_array *array, size_t capacity);
/* Adds one uninitialised item and returns it. */
void *swvi_array_push(swvi_array *array);
void swvi_array_release(swvi_array *array);

#endif
