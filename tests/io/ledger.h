/* An allocator that counts, and can fail one call. Its user pointer is a ledger. */
#ifndef SWIVEL_TESTS_IO_LEDGER_H
#define SWIVEL_TESTS_IO_LEDGER_H

#include <stdbool.h>
#include <stdlib.h>

typedef struct ledger {
    size_t calls, failing_call, live_bytes, peak_bytes;
} ledger;

/* Counts a request. False if it is the one to fail. */
static inline bool ledger_admit(ledger *book, size_t size)
{
    if (++book->calls == book->failing_call)
        return false;
    book->live_bytes += size;
    if (book->live_bytes > book->peak_bytes)
        book->peak_bytes = book->live_bytes;
    return true;
}

static inline void *ledger_allocate(void *user, size_t size)
{
    return ledger_admit(user, size) ? malloc(size) : NULL;
}

static inline void ledger_release(void *user, void *block, size_t size)
{
    ((ledger *)user)->live_bytes -= size;
    free(block);
}

#endif
