/* A stand-in for an engine's arena. */
#include "model.h"

#include <stdlib.h>

typedef union block {
    union block *next;
    max_align_t alignment;
} block;

void *model_allocate(model *owner, size_t count, size_t size)
{
    const bool fits = count <= (SIZE_MAX - sizeof(block)) / size;
    block *added = fits ? calloc(1, sizeof(block) + count * size) : NULL;
    if (!added) {
        fputs("importer: out of memory\n", stderr);
        exit(2);
    }
    added->next = owner->blocks;
    owner->blocks = added;
    return added + 1;
}

void model_free(model *m)
{
    while (m->blocks) {
        block *first = m->blocks;
        m->blocks = first->next;
        free(first);
    }
}
