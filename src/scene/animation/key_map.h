/* Taking a node's local TRS, and its keys, to other spaces. Each part is linear in the same part
 * alone, so times, interpolation and cubic tangents all stand. */
#ifndef SWIVEL_SCENE_ANIMATION_KEY_MAP_H
#define SWIVEL_SCENE_ANIMATION_KEY_MAP_H

#include <swivel/trs.h>

#include "scene/animation/animation.h"
#include "support/catalog.h"

typedef struct swvi_key_map {
    swv_frame_change change;       /* comes first */
    swv_mat4_d translation, scale; /* only the first may have an offset */
    swv_quat_d before, after;      /* on either side of the rotation */
} swvi_key_map;

swvi_key_map swvi_key_map_identity(void);
swv_trs_d swvi_key_map_trs(const swvi_key_map *map, const swv_trs_d *trs);

/* Takes one value of a track to another frame. */
void swvi_reframe_key(double *value, swv_track_kind kind, const swv_frame_change *change);

/* Tracks that shared their values, and are mapped alike, still do. Start from {.arena} for the new
 * values and {.made.arena} for scratch. */
typedef struct swvi_key_mapper {
    swvi_arena *arena;
    swvi_catalog made;
} swvi_key_mapper;

/* For a track of a node. One that the map leaves alone stays as it is. */
swv_status swvi_map_track(swvi_plain_track *track, swvi_key_mapper *mapper,
                          const swvi_key_map *map);

#endif
