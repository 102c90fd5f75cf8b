/* Arrays carved from the caller's scratch. With a NULL base it only measures, so one function
 * serves both a size query and the call itself. */
#ifndef SWIVEL_MESH_SCRATCH_H
#define SWIVEL_MESH_SCRATCH_H

#include <stddef.h>
#include <stdint.h>

enum { SCRATCH_ALIGNMENT = 8 };

typedef struct {
    char *base;
    size_t used; /* with room for padding; SIZE_MAX after an overflow */
} scratch_arena;

static inline void *scratch_take(scratch_arena *arena, size_t count, size_t item_size)
{
    const size_t offset = arena->used;
    const size_t room = SIZE_MAX - offset;
    if (count == 0)
        return NULL;
    if (room < SCRATCH_ALIGNMENT || count > (room - SCRATCH_ALIGNMENT) / item_size) {
        arena->used = SIZE_MAX;
        return NULL;
    }
    arena->used += count * item_size + SCRATCH_ALIGNMENT;
    if (!arena->base)
        return NULL;
    char *start = arena->base + offset;
    return start + (0 - (uintptr_t)start) % SCRATCH_ALIGNMENT;
}

#endif
