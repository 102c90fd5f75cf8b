/* The lists of shapes in KHR_implicit_shapes and OMI_physics_shape. */
#include <math.h>

#include <swivel/mat4.h>

#include "io/gltf/read/physics_parts.h"
#include "scene/build/collider_mesh.h"

/* Read on first use, so that colliders share a hull's points and a shape warns once. */
typedef struct gltf_shape {
    bool is_read, is_supported;
    swv_collider collider; /* only what describes the shape */
} gltf_shape;

enum { BOX, SPHERE, CAPSULE, CYLINDER, CONVEX, TRIMESH, PLANE };
static const char *const type_names[] = {"box",    "sphere",  "capsule", "cylinder",
                                         "convex", "trimesh", "plane",   NULL};

/* Gives the message for what the core or the scene refused. */
static swv_status shape_built(swv_status status, gltf_value parameters)
{
    if (status == SWV_OK || status == SWV_ERR_MEMORY)
        return status;
    return swvi_gltf_fail(parameters, status, "its dimensions overflow");
}

static swv_status fit(swv_collider *collider, swv_shape_type type, swv_vec3_d size,
                      gltf_value parameters)
{
    collider->bounding_box = size;
    return shape_built(swv_shape_fit_d(&collider->shape, type, SWV_SHAPE_AXIS_Y, size), parameters);
}

static swv_status read_box(swv_collider *collider, gltf_value parameters)
{
    const gltf_value stored = swvi_gltf_member(parameters, "size");
    swv_vec3_d size = {1, 1, 1};
    SWVI_TRY(swvi_gltf_vec3(&size, stored));
    if (size.x < 0 || size.y < 0 || size.z < 0)
        return swvi_gltf_fail(stored, SWV_ERR_FORMAT, "has a negative side");
    return fit(collider, SWV_SHAPE_BOX, size, parameters);
}

static swv_status read_sphere(swv_collider *collider, gltf_value parameters)
{
    double radius = 0.5;
    SWVI_TRY(swvi_gltf_magnitude(&radius, swvi_gltf_member(parameters, "radius")));
    return fit(collider, SWV_SHAPE_SPHERE, (swv_vec3_d){2 * radius, 2 * radius, 2 * radius},
               parameters);
}

swv_status swvi_gltf_read_taper(swvi_taper *taper, const gltf_dialect *dialect,
                                gltf_value parameters)
{
    const gltf_value top = swvi_gltf_member(parameters, "radiusTop");
    const gltf_value bottom = swvi_gltf_member(parameters, "radiusBottom");
    const gltf_value one_radius = swvi_gltf_member(parameters, "radius");
    double radius = dialect->round_radius;
    SWVI_TRY(swvi_gltf_magnitude(&radius, one_radius));
    taper->top_radius = taper->bottom_radius = radius;
    SWVI_TRY(swvi_gltf_magnitude(&taper->top_radius, top));
    SWVI_TRY(swvi_gltf_magnitude(&taper->bottom_radius, bottom));

    /* Older OMI files give one radius, and there a capsule's height, 2 by default, has the caps. */
    const bool includes_caps = taper->has_caps && dialect->source == SWV_COLLIDER_OMI &&
                               one_radius.json && !top.json && !bottom.json;
    double height = taper->has_caps ? dialect->capsule_length : dialect->cylinder_height;
    if (includes_caps)
        height = 2;
    SWVI_TRY(swvi_gltf_magnitude(&height, swvi_gltf_member(parameters, "height")));
    taper->length = includes_caps ? fmax(0, height - 2 * radius) : height;
    return SWV_OK;
}

