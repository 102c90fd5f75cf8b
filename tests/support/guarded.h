/* Memory between inaccessible pages: touching a byte outside it is a crash. */
#ifndef SWIVEL_TESTS_SUPPORT_GUARDED_H
#define SWIVEL_TESTS_SUPPORT_GUARDED_H

#include <stdbool.h>
#include <stddef.h>

enum { GUARDED_FILL = 0xA5 };

/* `count` blocks of `size` bytes, `stride` apart, with a guard page before and after each. */
typedef struct guarded {
    unsigned char *first;
    size_t size, stride, count;
} guarded;

/* Rounds `size` up to whole pages and fills the blocks with GUARDED_FILL. */
guarded guarded_create(size_t size, size_t count);
void guarded_destroy(const guarded *memory);

/* The last `size` bytes of the first block. */
void *guarded_tail(const guarded *memory, size_t size);

/* Whether every byte holds GUARDED_FILL. */
bool guarded_is_blank(const guarded *memory);

#endif
