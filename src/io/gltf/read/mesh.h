/* glTF meshes, with their skins and morph targets, and where each went in the scene. */
#ifndef SWIVEL_IO_GLTF_READ_MESH_H
#define SWIVEL_IO_GLTF_READ_MESH_H

#include "io/gltf/document/document.h"

/* The blend channels that a node's `weights` are, in order: weight i is channel first + i. */
typedef struct gltf_node_weights {
    size_t first, count;
} gltf_node_weights;

/* After the nodes. Gives each node a channel for each morph target of its mesh, and reads no
 * buffer. *out is by the file's node index, and lasts until the load ends. */
swv_status swvi_gltf_read_blend_channels(const gltf_node_weights **out, gltf_document *document);

/* Primitives should agree; one with fewer targets stays still under the others. */
swv_status swvi_gltf_count_targets(size_t *out, gltf_value mesh);

/* From extras.targetNames, where exporters put it, or else "#index". In the scene's arena. */
swv_status swvi_gltf_target_name(const char **out, gltf_value mesh, size_t target);

/* After the blend channels; does nothing under SWV_LOAD_SKIP_MESHES. The file's mesh i, as
 * swvi_gltf_reference finds it, is the scene's mesh i, whether or not a node shows it. Those that
 * join the several meshes of a 1.0 node come after them. */
swv_status swvi_gltf_read_meshes(gltf_document *document, const gltf_node_weights *weights);

#endif
