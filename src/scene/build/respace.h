/* Taking what nodes hold to new spaces: meshes, skins, colliders, bodies and joints. The caller
 * gives the nodes the transforms and keys that leave all that in its place. */
#ifndef SWIVEL_SCENE_BUILD_RESPACE_H
#define SWIVEL_SCENE_BUILD_RESPACE_H

#include "scene/build/build.h"

/* spaces has, for each node, an invertible matrix from its old space to its new one, or NULL to
 * leave it alone. With a matrix, its geometric transform goes into its mesh too. What no node holds
 * goes through the change of frame, which the matrices must include.
 *
 * The scene must still have its base's meshes. The first use of one decides its space, and a use in
 * another space gets a copy. */
swv_status swvi_respace(swvi_build *build, const swv_mat4_d *const *spaces,
                        const swv_frame_change *change);

#endif
