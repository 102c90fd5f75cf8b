/* Files and folders. This folder holds all that differs between systems: posix/ and windows/ each
 * implement its headers. Paths are UTF-8, and a function that returns false has set errno. */
#ifndef SWIVEL_SUPPORT_SYSTEM_FILES_H
#define SWIVEL_SUPPORT_SYSTEM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { SWVI_PATH_SIZE = 4096 };

/* The last part of a path, which is empty if the path ends in a separator. */
const char *swvi_file_name(const char *path);

/* A real path is absolute and has no link. It starts with a slash on every system, and ends in
 * none. So the root of POSIX is "", and C:\a is "/?/C:/a". The functions here accept them. */
bool swvi_real_path(char out[SWVI_PATH_SIZE], const char *path);

/* What to put before an absolute path with slashes, to spell it as a real one. Otherwise NULL. */
const char *swvi_path_anchor(const char *path);

/* How much of a real path names its drive or share, which ".." cannot leave. */
size_t swvi_volume_size(const char *real);

typedef enum { SWVI_ABSENT, SWVI_REGULAR, SWVI_FOLDER, SWVI_PIPE_OR_DEVICE } swvi_path_kind;

/* SWVI_ABSENT sets errno. */
swvi_path_kind swvi_kind_of(const char *path);

/* Whether both name one regular file. NULL for `other` is standard input. */
bool swvi_is_same_file(const char *path, const char *other);

bool swvi_make_folder(const char *path);

/* Counts the entries of a real folder that are `name` in any letter case, and respells it as one.
 * Windows finds such files by itself, so there are none to count. */
size_t swvi_respell(char *name, const char *folder);

/* For reading. A stream of the C library would take memory from malloc. */
typedef struct swvi_file {
    intptr_t handle;
    uint64_t size; /* 0 if it cannot be told, as for a pipe */
} swvi_file;

bool swvi_file_open(swvi_file *out, const char *path);

/* Opens a real path whose first `root_size` bytes are a folder that is trusted. It fails if a link
 * has taken the place of any later part, and with EINVAL for anything but a regular file. */
bool swvi_file_open_confined(swvi_file *out, const char *real, size_t root_size);

/* Reads until size bytes have come or the file ends. */
bool swvi_file_read(size_t *got, swvi_file file, char *bytes, size_t size);

void swvi_file_close(swvi_file file);

/* The bytes that a stream has left, or 0 if that cannot be told. */
bool swvi_stream_size_left(uint64_t *out, FILE *stream);

#endif
