/* The one buffer of a glTF 2.0 output, and the file around it and its JSON. */
#ifndef SWIVEL_IO_GLTF_WRITE_CONTAINER_H
#define SWIVEL_IO_GLTF_WRITE_CONTAINER_H

#include "io/output.h"
#include "support/memory.h"

/* A list of pieces, each at a multiple of 4 bytes, so nothing moves as it grows. */
typedef struct gltf_out_buffer {
    swvi_arena *arena;
    swvi_report *report;
    struct gltf_out_piece *first, *last;
    uint64_t size;         /* the buffer's byteLength */
    const char *decoder;   /* the extension that fills buffer 1, or NULL if there is none */
    uint64_t decoded_size; /* that buffer's byteLength */
} gltf_out_buffer;

/* Start from {.arena, .report}. Appends bytes, which are not copied and are read only when the file
 * is written, and gives their offset. Fails with SWV_ERR_MEMORY, or SWV_ERR_LIMIT past 4 GiB. */
swv_status swvi_gltf_buffer_append(uint64_t *offset, gltf_out_buffer *buffer, const void *bytes,
                                   size_t size);

/* Gives the offset of `size` more bytes in buffer 1, which has no data: it is the room into which
 * an extension such as EXT_meshopt_compression decodes. The name is static. */
uint64_t swvi_gltf_buffer_reserve(gltf_out_buffer *buffer, const char *extension, size_t size);

/* Writes `json`, one object with at least one member and no "buffers", as a .glb or else as a .gltf
 * with a data URI. Unless the buffer is empty, it becomes buffer 0. Fails as swvi_output_write
 * does, and with SWV_ERR_LIMIT for a file past 4 GiB. */
swv_status swvi_gltf_write_container(const swv_output *output, bool binary, swvi_text json,
                                     const gltf_out_buffer *buffer, swv_progress observer);

/* A swvi_write_fn that appends to a swvi_array of char, to collect the JSON. */
bool swvi_gltf_collect_text(void *array, const void *bytes, size_t size);

#endif
