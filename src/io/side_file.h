/* Reads a file that a model names, and none outside the model's folder. */
#ifndef SWIVEL_IO_SIDE_FILE_H
#define SWIVEL_IO_SIDE_FILE_H

#include "scene/build/build.h"

typedef struct swvi_side_file {
    swvi_build *build;
    swvi_arena *arena;  /* for its bytes */
    const char *path;   /* relative, with slashes */
    swvi_report report; /* for the cause of a failure */
} swvi_side_file;

/* Judged by the text alone, so that the answer says nothing about files outside. */
bool swvi_path_stays_inside(const char *path);

/* At most the first `wanted` bytes of a regular file in or below the base folder. */
swv_status swvi_read_side_file(swvi_text *out, swvi_side_file *file, size_t wanted);

#endif
