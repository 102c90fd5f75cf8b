/* The numbers of colliders and bodies, in a node's new space. Failures have no message. */
#ifndef SWIVEL_SCENE_BUILD_RESPACE_PHYSICS_H
#define SWIVEL_SCENE_BUILD_RESPACE_PHYSICS_H

#include "scene/scene.h"

/* offset becomes space * offset * taken^-1. */
swv_status swvi_respace_offset(swv_mat4_d *offset, const swv_mat4_d *space,
                               const swv_mat4_d *taken);

/* Its shape takes what it can of `space`, and its offset the rest. *taken receives the matrix for
 * its mesh, which is subtree_space if it joins a subtree. */
swv_status swvi_respace_collider(swv_mat4_d *taken, swvi_collider *collider,
                                 const swv_mat4_d *space, const swv_mat4_d *subtree_space,
                                 const swv_frame_change *change);

swv_status swvi_respace_body(swvi_rigid_body *body, const swv_mat4_d *space,
                             const swv_frame_change *change);

#endif
