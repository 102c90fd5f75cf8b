#include "support/result.h"

/* It stands just before the result, and lies in its own arena. */
typedef struct result_header {
    swvi_heap own_heap;
    swvi_arena arena;
} result_header;

static result_header *header_of(void *result)
{
    return (result_header *)result - 1;
}

void *swvi_result_create(swvi_heap *heap, size_t size)
{
    swvi_arena arena = {.heap = heap};
    result_header *header = swvi_arena_zeroed(&arena, 1, sizeof *header + size);
    if (!header)
        return NULL;
    header->arena = arena;
    return header + 1;
}

swvi_arena *swvi_result_arena(void *result)
{
    return &header_of(result)->arena;
}

swv_status swvi_result_finish(void *result, swv_status status, const swvi_heap *heap,
                              swvi_report *report)
{
    if (status != SWV_OK)
        swvi_result_free(result);
    return status == SWV_ERR_MEMORY ? swvi_heap_fail(heap, report) : status;
}

void *swvi_result_detach(void *result)
{
    result_header *header = header_of(result);
    header->own_heap = *header->arena.heap;
    header->arena.heap = &header->own_heap;
    return result;
}

void swvi_result_free(void *result)
{
    if (!result)
        return;
    /* Copies, as the header goes with the arena. */
    result_header *header = header_of(result);
    result_header copy = *header;
    if (copy.arena.heap == &header->own_heap)
        copy.arena.heap = &copy.own_heap;
    swvi_arena_release(&copy.arena);
}
