/* glTF animations, as plain tracks of the scene. */
#ifndef SWIVEL_IO_GLTF_ANIMATION_H
#define SWIVEL_IO_GLTF_ANIMATION_H

#include "io/gltf/mesh.h"

/* After the blend channels; does nothing under SWV_LOAD_SKIP_ANIMATION. */
swv_status swvi_gltf_read_animations(gltf_document *document, const gltf_node_weights *weights);

#endif
