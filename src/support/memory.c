#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/system/pages.h"

enum { ALIGNMENT = 8, SMALLEST_BLOCK = 4096, FIRST_CAPACITY = 16 };

typedef struct swvi_arena_block {
    _Alignas(ALIGNMENT) struct swvi_arena_block *previous;
    size_t size;
} block_header;

/* Saturates, so that an overflow is refused like any other size that is too large. */
static size_t product(size_t count, size_t item_size)
{
    return item_size != 0 && count > SIZE_MAX / item_size ? SIZE_MAX : count * item_size;
}

swvi_heap swvi_heap_make(swv_allocator allocator, uint64_t budget)
{
    const uint64_t largest_object = PTRDIFF_MAX;
    return (swvi_heap){.allocator = allocator,
                       .budget = budget < largest_object ? budget : largest_object};
}

void *swvi_heap_allocate(swvi_heap *heap, size_t size)
{
    if (size == 0 || !swvi_heap_charge(heap, size))
        return NULL;
    const swv_allocator *allocator = &heap->allocator;
    void *block = allocator->allocate ? allocator->allocate(allocator->user, size)
                                      : swvi_pages_allocate(size);
    if (!block)
        swvi_heap_refund(heap, size);
    return block;
}

void swvi_heap_release(swvi_heap *heap, void *block, size_t size)
{
    if (!block)
        return;
    heap->used -= size;
    if (heap->allocator.release)
        heap->allocator.release(heap->allocator.user, block, size);
    else
        free(block);
}

bool swvi_heap_charge(swvi_heap *heap, uint64_t size)
{
    if (size > heap->budget - heap->used) {
        heap->over_budget = true;
        return false;
    }
    heap->used += size;
    return true;
}

void swvi_heap_refund(swvi_heap *heap, uint64_t size)
{
    heap->used -= size;
}

swv_status swvi_heap_fail(const swvi_heap *heap, swvi_report *report)
{
    if (heap->over_budget)
        return swvi_fail(report, SWV_ERR_LIMIT, NULL,
                         "the scene needs more than the memory limit of %" PRIu64 " bytes",
                         heap->budget);
    return swvi_fail(report, SWV_ERR_MEMORY, NULL, "out of memory");
}

static char *add_block(swvi_arena *arena, size_t room)
{
    const size_t size = room > PTRDIFF_MAX ? SIZE_MAX : room + sizeof(block_header);
    block_header *block = swvi_heap_allocate(arena->heap, size);
    if (!block)
        return NULL;
    *block = (block_header){arena->blocks, size};
    arena->blocks = block;
    arena->total_size += size;
    return (char *)(block + 1);
}

/* Blocks grow with the arena, so a small scene stays small and a large one makes few calls. */
static size_t shared_block_size(const swvi_arena *arena)
{
    const size_t size = SMALLEST_BLOCK + arena->total_size / 2;
    const size_t largest = SWVI_HUGE_PAGE_SIZE - sizeof(block_header);
    return size < largest ? size & ~(size_t)(ALIGNMENT - 1) : largest;
}

void *swvi_arena_allocate(swvi_arena *arena, size_t count, size_t item_size)
{
    const size_t size = product(count, item_size);
#ifdef SWV_ARENA_UNSHARED
    /* For the fuzz targets: AddressSanitizer sees an overrun only at the end of a block. */
    return add_block(arena, size);
#endif
    if (!arena->free || size > arena->free_size) {
        const size_t block_size = shared_block_size(arena);
        if (size > block_size / 4)
            return add_block(arena, size);
        char *block = add_block(arena, block_size);
        if (!block)
            return NULL;
        arena->free = block;
        arena->free_size = block_size;
    }
    const size_t padded = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    char *items = arena->free;
    arena->free += padded;
    arena->free_size -= padded;
    return items;
}

void *swvi_arena_zeroed(swvi_arena *arena, size_t count, size_t item_size)
{
    void *items = swvi_arena_allocate(arena, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

void *swvi_arena_copy(swvi_arena *arena, const void *items, size_t count, size_t room,
                      size_t item_size)
{
    void *copy = swvi_arena_allocate(arena, room, item_size);
    return copy && count != 0 ? memcpy(copy, items, count * item_size) : copy;
}

void *swvi_arena_grow(swvi_arena *arena, const void *items, size_t count, size_t *room,
                      size_t item_size)
{
    if (count < *room)
        return (void *)items;
    void *copy = swvi_arena_copy(arena, items, count, count + count / 2 + 4, item_size);
    if (copy)
        *room = count + count / 2 + 4;
    return copy;
}

void swvi_arena_adopt(swvi_arena *arena, swvi_arena *from)
{
    block_header **end = &from->blocks;
    while (*end)
        end = &(*end)->previous;
    *end = arena->blocks;
    arena->blocks = from->blocks;
    *from = (swvi_arena){.heap = from->heap};
}

char *swvi_arena_copy_text(swvi_arena *arena, swvi_text text)
{
    char *copy = SWVI_ARENA_NEW(arena, char, text.size + 1);
    if (copy) {
        memcpy(copy, text.data, text.size);
        copy[text.size] = '\0';
    }
    return copy;
}

void swvi_arena_release(swvi_arena *arena)
{
    while (arena->blocks) {
        block_header *block = arena->blocks;
        arena->blocks = block->previous;
        swvi_heap_release(arena->heap, block, block->size);
    }
    *arena = (swvi_arena){.heap = arena->heap};
}

bool swvi_array_reserve(swvi_array *array, size_t capacity)
{
    if (capacity <= array->capacity)
        return true;
    void *items = swvi_heap_allocate(array->heap, product(capacity, array->item_size));
    if (!items)
        return false;
    if (array->count != 0)
        memcpy(items, array->items, array->count * array->item_size);
    swvi_heap_release(array->heap, array->items, array->capacity * array->item_size);
    array->items = items;
    array->capacity = capacity;
    return true;
}

void *swvi_array_push(swvi_array *array)
{
    if (array->count == array->capacity &&
        !swvi_array_reserve(array, array->count ? product(array->count, 2) : FIRST_CAPACITY))
        return NULL;
    return (char *)array->items + array->count++ * array->item_size;
}

void swvi_array_release(swvi_array *array)
{
    swvi_heap_release(array->heap, array->items, array->capacity * array->item_size);
    *array = (swvi_array){.heap = array->heap, .item_size = array->item_size};
}
