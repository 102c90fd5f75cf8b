/* What JSON costs in jansson, which takes neither an allocator nor a limit for one call. The
 * estimates are upper bounds, with malloc's own overhead. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_JSON_SIZE_H
#define SWIVEL_IO_GLTF_DOCUMENT_JSON_SIZE_H

#include <jansson.h>

#include "scene/build/build.h"

typedef struct gltf_json_size {
    uint64_t tree_bytes;
    uint64_t parser_bytes; /* held only while it parses */
} gltf_json_size;

/* Of a text that is about to be parsed. Refuses one that nests too deep. */
swv_status swvi_gltf_measure_text(gltf_json_size *out, swvi_build *build, swvi_text json);

/* Of a tree, or of a copy of it. */
uint64_t swvi_gltf_measure_tree(json_t *tree);

/* A copy of a tree's objects and of its arrays, but for those of numbers. Everything else is shared
 * with the original, and must not be edited in place. NULL if out of memory. */
json_t *swvi_gltf_copy_frame(json_t *tree);
uint64_t swvi_gltf_measure_frame(json_t *tree);

/* Whether jansson could have that much memory now. */
bool swvi_gltf_json_has_room(uint64_t bytes);

#endif
