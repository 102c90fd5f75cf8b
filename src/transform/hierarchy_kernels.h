/* The hierarchy kernels. They trust their parents and modes, which hierarchy.real.c checks. Each
 * evaluates the `count` nodes from `first` on. */
#ifndef SWIVEL_TRANSFORM_HIERARCHY_KERNELS_H
#define SWIVEL_TRANSFORM_HIERARCHY_KERNELS_H

#include <swivel/hierarchy.h>

#include "simd/real.h"

typedef SWV_P(swv_inherit_state) inherit_state_r;

void SWV_P(world_from_trs)(mat4_r *world, const trs_r *local, const int32_t *parent, size_t first,
                           size_t count);
void SWV_P(world_from_mat4)(mat4_r *world, const mat4_r *local, const int32_t *parent,
                            size_t count);
void SWV_P(world_with_inherit)(mat4_r *world, inherit_state_r *state, const trs_r *local,
                               const int32_t *parent, const swv_inherit_mode *inherit, size_t first,
                               size_t count);

#endif
