/* Takes a listed KHR or OMI shape to another space. It has no offset, and a round one stands on y.
 */
#ifndef SWIVEL_IO_GLTF_WRITE_REWRITE_SHAPES_H
#define SWIVEL_IO_GLTF_WRITE_REWRITE_SHAPES_H

#include "io/gltf/read/physics_parts.h"
#include "io/gltf/write/rewrite_parts.h"

/* The `user` of a list of shapes. */
typedef struct gltf_shape_context {
    const gltf_dialect *dialect;
    gltf_shared *meshes;
} gltf_shape_context;

/* Whether the shape's own numbers can take the whole of this matrix. */
bool swvi_rewrite_shape_fits(gltf_value shape, const swv_mat4_d *matrix);

/* The uniform scale that they can always take. */
double swvi_rewrite_shape_factor(const swv_mat4_d *matrix);

/* For a space that fits. */
gltf_edit_fn swvi_rewrite_shape;

#endif
