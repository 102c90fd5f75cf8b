/* A deliberate data race, which ThreadSanitizer must report. */
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

static volatile int contested;

/* Keeps the writes apart in time, as the sanitizer can miss simultaneous ones. Being relaxed, it
 * does not synchronise them. */
static atomic_int written;

static void *write_first(void *unused)
{
    contested = 1;
    atomic_store_explicit(&written, 1, memory_order_relaxed);
    return unused;
}

int main(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, write_first, NULL) != 0)
        return 1;
    while (!atomic_load_explicit(&written, memory_order_relaxed)) {
    }
    contested = 2;
    return pthread_join(thread, NULL);
}