static swv_status read_round(swv_collider *collider, bool has_caps, const gltf_dialect *dialect,
                             swvi_build *build, gltf_value parameters)
{
    swvi_taper taper = {.has_caps = has_caps};
    SWVI_TRY(swvi_gltf_read_taper(&taper, dialect, parameters));
    const swv_vec3_d size = swvi_taper_size(&taper);
    if (taper.top_radius == taper.bottom_radius)
        return fit(collider, has_caps ? SWV_SHAPE_CAPSULE : SWV_SHAPE_CYLINDER, size, parameters);
    if (has_caps || (taper.top_radius > 0 && taper.bottom_radius > 0))
        return shape_built(swvi_build_tapered_hull(collider, build, &taper), parameters);
    if (taper.bottom_radius == 0) /* a half turn about X puts the apex at the bottom */
        collider->offset.m[5] = collider->offset.m[10] = -1;
    return fit(collider, SWV_SHAPE_CONE, size, parameters);
}

static swv_status read_shape(gltf_shape *out, const gltf_dialect *dialect,
                             const gltf_document *document, gltf_value shape)
{
    const gltf_value stored_type = swvi_gltf_member(shape, "type");
    int32_t type = BOX;
    SWVI_TRY(swvi_gltf_require(stored_type));
    SWVI_TRY(swvi_gltf_choice(&type, type_names,
                              dialect->source == SWV_COLLIDER_OMI
                                  ? "box, sphere, capsule, cylinder, convex or trimesh"
                                  : "box, sphere, capsule, cylinder or plane",
                              stored_type));
    const gltf_value parameters = swvi_gltf_member(shape, type_names[type]);
    SWVI_TRY(swvi_gltf_object(parameters));
    *out =
        (gltf_shape){.is_read = true,
                     .is_supported = type != PLANE,
                     .collider = {.shape.axis = SWV_SHAPE_AXIS_Y, .offset = swv_mat4_identity_d()}};
    switch (type) {
    case BOX:
        return read_box(&out->collider, parameters);
    case SPHERE:
        return read_sphere(&out->collider, parameters);
    case CAPSULE:
    case CYLINDER:
        return read_round(&out->collider, type == CAPSULE, dialect, document->build, parameters);
    case PLANE:
        return swvi_gltf_warn(shape, "a plane is unsupported; its colliders are left out");
    default:
        out->collider.shape.type = type == CONVEX ? SWV_SHAPE_CONVEX_HULL : SWV_SHAPE_MESH;
        SWVI_TRY(swvi_gltf_require(parameters));
        return swvi_gltf_collider_mesh(&out->collider.mesh, document,
                                       swvi_gltf_member(parameters, "mesh"));
    }
}

static swv_status open_list(gltf_dialect *dialect, const gltf_document *document,
                            gltf_value reference)
{
    gltf_value extension;
    SWVI_TRY(swvi_gltf_extension(&extension, document->root, dialect->shape_extension));
    if (!extension.json)
        return swvi_gltf_fail(reference, SWV_ERR_INDEX, "names a shape, but the file has no %s",
                              dialect->shape_extension);
    SWVI_TRY(swvi_gltf_collect(&dialect->shapes, swvi_gltf_member(extension, "shapes")));
    dialect->read_shapes =
        SWVI_ARENA_ZEROED(&document->build->scratch, gltf_shape, dialect->shapes.count);
    return SWV_OK;
}

swv_status swvi_gltf_listed_shape(swv_collider *collider, bool *supported, gltf_dialect *dialect,
                                  const gltf_document *document, gltf_value reference)
{
    if (!dialect->read_shapes)
        SWVI_TRY(open_list(dialect, document, reference));
    if (!dialect->read_shapes)
        return SWV_ERR_MEMORY;
    size_t index = GLTF_NONE;
    SWVI_TRY(swvi_gltf_find(&index, &dialect->shapes, reference));
    gltf_shape *shape = &dialect->read_shapes[index];
    if (!shape->is_read)
        SWVI_TRY(read_shape(shape, dialect, document, dialect->shapes.items[index]));
    *supported = shape->is_supported;
    collider->shape = shape->collider.shape;
    collider->offset = shape->collider.offset;
    collider->bounding_box = shape->collider.bounding_box;
    collider->mesh = shape->collider.mesh;
    collider->is_sampled = shape->collider.is_sampled;
    return SWV_OK;
}
