/* New plain tracks for an animation that may have some already. */
#ifndef SWIVEL_SCENE_BUILD_TRACKS_H
#define SWIVEL_SCENE_BUILD_TRACKS_H

#include "scene/build/build.h"

/* Start from zeros. It grows in the build's scratch. */
typedef struct swvi_track_list {
    swvi_plain_track *items;
    size_t count, room;
} swvi_track_list;

/* Its keys must last. */
swv_status swvi_list_track(swvi_track_list *list, swvi_build *build, swvi_plain_track track);

/* What a node gives up: a bit for each swv_track_kind, and one for the curves of its chain. */
enum { SWVI_CHAIN_CURVES = 1 << SWV_TRACK_WEIGHT, SWVI_ALL_MOTION = 2 * SWVI_CHAIN_CURVES - 1 };

/* given_up is by node, or NULL. */
swv_status swvi_build_tracks(swvi_build *build, swv_animation *animation,
                             const swvi_track_list *added, const uint8_t *given_up);

#endif
