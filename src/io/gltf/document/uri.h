/* The bytes that a URI stands for. They are kept in the tree's arena. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_URI_H
#define SWIVEL_IO_GLTF_DOCUMENT_URI_H

#include "io/gltf/document/json.h"

bool swvi_gltf_is_data_uri(const char *uri);

/* Refuses a URI whose text leads out of the file's folder. It touches no file. */
swv_status swvi_gltf_check_uri(gltf_value uri);

/* A data URI's content, or at most the first `wanted` bytes of a side file. */
swv_status swvi_gltf_read_uri(swvi_text *out, gltf_value uri, size_t wanted);

#endif
