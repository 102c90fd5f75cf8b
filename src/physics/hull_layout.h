/* How the points of a primitive's hull are spread. */
#ifndef SWIVEL_PHYSICS_HULL_LAYOUT_H
#define SWIVEL_PHYSICS_HULL_LAYOUT_H

#include <stddef.h>

enum { HULL_BOX_CORNERS = 8, HULL_MIN_SEGMENTS = 3, HULL_MAX_SEGMENTS = 1024 };

/* Steps from equator to pole, each no wider than a segment. */
static inline size_t hull_cap_steps(size_t segments)
{
    return (segments + 3) / 4;
}

#endif
