/* Splits a large batch over threads. Swivel starts none itself, but an item's result does not
 * depend on its place in a batch, so any split gives the bits of a single call. */
#include <swivel/trs.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 200003, THREADS = 4 };

typedef struct {
    swv_mat4_f *out;
    const swv_trs_f *in;
    size_t count;
} share;

static void *convert(void *argument)
{
    const share *s = argument;
    swv_trs_to_mat4_n_f(s->out, sizeof *s->out, s->in, sizeof *s->in, s->count);
    return NULL;
}

/* Returns whether every thread could be started. */
static bool convert_on_threads(share whole)
{
    pthread_t threads[THREADS];
    share shares[THREADS];
    size_t started = 0;
    for (; started < THREADS; started++) {
        const size_t first = whole.count * started / THREADS;
        const size_t end = whole.count * (started + 1) / THREADS;
        shares[started] = (share){whole.out + first, whole.in + first, end - first};
        if (pthread_create(&threads[started], NULL, convert, &shares[started]) != 0)
            break;
    }
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started == THREADS;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

int main(void)
{
    static swv_trs_f transforms[ITEMS];
    static swv_mat4_f split[ITEMS], single[ITEMS];
    for (size_t i = 0; i < ITEMS; i++) {
        const float t = (float)i / ITEMS;
        transforms[i] = (swv_trs_f){{t, 2, -t}, {t, 1 - t, 0.5F, 1}, {1, 1 + t, 2}};
    }

    /* The threads go first: Swivel needs no call to set it up. */
    if (!convert_on_threads((share){split, transforms, ITEMS})) {
        (void)fputs("threads: cannot start a thread\n", stderr);
        return EXIT_FAILURE;
    }
    convert(&(share){single, transforms, ITEMS});

    const bool same = same_bytes(split, single, sizeof split);
    printf("%d matrices on %d threads: %s\n", ITEMS, THREADS, same ? "identical" : "different");
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
