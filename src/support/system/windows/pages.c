#include "support/system/pages.h"

#include <stdlib.h>

/* Large pages need a privilege that few programs have. */
void *swvi_pages_allocate(size_t size)
{
    return malloc(size);
}
