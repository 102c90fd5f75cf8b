/* The default allocator: malloc, and huge pages for large blocks where the system has them. */
#ifndef SWIVEL_SUPPORT_SYSTEM_PAGES_H
#define SWIVEL_SUPPORT_SYSTEM_PAGES_H

#include <stddef.h>

enum { SWVI_HUGE_PAGE_SIZE = 2 << 20 };

/* As malloc; release the block with free. */
void *swvi_pages_allocate(size_t size);

#endif
