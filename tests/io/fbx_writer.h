/* Writes the records of an FBX 7.4 file in either syntax, for tests and benchmarks. */
#ifndef SWIVEL_TESTS_IO_FBX_WRITER_H
#define SWIVEL_TESTS_IO_FBX_WRITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct fbx_writer {
    FILE *stream;
    bool binary;
    unsigned char *bytes; /* a binary file is patched in memory, then written */
    size_t size, capacity;
    size_t open[4];
    int depth;
} fbx_writer;

/* A file is fbx_write_begin, the objects, fbx_write_connections, the links and fbx_write_end. */
fbx_writer fbx_write_begin(FILE *stream, bool binary);
void fbx_write_connections(fbx_writer *w);
void fbx_write_end(fbx_writer *w);

/* One value per letter: S a string, I and L a size_t, D a double. After a final '{', the records
 * that follow are children, until fbx_write_close. */
void fbx_write_record(fbx_writer *w, const char *name, const char *types, ...);
void fbx_write_close(fbx_writer *w);

/* type is 'i', 'l', 'f' or 'd'. A binary array is stored raw. */
typedef double fbx_item_fn(size_t index, const void *user);
void fbx_write_array(fbx_writer *w, const char *name, char type, size_t count, fbx_item_fn *item,
                     const void *user);

/* Opens an object, which links know by its index. */
void fbx_write_object(fbx_writer *w, const char *class_name, size_t index, const char *name,
                      const char *subclass);
/* property is NULL for a link to the object itself. */
void fbx_write_link(fbx_writer *w, size_t source, size_t target, const char *property);

#endif
