/* Geometry that only colliders use. It goes in the scene's arena, and is not one of its meshes. */
#ifndef SWIVEL_SCENE_BUILD_COLLIDER_MESH_H
#define SWIVEL_SCENE_BUILD_COLLIDER_MESH_H

#include <swivel/scene_physics.h>

#include "scene/build/build.h"

/* A capsule or cylinder along Y with a radius for each end. */
typedef struct swvi_taper {
    bool has_caps;
    double length; /* between the centres of its ends */
    double top_radius, bottom_radius;
} swvi_taper;

/* The sides of a box around it that is centred on its origin. */
swv_vec3_d swvi_taper_size(const swvi_taper *taper);

/* Makes the collider a hull of points on the taper, and sets its shape and bounding box. */
swv_status swvi_build_tapered_hull(swv_collider *collider, swvi_build *build,
                                   const swvi_taper *taper);

typedef struct swvi_mesh_part {
    const swv_scene_mesh *mesh;
    swv_mat4_d matrix;
} swvi_mesh_part;

/* The parts' points and triangles as one mesh, which is unavailable if a part is. Fails with
 * SWV_ERR_MEMORY, SWV_ERR_LIMIT or SWV_ERR_NOT_FINITE, and leaves the message to the caller. */
swv_status swvi_build_joined_mesh(const swv_scene_mesh **out, swvi_build *build,
                                  const swvi_mesh_part *parts, size_t count);

#endif
