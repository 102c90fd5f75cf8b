/* Strict C11 hides madvise. */
#define _DEFAULT_SOURCE

#include "support/system/pages.h"

#include <stdlib.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif

/* With small pages, a quarter of a large load's time goes to page faults. */
void *swvi_pages_allocate(size_t size)
{
#if defined(MADV_HUGEPAGE)
    void *block = NULL;
    if (size >= SWVI_HUGE_PAGE_SIZE && posix_memalign(&block, SWVI_HUGE_PAGE_SIZE, size) == 0) {
        (void)madvise(block, size - size % SWVI_HUGE_PAGE_SIZE, MADV_HUGEPAGE); /* only a hint */
        return block;
    }
#endif
    return malloc(size);
}
