#include <swivel/placement.h>

#include "physics/hull_layout.h"

size_t swv_shape_hull_count(swv_shape_type type, size_t segments)
{
    if (type == SWV_SHAPE_BOX)
        return HULL_BOX_CORNERS;
    if (segments < HULL_MIN_SEGMENTS || segments > HULL_MAX_SEGMENTS)
        return 0;
    const size_t caps = 2 * ((hull_cap_steps(segments) - 1) * segments + 1);
    switch (type) {
    case SWV_SHAPE_SPHERE:
        return segments + caps;
    case SWV_SHAPE_CAPSULE:
        return 2 * segments + caps;
    case SWV_SHAPE_CYLINDER:
        return 2 * segments;
    case SWV_SHAPE_CONE:
        return segments + 1;
    default:
        return 0;
    }
}
