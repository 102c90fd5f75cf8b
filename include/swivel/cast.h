/** @file
 *  From double to float and back. The suffix is the precision of the result. */
#ifndef SWIVEL_CAST_H
#define SWIVEL_CAST_H

#include "types.h"

SWV_BEGIN_DECLS

/** Each number rounded to the nearest float, or widened exactly. One beyond float becomes infinite.
 */
SWV_API swv_vec3_f swv_vec3_cast_f(swv_vec3_d v);
SWV_API swv_vec3_d swv_vec3_cast_d(swv_vec3_f v);

/** The same for a quaternion, which is not normalised. */
SWV_API swv_quat_f swv_quat_cast_f(swv_quat_d q);
SWV_API swv_quat_d swv_quat_cast_d(swv_quat_f q);

/** The same for a matrix. */
SWV_API swv_mat4_f swv_mat4_cast_f(const swv_mat4_d *m);
SWV_API swv_mat4_d swv_mat4_cast_d(const swv_mat4_f *m);

/** The same for a TRS. */
SWV_API swv_trs_f swv_trs_cast_f(const swv_trs_d *trs);
SWV_API swv_trs_d swv_trs_cast_d(const swv_trs_f *trs);

/** The same for count items of `width` numbers each, such as 10 for a TRS. The arrays must not
 *  overlap. */
SWV_API void swv_cast_n_f(float *out, size_t out_stride, const double *in, size_t in_stride,
                          size_t count, size_t width);
SWV_API void swv_cast_n_d(double *out, size_t out_stride, const float *in, size_t in_stride,
                          size_t count, size_t width);

SWV_END_DECLS

#endif
