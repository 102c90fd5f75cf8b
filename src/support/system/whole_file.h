/* A file that appears whole or not at all, as swv_output describes. A function that returns false
 * has stored the cause in `error`. */
#ifndef SWIVEL_SUPPORT_SYSTEM_WHOLE_FILE_H
#define SWIVEL_SUPPORT_SYSTEM_WHOLE_FILE_H

#include "support/system/files.h"

typedef struct swvi_whole_file {
    intptr_t handle;                /* -1 for none */
    int error;                      /* an errno value */
    bool direct;                    /* the target cannot be replaced, so it is written itself */
    char target[SWVI_PATH_SIZE];    /* with symbolic links followed */
    char temporary[SWVI_PATH_SIZE]; /* empty while the new file has no name */
} swvi_whole_file;

/* Call swvi_whole_file_close afterwards, whatever the result. */
bool swvi_whole_file_open(swvi_whole_file *file, const char *path);

/* A swvi_write_fn. */
bool swvi_whole_file_write(void *user, const void *bytes, size_t size);

/* Waits until what was written is on the disk. */
bool swvi_whole_file_sync(swvi_whole_file *file);

/* After swvi_whole_file_sync, puts what was written in the target's place. */
bool swvi_whole_file_commit(swvi_whole_file *file);

/* Discards whatever was not committed. */
void swvi_whole_file_close(swvi_whole_file *file);

#endif
