/* What a glTF animation channel drives: a node and a path, or KHR_animation_pointer's pointer. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_CHANNEL_TARGET_H
#define SWIVEL_IO_GLTF_DOCUMENT_CHANNEL_TARGET_H

#include "io/gltf/document/document.h"

typedef struct gltf_channel_target {
    size_t node; /* the file's; GLTF_NONE if the channel drives no node's transform or weights */
    swv_track_kind kind;
    size_t weight;      /* the one morph target that a pointer names, unchecked; else GLTF_NONE */
    size_t owner;       /* the node that it names, whatever it drives there; else GLTF_NONE */
    bool is_length;     /* of a camera, light or volume */
    size_t thickens;    /* the material whose volume's thickness it is, unchecked; else GLTF_NONE */
    bool is_visibility; /* of the owner */
} gltf_channel_target;

#define GLTF_VISIBILITY_POINTER "/extensions/" GLTF_VISIBILITY "/visible"

const char *swvi_gltf_path_name(swv_track_kind kind);

/* target is the channel's member of that name. After a failure, node is still valid or none. */
swv_status swvi_gltf_read_channel_target(gltf_channel_target *out, const gltf_document *document,
                                         gltf_value target);

#endif
