/* The formulas of the node operations, on a TRS or a part of one. node.h gives their contracts, and
 * declares those that are public. */
#ifndef SWIVEL_TRANSFORM_NODE_MOTION_H
#define SWIVEL_TRANSFORM_NODE_MOTION_H

#include <swivel/euler.h>
#include <swivel/node.h>

#include "simd/real.h"

/* Of a node's Euler angles. */
enum { NODE_ORDER = SWV_INTRINSIC_YXZ };

vec3_r SWV_P(swvi_trs_local_offset)(const trs_r *trs, vec3_r offset);
swv_status SWV_P(swvi_trs_get_position_local)(vec3_r *out, const trs_r *trs);
swv_status SWV_P(swvi_point_from_world)(vec3_r *out, const mat4_r *parent_world, vec3_r position);
swv_status SWV_P(swvi_trs_rotate_around)(trs_r *trs, const mat4_r *parent_world, vec3_r point,
                                         vec3_r axis, real angle, real *residual);

#endif
