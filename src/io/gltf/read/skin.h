/* The skin that a glTF node puts on its mesh. */
#ifndef SWIVEL_IO_GLTF_READ_SKIN_H
#define SWIVEL_IO_GLTF_READ_SKIN_H

#include "io/gltf/document/document.h"

/* Start from {.document = document}. */
typedef struct gltf_skin_reader {
    gltf_document *document;
    swv_scene_skin *skins;           /* by the file's index; inverse_binds is NULL until read */
    struct gltf_joint_index *joints; /* 1.0's nodes by jointName, once needed */
} gltf_skin_reader;

/* The file's skin `index` as its node `node` uses it. It must have joints_needed joints. */
swv_status swvi_gltf_read_skin(const swv_scene_skin **out, gltf_skin_reader *reader, size_t node,
                               size_t index, size_t joints_needed);

/* After all nodes: keeps the binds of each skin, and gives the scene those that none has used. */
swv_status swvi_gltf_keep_skins(gltf_skin_reader *reader);

/* For 1.0: the scene's node for each of a skin's jointNames, under the node's `skeletons`. */
swv_status swvi_gltf_find_joints(uint32_t *out, size_t count, gltf_skin_reader *reader,
                                 gltf_value names, gltf_value skeletons);

#endif
