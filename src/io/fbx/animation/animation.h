/* Reading the animations. */
#ifndef SWIVEL_IO_FBX_ANIMATION_ANIMATION_H
#define SWIVEL_IO_FBX_ANIMATION_ANIMATION_H

#include "io/fbx/animation/tracks.h"

/* Fills the scene's animations, unless the load skips them. */
swv_status swvi_fbx_read_animations(const fbx_document *document, const fbx_channels *channels);

/* That for 7x00, and for 6100. */
swv_status swvi_fbx_read_stacks(fbx_animation_reader *reader);
swv_status swvi_fbx_read_takes(fbx_animation_reader *reader);

#endif
