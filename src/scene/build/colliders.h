/* Colliders, and the hulls of their solids. Those are not among the scene's meshes. */
#ifndef SWIVEL_SCENE_BUILD_COLLIDERS_H
#define SWIVEL_SCENE_BUILD_COLLIDERS_H

#include "scene/build/build.h"

/* One on this node with every default, to be filled in and added. */
swvi_collider swvi_new_collider(swv_collider_source source, size_t node);
swv_status swvi_build_collider(swvi_build *build, const swvi_collider *collider);

/* Gives each KHR or OMI collider the nearest body of its kind on or above its node, and one by name
 * that of either kind. With none, it is fixed scenery. The nodes must be sorted. */
swv_status swvi_build_join_bodies(swvi_build *build);

/* The sides of a box around it that is centred on its origin. */
swv_vec3_d swvi_solid_size(const swvi_solid *solid);

/* Sets the shape, offset and bounding box that a collider shows of its solid. One with unequal
 * radii is a hull, whose points are made unless it has some. Failures have no message. */
swv_status swvi_show_solid(swvi_collider *collider, swvi_arena *arena);

#endif
