/** @file
 *  Where libswivel_io's writers put their bytes, and how long work reports its progress. */
#ifndef SWIVEL_OUTPUT_H
#define SWIVEL_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base.h"

SWV_BEGIN_DECLS

/** A file or a callback: set `path` or `write`, not both. */
typedef struct swv_output {
    /** A file that is written whole or not at all: the bytes go to a temporary file beside it,
     *  which takes its place once they are on the disk. A symbolic link is followed. An existing
     *  file keeps its permissions, and a read-only one is refused. A device, a pipe or a name such
     *  as /dev/stdout cannot be replaced, and is written directly. */
    const char *path;
    /** Takes the next size bytes (never 0), or returns false to fail with SWV_ERR_IO. */
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
} swv_output;

/** An observer of long work. It is optional: zero it for none. */
typedef struct swv_progress {
    /** Called often, on the calling thread, as `done` rises to `total`. Return false to stop the
     *  work, which then fails with SWV_ERR_CANCELLED. Each stage of the work counts anew, and a
     *  writer asks a last time, with 1 of 1, just before a file takes its target's place. */
    bool (*report)(void *user, uint64_t done, uint64_t total);
    void *user;
} swv_progress;

SWV_END_DECLS

#endif
