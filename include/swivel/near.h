/** @file
 *  Approximate equality. Tolerances are absolute, and a value with a NaN is near nothing. */
#ifndef SWIVEL_NEAR_H
#define SWIVEL_NEAR_H

#include "types.h"

SWV_BEGIN_DECLS

/** Whether two points are at most a distance apart. */
SWV_API bool swv_vec3_is_near_f(swv_vec3_f a, swv_vec3_f b, float distance);
SWV_API bool swv_vec3_is_near_d(swv_vec3_d a, swv_vec3_d b, double distance);

/** Whether two rotations are at most an angle apart, whatever their signs and lengths. */
SWV_API bool swv_quat_is_near_f(swv_quat_f a, swv_quat_f b, float angle);
SWV_API bool swv_quat_is_near_d(swv_quat_d a, swv_quat_d b, double angle);

/** Whether no entry of a differs from b's by more than the tolerance. */
SWV_API bool swv_mat4_is_near_f(const swv_mat4_f *a, const swv_mat4_f *b, float tolerance);
SWV_API bool swv_mat4_is_near_d(const swv_mat4_d *a, const swv_mat4_d *b, double tolerance);

/** The same for their matrices, so two ways to write one mirror are equal. */
SWV_API bool swv_trs_is_near_f(const swv_trs_f *a, const swv_trs_f *b, float tolerance);
SWV_API bool swv_trs_is_near_d(const swv_trs_d *a, const swv_trs_d *b, double tolerance);

SWV_END_DECLS

#endif
