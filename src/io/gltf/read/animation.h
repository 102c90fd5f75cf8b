/* glTF animations, as plain tracks of the scene. */
#ifndef SWIVEL_IO_GLTF_READ_ANIMATION_H
#define SWIVEL_IO_GLTF_READ_ANIMATION_H

#include "io/gltf/read/mesh.h"

/* After the blend channels; does nothing under SWV_LOAD_SKIP_ANIMATION. */
swv_status swvi_gltf_read_animations(gltf_document *document, const gltf_node_weights *weights);

/* The last step of that for glTF 1.0, where animations play together: the scene's become its parts,
 * and those that drive different things are joined. */
swv_status swvi_gltf_join_animations(swvi_build *build);

#endif
