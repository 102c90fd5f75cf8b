/* Numbers the blend channels, for the readers of meshes and of animation.
 *
 * In 7x00 a channel is a Deformer of subclass BlendShapeChannel, and its scene_index is its number.
 * Up to 7100 it may be a Shape record in a Model or Geometry, driven by the property of that name.
 * The file holds percentages and the scene fractions. No channel is numbered if meshes are skipped.
 */
#ifndef SWIVEL_IO_FBX_MESH_CHANNELS_H
#define SWIVEL_IO_FBX_MESH_CHANNELS_H

#include <stdint.h>

#include "io/fbx/document/document.h"

/* The Shape records of one Model or Geometry, which have consecutive channels. */
typedef struct fbx_own_shapes {
    size_t first_channel, count;
    swvi_map by_name;
} fbx_own_shapes;

typedef struct fbx_channels {
    const fbx_object *objects;
    fbx_own_shapes *by_object; /* NULL if no channel is numbered */
} fbx_channels;

/* Fills the scene's blend_channels. */
swv_status swvi_fbx_read_channels(fbx_channels *out, fbx_document *document);

/* The channel that this property (as stored) of this object drives, or -1: "DeformPercent" of a
 * channel object, or a shape's name on its holder. */
int32_t swvi_fbx_find_channel(const fbx_channels *channels, const fbx_object *object,
                              swvi_text property);

/* NULL if no channel is numbered. */
const fbx_own_shapes *swvi_fbx_own_shapes(const fbx_channels *channels, const fbx_object *object);

#endif
