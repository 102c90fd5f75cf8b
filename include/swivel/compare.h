/** @file
 *  The size of a scene, and where the poses of two scenes differ. */
#ifndef SWIVEL_COMPARE_H
#define SWIVEL_COMPARE_H

#include "base.h"
#include "error.h"
#include "scene.h"
#include "status.h"

SWV_BEGIN_DECLS

/** The share of a scene's size that is the default tolerance. */
#define SWV_DEFAULT_RELATIVE_TOLERANCE 1e-4

/** The diagonal of the box around a scene's nodes and posed meshes at its stored values, in its own
 *  unit. Unavailable meshes, and points that no polygon uses, are left out. It is never zero: a
 *  scene that is a single point has that point's distance from the origin, or else one metre.
 *
 *  Fails with SWV_ERR_ARGUMENT for a NULL pointer, SWV_ERR_MEMORY, SWV_ERR_NOT_FINITE where a
 *  position overflows, or SWV_ERR_LIMIT as swv_scene_mesh_extents does. */
SWV_IO_API swv_status swv_scene_size(double *out, const swv_scene *scene, swv_error *error);

SWV_END_DECLS

#endif
