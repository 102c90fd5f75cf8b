/* Frames as baking takes them: when to evaluate each, and what time its key gets. A jump becomes
 * two frames an instant apart. */
#ifndef SWIVEL_SCENE_KEYS_TIMELINE_H
#define SWIVEL_SCENE_KEYS_TIMELINE_H

#include "scene/keys/frames.h"

/* One animation, as it is to be baked. */
typedef struct swvi_clip {
    const swv_animation *animation; /* NULL for the stored pose */
    swv_span span;
    double grid_rate; /* to resample at, or 0 */
    bool as_floats;   /* key times have to be floats */
} swvi_clip;

enum {
    SWVI_FRAME_JUMPED = 1,  /* it ends a jump */
    SWVI_FRAME_INSTANT = 2, /* it is the side of a jump that nobody sees */
    SWVI_FRAME_SPARE = 4    /* it is off the grid, and gets a key only to keep a turn */
};

typedef struct swvi_timeline {
    size_t count;
    double *times;     /* on the source's clock */
    double *key_times; /* rising; NaN where floats have no room for a key */
    uint8_t *marks;
    double delay;
    bool has_jumps;
    bool loses_frames; /* some have no key at or near their own time */
} swvi_timeline;

/* The bytes of room that swvi_timeline_make needs. */
size_t swvi_timeline_size(const swvi_array *frames);
swvi_timeline swvi_timeline_make(void *room, const swvi_array *frames, const swvi_clip *clip);

/* The latest float that is not after a time, but for a double's rounding. A jump has then happened
 * by the time that the source gives for it. */
double swvi_float_time(double time);

#endif
