/* Where an item came from, so that a writer can carry over what the scene does not model. Passes
 * only keep this, and mark what they change. */
#ifndef SWIVEL_SCENE_ORIGIN_H
#define SWIVEL_SCENE_ORIGIN_H

#include <stdint.h>

enum {
    SWVI_CHANGED = 1,   /* its own numbers: a transform, points, key values, dimensions or a name */
    SWVI_TURNED = 2,    /* a mesh's normals and tangents */
    SWVI_MIRRORED = 4,  /* a mesh's winding */
    SWVI_RETIMED = 8,   /* a track's times */
    SWVI_RESPACED = 16, /* the space in which a node holds things */
    SWVI_REWEIGHED = 32 /* a mesh's skin weights */
};

/* All zero for an item that is not from a kept source. */
typedef struct swvi_origin {
    uint32_t number; /* its place in its list there, counted from 1 */
    uint32_t marks;
} swvi_origin;

#endif
