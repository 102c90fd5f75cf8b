/* Checks on the `count` nodes from `first` on, made before any output is written. */
#ifndef SWIVEL_TRANSFORM_HIERARCHY_CHECK_H
#define SWIVEL_TRANSFORM_HIERARCHY_CHECK_H

#include <swivel/hierarchy.h>

/* SWV_OK if each node has an earlier parent, or none. */
swv_status swvi_check_parents(const int32_t *parent, size_t first, size_t count);

swv_status swvi_check_inherit_modes(const swv_inherit_mode *inherit, size_t first, size_t count);

#endif
