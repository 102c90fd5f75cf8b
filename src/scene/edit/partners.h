/* Which of a character's nodes and morphs are meant by those of another file. */
#ifndef SWIVEL_SCENE_EDIT_PARTNERS_H
#define SWIVEL_SCENE_EDIT_PARTNERS_H

#include "scene/edit/editor.h"

enum { SWVI_NO_PARTNER = -1, SWVI_SEVERAL_PARTNERS = -2 };

/* By the other scene's node: the character's, or one of the above. No two get the same. */
swv_status swvi_find_node_partners(int32_t **out, swvi_arena *arena, const swv_scene *character,
                                   const swv_scene *other);

/* By the character's blend channel: the other scene's, or SWVI_NO_PARTNER. */
swv_status swvi_find_channel_partners(int32_t **out, swvi_arena *arena, const swv_scene *character,
                                      const swv_scene *other);

#endif
