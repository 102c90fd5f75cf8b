/* What a public call hands to its caller to free: a struct, and an arena for all that it points
 * to. */
#ifndef SWIVEL_SUPPORT_RESULT_H
#define SWIVEL_SUPPORT_RESULT_H

#include "support/memory.h"

/* A zeroed struct, or NULL. It uses the heap until it is detached. */
void *swvi_result_create(swvi_heap *heap, size_t size);
#define SWVI_RESULT_NEW(heap, type) ((type *)swvi_result_create(heap, sizeof(type)))

swvi_arena *swvi_result_arena(void *result);

/* Passes on the status of filling a result, which may be NULL. On failure it frees the result, and
 * explains a want of memory. */
swv_status swvi_result_finish(void *result, swv_status status, const swvi_heap *heap,
                              swvi_report *report);

/* Gives the result a copy of its heap, so that it can outlive the call, and returns it. */
void *swvi_result_detach(void *result);

/* NULL is allowed. */
void swvi_result_free(void *result);

#endif
