/* What the reader and the writer both know of the physics extensions. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_DIALECT_H
#define SWIVEL_IO_GLTF_DOCUMENT_DIALECT_H

#include <swivel/scene_physics.h>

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
#define GLTF_OMI_GRAVITY "OMI_physics_gravity"
#define GLTF_OMI_JOINT "OMI_physics_joint"
#define GLTF_Z_UP "BP_zup"

/* The frame of a file that lists GLTF_Z_UP: Blender's. */
static inline swv_frame swvi_gltf_z_up(void)
{
    return (swv_frame){SWV_AXIS_POS_X, SWV_AXIS_POS_Z, SWV_AXIS_NEG_Y, 1};
}

static inline bool swvi_gltf_is_z_up(gltf_value root)
{
    const gltf_value used = swvi_gltf_member(root, "extensionsUsed");
    bool is_listed = false;
    for (size_t i = 0; i < swvi_gltf_length(used, GLTF_ARRAY); i++)
        is_listed |= swvi_gltf_is(swvi_gltf_item(used, i), GLTF_Z_UP);
    return is_listed;
}

/* The joint that a node states, or absent. */
static inline gltf_value swvi_gltf_joint_of(gltf_value node, swv_collider_source source)
{
    return source == SWV_COLLIDER_KHR
               ? swvi_gltf_member(
                     swvi_gltf_extension_of(node, swvi_gltf_dialect(source)->body_extension),
                     "joint")
               : swvi_gltf_extension_of(node, GLTF_OMI_JOINT);
}

/* Older files give a round shape one radius. In OMI's, a capsule's height then includes its caps.
 */
static inline bool swvi_gltf_has_one_radius(gltf_value parameters)
{
    return swvi_gltf_member(parameters, "radius").json &&
           !swvi_gltf_member(parameters, "radiusTop").json &&
           !swvi_gltf_member(parameters, "radiusBottom").json;
}

#endif
