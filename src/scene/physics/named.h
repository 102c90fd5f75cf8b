/* Colliders that Unreal's prefixes and Godot's suffixes make of meshes. */
#ifndef SWIVEL_SCENE_PHYSICS_NAMED_H
#define SWIVEL_SCENE_PHYSICS_NAMED_H

#include "scene/build/build.h"

/* For a scene that has been read. Meshes that serve only for collisions are hidden. */
swv_status swvi_add_named_colliders(swvi_build *build);

/* Whether any node has a name of that form. */
bool swvi_may_name_colliders(const swvi_nodes *nodes);

#endif
