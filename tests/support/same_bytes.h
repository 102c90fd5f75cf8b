#ifndef SWIVEL_TESTS_SUPPORT_SAME_BYTES_H
#define SWIVEL_TESTS_SUPPORT_SAME_BYTES_H

#include <stdbool.h>
#include <string.h>

/* For results that must agree to the bit, in NaNs and signs of zero too. */
static inline bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

#endif
