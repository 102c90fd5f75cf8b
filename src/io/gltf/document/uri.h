/* The bytes that a URI stands for. They are kept in the tree's arena. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_URI_H
#define SWIVEL_IO_GLTF_DOCUMENT_URI_H

#include "io/gltf/document/json.h"

bool swvi_gltf_is_data_uri(const char *uri);

/* Without its percent escapes and, for a path, with slashes. */
swv_status swvi_gltf_decode_uri(char **out, size_t *size, gltf_value uri);

/* A data URI's content, or at most the first `wanted` bytes of a side file. */
swv_status swvi_gltf_read_uri(swvi_text *out, gltf_value uri, size_t wanted);

#endif
