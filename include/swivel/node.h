/** @file
 *  Moving and turning a node in its own space or the world's, as in Babylon.js, and the same for a
 *  TRS and a pivot chain.
 *
 *  Below, p, R and S are the node's position, rotation and scale, and P is parent_world: an affine
 *  matrix, or NULL for a node without a parent. It is read only by operations in world space.
 *  A stored quaternion may have any length, and a zero one counts as the identity.
 *
 *  A call that returns a status changes nothing when it fails:
 *  - SWV_ERR_ARGUMENT: space is no swv_space, or a chain's order is no order;
 *  - SWV_ERR_NOT_FINITE: a number that it reads is infinite or NaN, or the result overflows;
 *  - SWV_ERR_SINGULAR: the operation is in world space, and P has no inverse;
 *  - SWV_ERR_DEGENERATE: the axis of a turn, or a quaternion to set, is zero. */
#ifndef SWIVEL_NODE_H
#define SWIVEL_NODE_H

#include <stdbool.h>

#include "pivot.h"

SWV_BEGIN_DECLS

/** The local transform T(position) * R * S(scale). R is quat if use_quat is set, and otherwise the
 *  angles in rotation, in radians and in the order SWV_INTRINSIC_YXZ. */
typedef struct swv_node_f {
    swv_vec3_f position, rotation;
    swv_quat_f quat;
    swv_vec3_f scale;
    bool use_quat;
} swv_node_f;

typedef struct swv_node_d {
    swv_vec3_d position, rotation;
    swv_quat_d quat;
    swv_vec3_d scale;
    bool use_quat;
} swv_node_d;

/** Whose axes a direction is given in: the node's own, or the world's. */
typedef int32_t swv_space;
enum { SWV_SPACE_LOCAL = 0, SWV_SPACE_WORLD = 1 };

/** A node at its parent's origin, with zero angles and a scale of 1. */
SWV_API swv_node_f swv_node_identity_f(void);
SWV_API swv_node_d swv_node_identity_d(void);

/** The node that holds trs, with its quaternion as it is. */
SWV_API swv_node_f swv_node_from_trs_f(const swv_trs_f *trs);
SWV_API swv_node_d swv_node_from_trs_d(const swv_trs_d *trs);

/** The node's local transform, with a unit rotation. */
SWV_API swv_trs_f swv_node_to_trs_f(const swv_node_f *node);
SWV_API swv_trs_d swv_node_to_trs_d(const swv_node_d *node);

/** The world matrix P * T(p) * R * S. */
SWV_API swv_mat4_f swv_node_world_f(const swv_node_f *node, const swv_mat4_f *parent_world);
SWV_API swv_mat4_d swv_node_world_d(const swv_node_d *node, const swv_mat4_d *parent_world);

/** Sets p = R * S * position: a position along the node's own axes, in its own units. */
SWV_API void swv_node_set_position_local_f(swv_node_f *node, swv_vec3_f position);
SWV_API void swv_node_set_position_local_d(swv_node_d *node, swv_vec3_d position);

/** The reverse: S^-1 * R^-1 * p. Fails with SWV_ERR_SINGULAR if a scale is zero. */
SWV_API swv_status swv_node_position_local_f(swv_vec3_f *out, const swv_node_f *node);
SWV_API swv_status swv_node_position_local_d(swv_vec3_d *out, const swv_node_d *node);

/** Adds R * S * offset to p. */
SWV_API void swv_node_locally_translate_f(swv_node_f *node, swv_vec3_f offset);
SWV_API void swv_node_locally_translate_d(swv_node_d *node, swv_vec3_d offset);

/** Moves the node by distance * axis. The axis is not normalised, and may be zero. A local move
 *  includes the node's own scale; a world move is exact under any parent that has an inverse. */
SWV_API swv_status swv_node_translate_f(swv_node_f *node, const swv_mat4_f *parent_world,
                                        swv_vec3_f axis, float distance, swv_space space);
SWV_API swv_status swv_node_translate_d(swv_node_d *node, const swv_mat4_d *parent_world,
                                        swv_vec3_d axis, double distance, swv_space space);

/** Moves the node's origin to a point in the world. */
SWV_API swv_status swv_node_set_world_position_f(swv_node_f *node, const swv_mat4_f *parent_world,
                                                 swv_vec3_f position);
SWV_API swv_status swv_node_set_world_position_d(swv_node_d *node, const swv_mat4_d *parent_world,
                                                 swv_vec3_d position);

/** Turns the node about its origin, by angle radians about an axis of any length but zero. The node
 *  then holds a unit quaternion, and zero angles. Its position and scale stay.
 *
 *  A local turn is R * Rot(axis, angle). A world turn is rigid under a parent of uniform scale,
 *  mirrored or not. Under any other it would take shear, so the node turns by the same angle about
 *  the same line in its parent's space. residual, unless NULL, receives |W - V| / |V| in the
 *  Frobenius norm, where W is the new 3x3 world matrix and V the old one turned rigidly: a few
 *  epsilon where the turn is rigid, and 0 for a local one. */
SWV_API swv_status swv_node_rotate_f(swv_node_f *node, const swv_mat4_f *parent_world,
                                     swv_vec3_f axis, float angle, swv_space space,
                                     float *residual);
