/* The times at which an animation is true: its keys and, where those are sparse, the file's frames.
 * Each call works on an array of swvi_key_time, which it leaves merged. They fail with no message:
 * with SWV_ERR_MEMORY, or with SWV_ERR_LIMIT past `most` frames. */
#ifndef SWIVEL_SCENE_KEYS_FRAMES_H
#define SWIVEL_SCENE_KEYS_FRAMES_H

#include "scene/scene.h"

/* In seconds. Keys this close are frames, and those closer than the second are one jump. */
#define SWVI_DENSE_GAP (1.0 / 20 + 1e-6)
#define SWVI_SAME_TIME 1e-6

/* Nodes or blend channels that share their frames. */
typedef struct swvi_frame_query {
    const swv_animation *animation;
    swv_span span;
    const swvi_driven *const *members;
    size_t member_count;
    bool is_mixed; /* their values are multiplied together, so no motion is straight */
    size_t most;
} swvi_frame_query;

/* Replaces the array's contents. Frames are left out where all members stand still, or move in a
 * straight line, as keys that are true at both ends of such a gap are true all through it. */
swv_status swvi_find_frames(swvi_array *frames, const swvi_frame_query *query);

/* Whether the members do more than that between two of their frames. */
bool swvi_bends_between(const swvi_frame_query *query, double from, double to);

/* Adds frames where a node turns too far between two for slerp to follow. angles is scratch, an
 * array of swv_vec3_d. *cost receives how many frames the search counts for. */
swv_status swvi_add_turn_frames(size_t *cost, swvi_array *frames, swvi_array *angles,
                                const swvi_frame_query *query);

/* Adds the frames of another rate, and marks those. */
swv_status swvi_add_grid_frames(swvi_array *frames, double rate, const swvi_frame_query *query);

#endif
