#include "support/text/sink.h"

#include <string.h>

void swvi_sink_init(swvi_sink *sink, swvi_write_fn *write, void *user)
{
    sink->write = write;
    sink->user = user;
    sink->failed = false;
    sink->used = 0;
}

static void pass_on(swvi_sink *sink, const void *bytes, size_t size)
{
    if (size > 0 && !sink->failed)
        sink->failed = !sink->write(sink->user, bytes, size);
}

bool swvi_sink_flush(swvi_sink *sink)
{
    pass_on(sink, sink->buffer, sink->used);
    sink->used = 0;
    return !sink->failed;
}

void swvi_sink_bytes(swvi_sink *sink, const void *bytes, size_t size)
{
    if (size > sizeof sink->buffer - sink->used)
        swvi_sink_flush(sink);
    if (size > sizeof sink->buffer) {
        pass_on(sink, bytes, size);
    } else if (size > 0) {
        memcpy(sink->buffer + sink->used, bytes, size);
        sink->used += size;
    }
}

void swvi_sink_text(swvi_sink *sink, const char *text)
{
    swvi_sink_bytes(sink, text, strlen(text));
}

void swvi_sink_repeat(swvi_sink *sink, char c, size_t count)
{
    for (size_t i = 0; i < count; i++)
        swvi_sink_char(sink, c);
}
