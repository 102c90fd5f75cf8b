/* From a file's bytes to its JSON tree and binary body. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_CONTAINER_H
#define SWIVEL_IO_GLTF_DOCUMENT_CONTAINER_H

#include "io/gltf/document/document.h"

/* Sets the document's tree, tree_bytes, has_integers, is_binary and body. */
swv_status swvi_gltf_parse(gltf_document *document, swvi_text content);

#endif