SWV_API swv_status swv_node_rotate_d(swv_node_d *node, const swv_mat4_d *parent_world,
                                     swv_vec3_d axis, double angle, swv_space space,
                                     double *residual);

/** As a world swv_node_rotate, about a line through the world point `point`. The origin follows its
 *  circle under any parent. For a line in the parent's space, pass NULL as parent_world. */
SWV_API swv_status swv_node_rotate_around_f(swv_node_f *node, const swv_mat4_f *parent_world,
                                            swv_vec3_f point, swv_vec3_f axis, float angle,
                                            float *residual);
SWV_API swv_status swv_node_rotate_around_d(swv_node_d *node, const swv_mat4_d *parent_world,
                                            swv_vec3_d point, swv_vec3_d axis, double angle,
                                            double *residual);

/** Turns the node about its own axes by Euler angles: R * Ry * Rx * Rz. A node with a quaternion
 *  gets a unit one, and a node with angles gets those of swv_quat_to_euler. */
SWV_API void swv_node_add_rotation_f(swv_node_f *node, swv_vec3_f angles);
SWV_API void swv_node_add_rotation_d(swv_node_d *node, swv_vec3_d angles);

/** The unit rotation nearest to P * R. Where P mirrors, the node's x axis counts as the reversed
 *  one, as in swv_mat4_to_trs without a hint. The node's own scale plays no part. */
SWV_API swv_quat_f swv_node_world_rotation_f(const swv_node_f *node,
                                             const swv_mat4_f *parent_world);
SWV_API swv_quat_d swv_node_world_rotation_d(const swv_node_d *node,
                                             const swv_mat4_d *parent_world);

/** Gives the node the unit quaternion, and zero angles, for which swv_node_world_rotation is
 *  rotation, which is normalised here. A parent of non-uniform scale may skew the node's axes away
 *  from those asked for: residual, unless NULL, receives the part of P * R that does not lie along
 *  them, relative to the whole, in the Frobenius norm. */
SWV_API swv_status swv_node_set_world_rotation_f(swv_node_f *node, const swv_mat4_f *parent_world,
                                                 swv_quat_f rotation, float *residual);
SWV_API swv_status swv_node_set_world_rotation_d(swv_node_d *node, const swv_mat4_d *parent_world,
                                                 swv_quat_d rotation, double *residual);

/** swv_node_translate for a TRS. Only its translation changes. */
SWV_API swv_status swv_trs_translate_f(swv_trs_f *trs, const swv_mat4_f *parent_world,
                                       swv_vec3_f axis, float distance, swv_space space);
SWV_API swv_status swv_trs_translate_d(swv_trs_d *trs, const swv_mat4_d *parent_world,
                                       swv_vec3_d axis, double distance, swv_space space);

/** swv_node_rotate for a TRS. Only its rotation changes, to a unit quaternion. */
SWV_API swv_status swv_trs_rotate_f(swv_trs_f *trs, const swv_mat4_f *parent_world, swv_vec3_f axis,
                                    float angle, swv_space space, float *residual);
SWV_API swv_status swv_trs_rotate_d(swv_trs_d *trs, const swv_mat4_d *parent_world, swv_vec3_d axis,
                                    double angle, swv_space space, double *residual);

/** swv_node_world_rotation for a TRS. */
SWV_API swv_quat_f swv_trs_world_rotation_f(const swv_trs_f *trs, const swv_mat4_f *parent_world);
SWV_API swv_quat_d swv_trs_world_rotation_d(const swv_trs_d *trs, const swv_mat4_d *parent_world);

/** swv_node_set_world_rotation for a TRS. Only its rotation changes. */
SWV_API swv_status swv_trs_set_world_rotation_f(swv_trs_f *trs, const swv_mat4_f *parent_world,
                                                swv_quat_f rotation, float *residual);
SWV_API swv_status swv_trs_set_world_rotation_d(swv_trs_d *trs, const swv_mat4_d *parent_world,
                                                swv_quat_d rotation, double *residual);

/** swv_node_translate for a pivot chain, whose own axes include its pre- and post-rotation. Only
 *  its translation changes. */
SWV_API swv_status swv_pivot_chain_translate_f(swv_pivot_chain_f *chain,
                                               const swv_mat4_f *parent_world, swv_vec3_f axis,
                                               float distance, swv_space space);
SWV_API swv_status swv_pivot_chain_translate_d(swv_pivot_chain_d *chain,
                                               const swv_mat4_d *parent_world, swv_vec3_d axis,
                                               double distance, swv_space space);

/** swv_node_rotate for a pivot chain, which turns about its rotation pivot. angle is in radians.
 *  Only rotation_deg changes, to the angles nearest to its old ones, so they count whole turns. */
SWV_API swv_status swv_pivot_chain_rotate_f(swv_pivot_chain_f *chain,
                                            const swv_mat4_f *parent_world, swv_vec3_f axis,
                                            float angle, swv_space space, float *residual);
SWV_API swv_status swv_pivot_chain_rotate_d(swv_pivot_chain_d *chain,
                                            const swv_mat4_d *parent_world, swv_vec3_d axis,
                                            double angle, swv_space space, double *residual);

SWV_END_DECLS

#endif
