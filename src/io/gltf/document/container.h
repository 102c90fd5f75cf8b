/* From a file's bytes to its JSON and its binary body. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_CONTAINER_H
#define SWIVEL_IO_GLTF_DOCUMENT_CONTAINER_H

#include "support/report.h"

bool swvi_gltf_is_binary(swvi_text head);
bool swvi_gltf_is_text(swvi_text head);

/* The JSON has no byte order mark and no padding. Leaves *body alone if there is none. */
swv_status swvi_gltf_split(swvi_text *json, swvi_text *body, swvi_text content,
                           swvi_report *report);

#endif
