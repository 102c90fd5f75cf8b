/* The steps of swvi_make_plain. Until its end, nodes keep their numbers and helpers follow them. */
#ifndef SWIVEL_SCENE_CONVERT_PLAIN_H
#define SWIVEL_SCENE_CONVERT_PLAIN_H

#include "scene/convert/convert.h"
#include "scene/keys/bake.h"

typedef struct swvi_plain_maker {
    swvi_build *build;
    swvi_conversion *conversion;
    const swv_scene *source;
    swvi_baker baker;
    uint32_t *parts[SWVI_PART_COUNT]; /* by the source's node: the node of each part that it has */
    const char **reasons;             /* by the source's node: why its mesh is on a child */
} swvi_plain_maker;

/* Whether an animation is in the result at all, and whether its own keys cannot stand there. */
bool swvi_is_converted(const swv_animation *animation);
bool swvi_needs_baking(const swv_animation *animation, const swv_timing *timing);

swv_status swvi_plain_add_animations(swvi_plain_maker *maker);

#endif
