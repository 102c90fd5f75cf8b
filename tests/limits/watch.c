#include "limits/watch.h"

#include <errno.h>
#include <libdeflate.h>

#include "support/memory.h"

ledger watched;
size_t watched_capacity;

/* libdeflate does not say how large a block is when it frees it. */
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate_for_library(size_t size)
{
    const bool fits = watched_capacity == 0 || watched.live_bytes + size <= watched_capacity;
    header *block = fits && ledger_admit(&watched, size) ? malloc(sizeof *block + size) : NULL;
    if (!block) {
        errno = ENOMEM;
        return NULL;
    }
    block->size = size;
    return block + 1;
}

static void release_for_library(void *bytes)
{
    header *block = (header *)bytes - 1;
    ledger_release(&watched, block, block->size);
}

swv_load_options watch(swv_load_options options)
{
    libdeflate_set_memory_allocator(allocate_for_library, release_for_library);
    options.allocator = (swv_allocator){ledger_allocate, ledger_release, &watched};
    return options;
}

void watch_anew(size_t failing_call)
{
    watched = (ledger){.failing_call = failing_call,
                       .live_bytes = watched.live_bytes,
                       .peak_bytes = watched.live_bytes};
}

/* An arena serves most requests from a block that it has already, so a failing allocator alone
 * would reach few of the places that ask. The linker's --wrap dictates these names. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_swvi_arena_allocate(swvi_arena *arena, size_t count, size_t item_size);
void *__real_swvi_arena_zeroed(swvi_arena *arena, size_t count, size_t item_size);
char *__real_swvi_arena_copy_text(swvi_arena *arena, swvi_text text);
void *__real_swvi_arena_copy(swvi_arena *arena, const void *items, size_t count, size_t room,
                             size_t item_size);

void *__wrap_swvi_arena_allocate(swvi_arena *arena, size_t count, size_t item_size)
{
    return ledger_admit(&watched, 0) ? __real_swvi_arena_allocate(arena, count, item_size) : NULL;
}

void *__wrap_swvi_arena_zeroed(swvi_arena *arena, size_t count, size_t item_size)
{
    return ledger_admit(&watched, 0) ? __real_swvi_arena_zeroed(arena, count, item_size) : NULL;
}

char *__wrap_swvi_arena_copy_text(swvi_arena *arena, swvi_text text)
{
    return ledger_admit(&watched, 0) ? __real_swvi_arena_copy_text(arena, text) : NULL;
}

void *__wrap_swvi_arena_copy(swvi_arena *arena, const void *items, size_t count, size_t room,
                             size_t item_size)
{
    return ledger_admit(&watched, 0) ? __real_swvi_arena_copy(arena, items, count, room, item_size)
                                     : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */
