/* A frame in the words that the writers' headings share. */
#ifndef SWIVEL_IO_FRAME_TEXT_H
#define SWIVEL_IO_FRAME_TEXT_H

#include <swivel/frame.h>

#include "support/text/sink.h"

/* "right +x, up +y, front +z" */
static inline void swvi_sink_axes(swvi_sink *sink, swv_frame frame)
{
    const char *const parts[] = {"right ",   swv_axis_name(frame.right),
                                 ", up ",    swv_axis_name(frame.up),
                                 ", front ", swv_axis_name(frame.front)};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        swvi_sink_text(sink, parts[i]);
}

#endif
