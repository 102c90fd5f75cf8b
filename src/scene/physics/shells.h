/* The triangles of a mesh as the boundary of a solid, where they are one. */
#ifndef SWIVEL_SCENE_PHYSICS_SHELLS_H
#define SWIVEL_SCENE_PHYSICS_SHELLS_H

#include "scene/scene.h"

/* `triangles` holds three points for each of the mesh's. *out receives them with every shell facing
 * the same way, but for hollows in the largest. It is NULL if the mesh is open, or has a shell that
 * encloses nothing, as one with two sides does. */
swv_status swvi_orient_shells(const uint32_t **out, swvi_arena *arena, const swv_scene_mesh *mesh,
                              const uint32_t *triangles);

#endif
