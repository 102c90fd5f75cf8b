/** @file
 *  A point, direction or transform given in one node's space, expressed in another's.
 *
 *  The two nodes are given by their affine world matrices. Either may be NULL for world space.
 *  Their origins are subtracted first, so two neighbours far from the origin lose no precision.
 *  Each call fails with SWV_ERR_SINGULAR if the second has no inverse, with
 *  SWV_ERR_NOT_FINITE for an infinity or NaN, and with SWV_ERR_ARGUMENT for another NULL pointer.
 */
#ifndef SWIVEL_RELATIVE_H
#define SWIVEL_RELATIVE_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** to_world^-1 * from_world. For arrays, hand it to swv_mat4_transform_points_n and its kin. */
SWV_API swv_status swv_relative_mat4_f(swv_mat4_f *out, const swv_mat4_f *from_world,
                                       const swv_mat4_f *to_world);
SWV_API swv_status swv_relative_mat4_d(swv_mat4_d *out, const swv_mat4_d *from_world,
                                       const swv_mat4_d *to_world);

/** The same place in the world. */
SWV_API swv_status swv_relative_point_f(swv_vec3_f *out, swv_vec3_f point,
                                        const swv_mat4_f *from_world, const swv_mat4_f *to_world);
SWV_API swv_status swv_relative_point_d(swv_vec3_d *out, swv_vec3_d point,
                                        const swv_mat4_d *from_world, const swv_mat4_d *to_world);

/** The same vector in the world. It takes both nodes' scale, and is not normalised. */
SWV_API swv_status swv_relative_direction_f(swv_vec3_f *out, swv_vec3_f direction,
                                            const swv_mat4_f *from_world,
                                            const swv_mat4_f *to_world);
SWV_API swv_status swv_relative_direction_d(swv_vec3_d *out, swv_vec3_d direction,
                                            const swv_mat4_d *from_world,
                                            const swv_mat4_d *to_world);

/** The local matrix that keeps a node where it is in the world when its parent changes. All are
 *  affine, and out may be any of them. A NULL parent is the world itself, so with a NULL
 *  old_parent_world this turns a world matrix into a local one. */
SWV_API swv_status swv_mat4_reparent_f(swv_mat4_f *out, const swv_mat4_f *local,
                                       const swv_mat4_f *old_parent_world,
                                       const swv_mat4_f *new_parent_world);
SWV_API swv_status swv_mat4_reparent_d(swv_mat4_d *out, const swv_mat4_d *local,
                                       const swv_mat4_d *old_parent_world,
                                       const swv_mat4_d *new_parent_world);

/** The same for a TRS, whose rotation is normalised here. The position is always kept. Shear that
 *  the node would need is dropped and goes to residual, as in swv_mat4_to_trs_f(). Negative scales
 *  stay on their axes unless just one of the parents mirrors, and zero scales lose no rotation. */
SWV_API swv_status swv_trs_reparent_f(swv_trs_f *out, const swv_trs_f *local,
                                      const swv_mat4_f *old_parent_world,
                                      const swv_mat4_f *new_parent_world, float *residual);
SWV_API swv_status swv_trs_reparent_d(swv_trs_d *out, const swv_trs_d *local,
                                      const swv_mat4_d *old_parent_world,
                                      const swv_mat4_d *new_parent_world, double *residual);

SWV_END_DECLS

#endif
