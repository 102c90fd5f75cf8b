/* Buffered output to a callback. The first failed write is remembered and later ones are dropped,
 * so a writer checks once, when it flushes. Nothing in this folder allocates or reads the locale.
 */
#ifndef SWIVEL_SUPPORT_TEXT_SINK_H
#define SWIVEL_SUPPORT_TEXT_SINK_H

#include <stdbool.h>
#include <stddef.h>

enum { SWVI_SINK_BUFFER_SIZE = 16384 };

/* Takes all `size` bytes (never 0), or returns false. */
typedef bool swvi_write_fn(void *user, const void *bytes, size_t size);

typedef struct swvi_sink {
    swvi_write_fn *write;
    void *user;
    bool failed;
    size_t used;
    char buffer[SWVI_SINK_BUFFER_SIZE];
} swvi_sink;

void swvi_sink_init(swvi_sink *sink, swvi_write_fn *write, void *user);

/* Passes on what is buffered. Returns whether every write so far has succeeded. */
bool swvi_sink_flush(swvi_sink *sink);

void swvi_sink_bytes(swvi_sink *sink, const void *bytes, size_t size);

/* Writes trusted text as it is. Text from files goes through escape.h or json.h. */
void swvi_sink_text(swvi_sink *sink, const char *text);

void swvi_sink_repeat(swvi_sink *sink, char c, size_t count);

static inline void swvi_sink_char(swvi_sink *sink, char c)
{
    if (sink->used == sizeof sink->buffer)
        swvi_sink_flush(sink);
    sink->buffer[sink->used++] = c;
}

#endif
