/** @file
 *  Copies between Swivel's types and cglm's vec3, versor, mat3 and mat4; with cglm's struct API,
 *  pass the member `raw`.
 *
 *  The two libraries agree on layout and conventions, but cglm's alignment changes with compiler
 *  flags, so casting a pointer is not safe. The parameters are the plain arrays behind cglm's
 *  typedefs, and this header does not need cglm. cglm is float only: the _d forms round on the way
 *  out. Nothing is normalised. */
#ifndef SWIVEL_CGLM_H
#define SWIVEL_CGLM_H

#include "types.h"

/* C11 cannot pass a matrix to a parameter that makes its entries const. They are only read. */
#ifdef __cplusplus
#define SWV_MATRIX_CONST const
#else
#define SWV_MATRIX_CONST
#endif

SWV_BEGIN_DECLS

/** A copy of cglm's vec3. */
SWV_API swv_vec3_f swv_vec3_from_cglm_f(const float v[3]);
SWV_API swv_vec3_d swv_vec3_from_cglm_d(const float v[3]);

/** Copies a vector to cglm's vec3. */
SWV_API void swv_vec3_to_cglm_f(float out[3], swv_vec3_f v);
SWV_API void swv_vec3_to_cglm_d(float out[3], swv_vec3_d v);

/** A copy of cglm's versor. */
SWV_API swv_quat_f swv_quat_from_cglm_f(const float q[4]);
SWV_API swv_quat_d swv_quat_from_cglm_d(const float q[4]);

/** Copies a quaternion to cglm's versor. */
SWV_API void swv_quat_to_cglm_f(float out[4], swv_quat_f q);
SWV_API void swv_quat_to_cglm_d(float out[4], swv_quat_d q);

/** A copy of cglm's mat3. */
SWV_API swv_mat3_f swv_mat3_from_cglm_f(SWV_MATRIX_CONST float m[3][3]);
SWV_API swv_mat3_d swv_mat3_from_cglm_d(SWV_MATRIX_CONST float m[3][3]);

/** Copies a matrix to cglm's mat3. */
SWV_API void swv_mat3_to_cglm_f(float out[3][3], const swv_mat3_f *m);
SWV_API void swv_mat3_to_cglm_d(float out[3][3], const swv_mat3_d *m);

/** A copy of cglm's mat4. */
SWV_API swv_mat4_f swv_mat4_from_cglm_f(SWV_MATRIX_CONST float m[4][4]);
SWV_API swv_mat4_d swv_mat4_from_cglm_d(SWV_MATRIX_CONST float m[4][4]);

/** Copies a matrix to cglm's mat4. */
SWV_API void swv_mat4_to_cglm_f(float out[4][4], const swv_mat4_f *m);
SWV_API void swv_mat4_to_cglm_d(float out[4][4], const swv_mat4_d *m);

SWV_END_DECLS

#endif
