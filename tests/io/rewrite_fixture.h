/* Converts a scene into memory. */
#ifndef SWIVEL_TESTS_IO_REWRITE_FIXTURE_H
#define SWIVEL_TESTS_IO_REWRITE_FIXTURE_H

#include <stdio.h>
#include <string.h>

#include <swivel/convert.h>

#include "support/test.h"

typedef struct rewritten {
    swv_status status;
    swv_error error;
    char *bytes; /* for free() */
    size_t size;
    char notes[2048]; /* as many as fit, a line each */
    bool is_inexact;
} rewritten;

static inline bool rewrite_to_stream(void *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size;
}

static inline void rewrite_keep_note(void *user, const swv_convert_note *note)
{
    rewritten *out = user;
    out->is_inexact |= note->kind == SWV_CONVERT_INEXACT;
    const size_t used = strlen(out->notes);
    snprintf(out->notes + used, sizeof out->notes - used, "%s\n", note->message);
}

static inline rewritten rewrite_scene(const swv_scene *scene, swv_convert_options options)
{
    rewritten out = {0};
    FILE *stream = open_memstream(&out.bytes, &out.size);
    const swv_output output = {.write = rewrite_to_stream, .user = stream};
    options.report = (swv_convert_report){rewrite_keep_note, &out};
    out.status = swv_scene_write_gltf(&output, scene, &options, &out.error);
    REQUIRE(fclose(stream) == 0, "the output is lost");
    return out;
}

#endif
