/* A TRS under a matrix, as a TRS again. */
#ifndef SWIVEL_MATH_TRS_REFIT_H
#define SWIVEL_MATH_TRS_REFIT_H

#include <swivel/trs.h>

#include "simd/real.h"

/* The axes on which scale is negative. */
static inline swv_mirror mirror_of_scale(vec3_r scale)
{
    return (scale.x < 0 ? SWV_MIRROR_X : 0) | (scale.y < 0 ? SWV_MIRROR_Y : 0) |
           (scale.z < 0 ? SWV_MIRROR_Z : 0);
}

/* Decomposes affine * trs as swv_mat4_to_trs does, except that the quaternion takes the side of
 * trs's, and that zero scales in trs do not lose its rotation. */
trs_r SWV_P(swvi_trs_refit)(const mat4_r *affine, const trs_r *trs, swv_mirror hint,
                            real *residual);

#endif
