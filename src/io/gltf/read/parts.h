/* The parts of a scene that need no buffer. */
#ifndef SWIVEL_IO_GLTF_READ_PARTS_H
#define SWIVEL_IO_GLTF_READ_PARTS_H

#include "io/gltf/document/document.h"

/* Names, kinds, parents and transforms. Sets the document's scene_nodes. */
swv_status swvi_gltf_read_nodes(gltf_document *document);

/* After the nodes. */
swv_status swvi_gltf_read_cameras(const gltf_document *document);
swv_status swvi_gltf_read_lights(const gltf_document *document);

#endif
