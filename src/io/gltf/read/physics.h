/* Colliders and gravity, from BLENDER_physics and the KHR and OMI physics extensions. */
#ifndef SWIVEL_IO_GLTF_READ_PHYSICS_H
#define SWIVEL_IO_GLTF_READ_PHYSICS_H

#include "io/gltf/document/document.h"

/* After the nodes and meshes. Reads no buffer, and does nothing under SWV_LOAD_SKIP_PHYSICS. */
swv_status swvi_gltf_read_physics(const gltf_document *document);

#endif
