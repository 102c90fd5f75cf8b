/** @file
 *  Bringing world matrices up to date after some nodes have changed. */
#ifndef SWIVEL_HIERARCHY_UPDATE_H
#define SWIVEL_HIERARCHY_UPDATE_H

#include "hierarchy.h"

SWV_BEGIN_DECLS

/** Recomputes the nodes whose dirty flag is not 0, and their descendants, to the very bits that
 *  swv_hierarchy_world_f() gives. The other matrices must be up to date, and are not written.
 *
 *  Flag each node whose local transform or parent has changed. On return dirty is 1 for each node
 *  that was recomputed and 0 for the others; clear it before the next round of changes.
 *  Fails as swv_hierarchy_world_f() does, and then changes neither array. */
SWV_API swv_status swv_hierarchy_update_f(swv_mat4_f *world, uint8_t *dirty, const swv_trs_f *local,
                                          const int32_t *parent, size_t count);
SWV_API swv_status swv_hierarchy_update_d(swv_mat4_d *world, uint8_t *dirty, const swv_trs_d *local,
                                          const int32_t *parent, size_t count);

/** The same for swv_hierarchy_world_inherit_f(). state is kept up to date along with world, and a
 *  node whose mode has changed needs a flag too. */
SWV_API swv_status swv_hierarchy_update_inherit_f(swv_mat4_f *world, swv_inherit_state_f *state,
                                                  uint8_t *dirty, const swv_trs_f *local,
                                                  const int32_t *parent,
                                                  const swv_inherit_mode *inherit, size_t count);
SWV_API swv_status swv_hierarchy_update_inherit_d(swv_mat4_d *world, swv_inherit_state_d *state,
                                                  uint8_t *dirty, const swv_trs_d *local,
                                                  const int32_t *parent,
                                                  const swv_inherit_mode *inherit, size_t count);

SWV_END_DECLS

#endif
