/* The precision of this build of a file. SWV_REAL_BITS is 32 or 64; `real` and the _r types are
 * then the float or the double ones, and SWV_P adds _f or _d to a name. */
#ifndef SWIVEL_SIMD_REAL_H
#define SWIVEL_SIMD_REAL_H

#include <float.h>
#include <math.h>

#include <swivel/block.h>
#include <swivel/rigid.h>

#if SWV_REAL_BITS == 32
typedef float real;
#define SWV_P(name) name##_f
#define REAL_PICK(if_float, if_double) if_float
#elif SWV_REAL_BITS == 64
typedef double real;
#define SWV_P(name) name##_d
#define REAL_PICK(if_float, if_double) if_double
#else
#error "Name this file as cmake/core.cmake says, so that it is compiled once per precision"
#endif

/* The libm function of this precision, as in REAL_MATH(sqrt)(x). */
#define REAL_MATH(name) REAL_PICK(name##f, name)

#define REAL_EPSILON REAL_PICK(FLT_EPSILON, DBL_EPSILON)
#define REAL_MIN REAL_PICK(FLT_MIN, DBL_MIN)
#define REAL_MAX REAL_PICK(FLT_MAX, DBL_MAX)
#define REAL_NAN ((real)__builtin_nan("")) /* NAN is no constant in some of Windows' headers */
#define REAL_PI ((real)3.14159265358979323846)

typedef SWV_P(swv_vec3) vec3_r;
typedef SWV_P(swv_quat) quat_r;
typedef SWV_P(swv_mat3) mat3_r;
typedef SWV_P(swv_mat4) mat4_r;
typedef SWV_P(swv_trs) trs_r;
typedef SWV_P(swv_rigid) rigid_r;
typedef SWV_P(swv_trs_block) trs_block_r;

/* Item `index` of a strided array. As with strchr, constness is the caller's to keep. */
static inline void *item_at(const void *base, size_t stride, size_t index)
{
    return (char *)base + index * stride;
}

#endif
