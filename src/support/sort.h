/* Sorting in place. The C library's qsort may take memory from malloc, behind the caller's
 * allocator and the memory limit. */
#ifndef SWIVEL_SUPPORT_SORT_H
#define SWIVEL_SUPPORT_SORT_H

#include <stddef.h>

typedef int swvi_order_fn(const void *left, const void *right);

/* As qsort, in n log n steps at worst. Equal items may change places. */
void swvi_sort(void *items, size_t count, size_t item_size, swvi_order_fn *order);

#endif
