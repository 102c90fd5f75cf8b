/* Recognises a file by its content and picks its reader. */
#ifndef SWIVEL_IO_FORMAT_H
#define SWIVEL_IO_FORMAT_H

#include "scene/build/build.h"
#include "support/text/span.h"

/* How much of a file's start decides its format. */
enum { SWVI_FORMAT_HEAD_SIZE = 1 << 16 };

typedef struct swvi_format {
    bool is_text; /* both functions then get the content as UTF-8 with no byte order mark */
    bool (*recognise)(swvi_text head);
    swv_status (*read)(swvi_build *build, swvi_text content);
} swvi_format;

/* head is the whole file or at least SWVI_FORMAT_HEAD_SIZE bytes of it. */
swv_status swvi_format_recognise(const swvi_format **out, swvi_build *build, swvi_text head);

swv_status swvi_format_read(swvi_build *build, const swvi_format *format, swvi_text content);

#endif
