/* What the stacks of 7x00 and the takes of 6100 both become: lists of tracks. */
#ifndef SWIVEL_IO_FBX_ANIMATION_TRACKS_H
#define SWIVEL_IO_FBX_ANIMATION_TRACKS_H

#include "io/fbx/document/document.h"
#include "io/fbx/mesh/channels.h"
#include "scene/animation/animation.h"

typedef struct fbx_animation_reader {
    const fbx_document *document;
    const fbx_channels *channels;
    double ticks_per_second;
    /* Of the animation being read: its swvi_track, and those that are of visibility. */
    swvi_array tracks, switches;
} fbx_animation_reader;

/* Starts a track for this property, with the values that stand where the file gives none. *out is
 * NULL if the scene does not use the property; else it is valid until the next call. */
swv_status swvi_fbx_add_track(swvi_track **out, fbx_animation_reader *reader,
                              const fbx_object *object, swvi_text property, size_t layer);

/* Sets the constant of one of a track's signals to the value that it would replace. */
void swvi_fbx_hold_stored_value(swvi_track *track, size_t axis, const swv_scene *scene);

/* Gives the animation a track of steps for each node whose visibility it changes. */
swv_status swvi_fbx_add_visibility(swv_animation *animation, fbx_animation_reader *reader);

/* Makes the tracks so far the scene's next animation. range is the
 * start and the end, in ticks. */
swv_status swvi_fbx_add_animation(fbx_animation_reader *reader, swvi_text name,
                                  const double range[2], const swvi_layer *layers);

#endif
