/* Which of a character's nodes and morphs are meant by those of another file. */
#ifndef SWIVEL_SCENE_EDIT_PARTNERS_H
#define SWIVEL_SCENE_EDIT_PARTNERS_H

#include "scene/edit/editor.h"

enum { SWVI_NO_PARTNER = -1, SWVI_SEVERAL_PARTNERS = -2 };

/* By the other scene's node: the character's, or one of the above. No two get the same. */
swv_status swvi_find_node_partners(int32_t **out, swvi_arena *arena, const swv_scene *character,
                                   const swv_scene *other);

/* A channel's weight or, given its morph, the weight that it gives one shape; times a factor. */
typedef struct swvi_weight_source {
    const swv_mesh_morph *morph;
    uint32_t channel, shape;
    double factor;
} swvi_weight_source;

/* Those of the other scene's that add up to one of the character's weights. */
typedef struct swvi_weight_partners {
    const swvi_weight_source *items;
    size_t count;
} swvi_weight_partners;

/* By the character's blend channel. */
swv_status swvi_find_channel_partners(swvi_weight_partners **out, swvi_arena *arena,
                                      const swv_scene *character, const swv_scene *other);

#endif
