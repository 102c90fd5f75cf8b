/* From a file's bytes to its JSON tree and binary body. */
#ifndef SWIVEL_IO_GLTF_CONTAINER_H
#define SWIVEL_IO_GLTF_CONTAINER_H

#include "io/gltf/document.h"

/* Sets the document's json, tree, tree_bytes, is_binary and body. */
swv_status swvi_gltf_parse(gltf_document *document, swvi_text content);

/* A second tree, the caller's, in which integers stay integers; or NULL if one needs more than 64
 * bits. Either way, the room for a tree stays charged to the heap. */
swv_status swvi_gltf_parse_exactly(json_t **out, const gltf_document *document);

#endif
