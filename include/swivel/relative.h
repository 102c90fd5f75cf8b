/** @file
 *  A point, direction or transform given in one node's space, expressed in another's.
 *
 *  from_world and to_world are the two nodes' affine world matrices. Either may be NULL for world
 *  space. Their origins are subtracted first, so two neighbours far from the origin lose no
 *  precision. Each call fails with SWV_ERR_SINGULAR if to_world has no inverse, with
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

/** The local matrix that has, under to_world, the world matrix that affine has under from_world. */
SWV_API swv_status swv_relative_transform_f(swv_mat4_f *out, const swv_mat4_f *affine,
                                            const swv_mat4_f *from_world,
                                            const swv_mat4_f *to_world);
SWV_API swv_status swv_relative_transform_d(swv_mat4_d *out, const swv_mat4_d *affine,
                                            const swv_mat4_d *from_world,
                                            const swv_mat4_d *to_world);

SWV_END_DECLS

#endif
