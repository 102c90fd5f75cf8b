/* The steps of reading a scene, in their order. */
#ifndef SWIVEL_IO_GLTF_READ_PARTS_H
#define SWIVEL_IO_GLTF_READ_PARTS_H

#include "io/gltf/document/kept.h"

/* An item's origin, by its index in the file. */
static inline swvi_origin swvi_gltf_origin(const gltf_document *document, size_t index)
{
    return (swvi_origin){.number = document->kept ? (uint32_t)index + 1 : 0};
}

/* Names, kinds, parents and transforms. Sets the document's scene_nodes. */
swv_status swvi_gltf_read_nodes(gltf_document *document);
/* Which nodes are in the chosen scene, hidden or pinned, and where the whole world is. */
swv_status swvi_gltf_read_standing(const gltf_document *document);
swv_status swvi_gltf_read_cameras(const gltf_document *document);
swv_status swvi_gltf_read_lights(const gltf_document *document);

/* The blend channels that a node's `weights` are, in order: weight i is channel first + i. */
typedef struct gltf_node_weights {
    size_t first, count;
} gltf_node_weights;

/* Gives each node a channel for each morph target of its mesh, and reads no
 * buffer. *out is by the file's node index, and lasts until the load ends. */
swv_status swvi_gltf_read_blend_channels(const gltf_node_weights **out, gltf_document *document);

/* Primitives should agree; one with fewer targets stays still under the others. */
swv_status swvi_gltf_count_targets(size_t *out, gltf_value mesh);

/* From extras.targetNames, where exporters put it, or else "#index". In the scene's arena. */
swv_status swvi_gltf_target_name(const char **out, gltf_value mesh, size_t target);

/* Does nothing under SWV_LOAD_SKIP_MESHES. The file's mesh i, as
 * swvi_gltf_reference finds it, is the scene's mesh i, whether or not a node shows it. Those that
 * join the several meshes of a 1.0 node come after them. */
swv_status swvi_gltf_read_meshes(gltf_document *document, const gltf_node_weights *weights);

/* A step of that, for EXT_mesh_gpu_instancing. */
swv_status swvi_gltf_read_copies(swv_mesh_instance *instance, gltf_document *document,
                                 gltf_value node);

/* Does nothing under SWV_LOAD_SKIP_ANIMATION. */
swv_status swvi_gltf_read_animations(gltf_document *document, const gltf_node_weights *weights);

/* The last step of that for glTF 1.0, where animations play together: the scene's become its parts,
 * and those that drive different things are joined. */
swv_status swvi_gltf_join_animations(swvi_build *build);

/* Colliders and gravity. Reads no buffer, and does nothing under SWV_LOAD_SKIP_PHYSICS. */
swv_status swvi_gltf_read_physics(const gltf_document *document);

#endif
