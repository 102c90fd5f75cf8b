/* Numbers the blend channels, for the readers of meshes and of animation.
 *
 * In 7x00 a channel is a Deformer of subclass BlendShapeChannel, and its scene_index is its number.
 * In 6100 it is a Shape record in a Model, driven by the Model's property of the same name. The
 * file holds percentages and the scene fractions. No channel is numbered if meshes are skipped. */
#ifndef SWIVEL_IO_FBX_CHANNELS_H
#define SWIVEL_IO_FBX_CHANNELS_H

#include <stdint.h>

#include "io/fbx/document.h"

/* The Shape records of one Model, which have consecutive channels. */
typedef struct fbx_model_shapes {
    size_t first_channel, count;
    swvi_map by_name;
} fbx_model_shapes;

typedef struct fbx_channels {
    fbx_model_shapes *by_node; /* NULL if no channel is numbered */
} fbx_channels;

/* Fills the scene's blend_channels. The nodes must have been read. */
swv_status swvi_fbx_read_channels(fbx_channels *out, fbx_document *document);

/* The channel that this property (as stored) of this object drives, or -1: "DeformPercent" of a
 * channel object, or a shape's name on a Model. */
int32_t swvi_fbx_find_channel(const fbx_channels *channels, const fbx_object *object,
                              swvi_text property);

/* Whether the object is a Deformer of this subclass. */
bool swvi_fbx_is_deformer(const fbx_object *object, const char *subclass);

#endif
