/* These trust their parents and joints, which joints.real.c checks. */
#ifndef SWIVEL_ANIMATION_JOINTS_KERNELS_H
#define SWIVEL_ANIMATION_JOINTS_KERNELS_H

#include <swivel/joints.h>

#include "simd/real.h"

typedef SWV_P(swv_binding) binding_r;
typedef SWV_P(swv_mat3x4) mat3x4_r;

void SWV_P(swvi_joints_world)(mat4_r *world, const trs_block_r *pose, const int32_t *parent,
                              size_t count, const mat4_r *root);
void SWV_P(swvi_palette_columns)(mat4_r *palette, const mat4_r *world, const binding_r *binding);
void SWV_P(swvi_palette_rows)(mat3x4_r *palette, const mat4_r *world, const binding_r *binding);

#endif
