/* What the reader and the writer both know of the physics extensions. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_DIALECT_H
#define SWIVEL_IO_GLTF_DOCUMENT_DIALECT_H

#include "io/gltf/document/json.h"

/* The KHR or the OMI physics extensions: one model, with other names and defaults. */
typedef struct gltf_dialect {
    const char *body_extension, *shape_extension;
    double round_radius, capsule_length, cylinder_height;
} gltf_dialect;

static inline const gltf_dialect *swvi_gltf_dialect(swv_collider_source source)
{
    static const gltf_dialect khr = {"KHR_physics_rigid_bodies", "KHR_implicit_shapes", 0.25, 0.5,
                                     0.5};
    static const gltf_dialect omi = {"OMI_physics_body", "OMI_physics_shape", 0.5, 1, 2};
    return source == SWV_COLLIDER_KHR ? &khr : &omi;
}

#define GLTF_BLENDER_PHYSICS "BLENDER_physics"

/* Older files give a round shape one radius. In OMI's, a capsule's height then includes its caps.
 */
static inline bool swvi_gltf_has_one_radius(gltf_value parameters)
{
    return swvi_gltf_member(parameters, "radius").json &&
           !swvi_gltf_member(parameters, "radiusTop").json &&
           !swvi_gltf_member(parameters, "radiusBottom").json;
}

#endif
