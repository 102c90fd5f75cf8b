/* Opening a file below a folder, whatever another process does to that folder meanwhile. */
#ifndef SWIVEL_IO_CONFINED_FILE_H
#define SWIVEL_IO_CONFINED_FILE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct swvi_confined_file {
    int descriptor; /* for reading; the caller closes it */
    uint64_t size;
} swvi_confined_file;

/* `below` is relative, holds no "..", and is overwritten. No symbolic link in it is followed. A
 * failure sets errno: to EINVAL for anything but a regular file. */
bool swvi_confined_file_open(swvi_confined_file *out, const char *folder, char *below);

#endif
