/* A whole file or stream in memory, within the limit on its size. */
#ifndef SWIVEL_IO_INPUT_H
#define SWIVEL_IO_INPUT_H

#include <stdio.h>

#include "io/format.h"

swv_status swvi_input_check_size(swvi_build *build, uint64_t size);

/* Each fills an empty array of bytes, which the caller releases whatever the result. A file that
 * is too large, or whose head is in no known format, is refused before the rest is read. */
swv_status swvi_input_read_file(swvi_array *bytes, const swvi_format **format, swvi_build *build,
                                const char *path);
swv_status swvi_input_read_stream(swvi_array *bytes, const swvi_format **format, swvi_build *build,
                                  FILE *stream);

#endif
