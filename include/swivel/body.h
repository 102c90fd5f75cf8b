/** @file
 *  Rigid bodies: their settings, their shapes as a compound, and the way back to their node. */
#ifndef SWIVEL_BODY_H
#define SWIVEL_BODY_H

#include "placement.h"

SWV_BEGIN_DECLS

/** The default gravity along the up axis, in metres per second squared. */
#define SWV_DEFAULT_GRAVITY (-9.8)

/** Which bodies may collide, as a bit for each of 32 groups. */
typedef struct swv_collision_filter {
    uint32_t groups; /**< The groups that the body is in. */
    uint32_t masks;  /**< The groups that it hits. */
} swv_collision_filter;

/** Whether each one's groups share a bit with the other's masks. All 32 bits count. */
SWV_API bool swv_filters_collide(swv_collision_filter a, swv_collision_filter b);

/** The settings of a rigid body. */
typedef struct swv_body_f {
    float mass; /**< In kilograms. */
    swv_collision_filter filter;
    bool is_static; /**< The simulation never moves it, whatever its mass. */
} swv_body_f;

typedef struct swv_body_d {
    double mass;
    swv_collision_filter filter;
    bool is_static;
} swv_body_d;

/** A moving body of mass 1, with groups and masks of 1. */
SWV_API swv_body_f swv_body_default_f(void);
SWV_API swv_body_d swv_body_default_d(void);

/** Gravity as a vector in the axes and unit of frame, from a signed number of metres per second
 *  squared along its up axis. swv_reframe_point takes it to another frame. Fails as
 *  swv_frame_check, or with SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_gravity_vector_f(swv_vec3_f *out, float gravity, swv_frame frame);
SWV_API swv_status swv_gravity_vector_d(swv_vec3_d *out, double gravity, swv_frame frame);

/** The pose of a node's body: the node's origin, and its axes made rigid as for a shape along Y.
 *  Fails with SWV_ERR_SINGULAR or SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_body_pose_f(swv_rigid_f *out, const swv_mat4_f *node_world);
SWV_API swv_status swv_body_pose_d(swv_rigid_d *out, const swv_mat4_d *node_world);

/** Many poses. Each is then multiplied by its center, unless that array is NULL: the frame from
 *  swv_mass_axes of the shapes as swv_shape_place_in_body places them. Bullet and ODE need a body
 *  there, and its shapes at the inverse of center times their poses.
 *
 *  Returns the number of matrices that fail. Their poses are all zeros. */
SWV_API size_t swv_body_pose_n_f(swv_rigid_f *out, size_t out_stride, const swv_mat4_f *node_world,
                                 size_t node_world_stride, const swv_rigid_f *center,
                                 size_t center_stride, size_t count);
SWV_API size_t swv_body_pose_n_d(swv_rigid_d *out, size_t out_stride, const swv_mat4_d *node_world,
                                 size_t node_world_stride, const swv_rigid_d *center,
                                 size_t center_stride, size_t count);

/** The world matrices of nodes whose bodies the simulation has moved from rest_pose to pose: pose *
 *  rest_pose^-1 * rest_world. A body may lie anywhere on its node, at its centre of mass too, and
 *  the node keeps its scale, shear and mirror. Rotations are normalised. swv_hierarchy_local then
 *  gives a ragdoll's local transforms. */
SWV_API void swv_body_to_world_n_f(swv_mat4_f *out, size_t out_stride, const swv_rigid_f *pose,
                                   size_t pose_stride, const swv_rigid_f *rest_pose,
                                   size_t rest_pose_stride, const swv_mat4_f *rest_world,
                                   size_t rest_world_stride, size_t count);
SWV_API void swv_body_to_world_n_d(swv_mat4_d *out, size_t out_stride, const swv_rigid_d *pose,
                                   size_t pose_stride, const swv_rigid_d *rest_pose,
                                   size_t rest_pose_stride, const swv_mat4_d *rest_world,
                                   size_t rest_world_stride, size_t count);

/** Places a shape relative to swv_body_pose of body_world, as a child of a compound. offset leads
 *  from the shape to the body's node, and NULL is the identity; for a shape on another node it is
 *  swv_relative_mat4 of the two world matrices. Fails as swv_shape_place. */
SWV_API swv_status swv_shape_place_in_body_f(swv_placement_f *out, const swv_shape_f *shape,
                                             const swv_mat4_f *offset,
                                             const swv_mat4_f *body_world);
SWV_API swv_status swv_shape_place_in_body_d(swv_placement_d *out, const swv_shape_d *shape,
                                             const swv_mat4_d *offset,
                                             const swv_mat4_d *body_world);

/** The local matrix that takes a node to where the simulation has moved its body. rest_world is the
 *  world matrix that the body was made from, whose scale, shear and mirror are kept. parent_world
 *  is the parent's present one, or NULL. pose->rotation is normalised. Fails with SWV_ERR_SINGULAR,
 *  SWV_ERR_NOT_FINITE, or SWV_ERR_DEGENERATE for a zero rotation. */
SWV_API swv_status swv_body_to_local_mat4_f(swv_mat4_f *out, const swv_rigid_f *pose,
                                            const swv_mat4_f *rest_world,
                                            const swv_mat4_f *parent_world);
SWV_API swv_status swv_body_to_local_mat4_d(swv_mat4_d *out, const swv_rigid_d *pose,
                                            const swv_mat4_d *rest_world,
                                            const swv_mat4_d *parent_world);

/** The same, as an update of the node's TRS, whose scale keeps its signs. A body that turns under a
 *  stretched parent needs shear: its origin is still right, and residual, unless NULL, receives
 *  what was dropped, as in swv_mat4_to_trs. */
SWV_API swv_status swv_body_to_local_trs_f(swv_trs_f *local, const swv_rigid_f *pose,
                                           const swv_mat4_f *rest_world,
                                           const swv_mat4_f *parent_world, float *residual);
SWV_API swv_status swv_body_to_local_trs_d(swv_trs_d *local, const swv_rigid_d *pose,
                                           const swv_mat4_d *rest_world,
                                           const swv_mat4_d *parent_world, double *residual);

SWV_END_DECLS

#endif
