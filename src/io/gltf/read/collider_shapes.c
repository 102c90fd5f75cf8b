/* The lists of shapes in KHR_implicit_shapes and OMI_physics_shape. */
#include <math.h>

#include "io/gltf/read/physics.h"
#include "math/names.h"

enum { BOX, SPHERE, CAPSULE, CYLINDER, PLANE, CONVEX, TRIMESH };
static const char *const type_names[] = {"box",   "sphere", "capsule", "cylinder",
                                         "plane", "convex", "trimesh", NULL};

swv_status swvi_gltf_collider_mesh(const swv_scene_mesh **out, const gltf_document *document,
                                   gltf_value reference)
{
    size_t index = GLTF_NONE;
    SWVI_TRY(swvi_gltf_require(reference));
    SWVI_TRY(swvi_gltf_reference(&index, document, GLTF_MESHES, reference));
    *out = swv_scene_mesh_at(document->build->scene, index);
    const bool is_skipped = *out && (*out)->unavailable &&
                            (document->build->options.flags & SWV_LOAD_SKIP_BROKEN_MESHES);
    return is_skipped ? swvi_gltf_warn(reference, "gives no points: %s", (*out)->unavailable)
                      : SWV_OK;
}

static swv_status read_box(swvi_solid *solid, gltf_value parameters)
{
    const gltf_value stored = swvi_gltf_member(parameters, "size");
    solid->size = (swv_vec3_d){1, 1, 1};
    SWVI_TRY(swvi_gltf_vec3(&solid->size, stored));
    if (solid->size.x < 0 || solid->size.y < 0 || solid->size.z < 0)
        return swvi_gltf_fail(stored, SWV_ERR_FORMAT, "has a negative side");
    return SWV_OK;
}

static swv_status read_round(swvi_solid *solid, swv_collider_source source, gltf_value parameters)
{
    const gltf_dialect *dialect = swvi_gltf_dialect(source);
    double radius = solid->type == SWVI_SOLID_SPHERE ? 0.5 : dialect->round_radius;
    SWVI_TRY(swvi_gltf_magnitude(&radius, swvi_gltf_member(parameters, "radius")));
    solid->top_radius = solid->bottom_radius = radius;
    if (solid->type == SWVI_SOLID_SPHERE)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_magnitude(&solid->top_radius, swvi_gltf_member(parameters, "radiusTop")));
    SWVI_TRY(
        swvi_gltf_magnitude(&solid->bottom_radius, swvi_gltf_member(parameters, "radiusBottom")));

    const bool has_caps = solid->type == SWVI_SOLID_CAPSULE;
    const bool includes_caps =
        has_caps && source == SWV_COLLIDER_OMI && swvi_gltf_has_one_radius(parameters);
    double height = has_caps ? dialect->capsule_length : dialect->cylinder_height;
    if (includes_caps)
        height = 2;
    SWVI_TRY(swvi_gltf_magnitude(&height, swvi_gltf_member(parameters, "height")));
    solid->length = includes_caps ? fmax(0, height - 2 * radius) : height;
    return SWV_OK;
}

static swv_status read_plane(swvi_collider *out, gltf_value parameters)
{
    SWVI_TRY(swvi_gltf_magnitude(&out->solid.size.x, swvi_gltf_member(parameters, "sizeX")));
    SWVI_TRY(swvi_gltf_magnitude(&out->solid.size.z, swvi_gltf_member(parameters, "sizeZ")));
    return swvi_gltf_boolean(&out->shown.is_double_sided,
                             swvi_gltf_member(parameters, "doubleSided"));
}

static swv_status read_solid(swvi_collider *out, const gltf_document *document, int32_t type,
                             gltf_value parameters)
{
    out->solid.type = SWVI_SOLID_BOX + type;
    SWVI_TRY(type == BOX     ? read_box(&out->solid, parameters)
             : type == PLANE ? read_plane(out, parameters)
                             : read_round(&out->solid, out->shown.source, parameters));
    const swv_status status = swvi_show_solid(out, &document->build->scene->arena);
    return status == SWV_OK || status == SWV_ERR_MEMORY
               ? status
               : swvi_gltf_fail(parameters, SWV_ERR_FORMAT, "its dimensions overflow");
}

static swv_status read_shape(swvi_collider *out, const gltf_document *document, gltf_value shape)
{
    int32_t type = GLTF_UNKNOWN_SHAPE;
    swvi_text name = {"", 0};
    SWVI_TRY(swvi_gltf_object(shape));
    SWVI_TRY(swvi_gltf_string(&name, swvi_gltf_member(shape, "type")));
    const char *text = swvi_arena_copy_text(&document->build->scratch, name);
    if (!text)
        return SWV_ERR_MEMORY;
    for (int32_t i = 0; type_names[i]; i++)
        type = name_is(text, type_names[i]) ? i : type;
    if (type == GLTF_UNKNOWN_SHAPE) {
        out->shown.shape.type = type;
        return SWV_OK;
    }
    const gltf_value parameters = swvi_gltf_member(shape, type_names[type]);
    SWVI_TRY(swvi_gltf_object(parameters));
    if (type >= CONVEX) {
        out->shown.shape.type = type == CONVEX ? SWV_SHAPE_CONVEX_HULL : SWV_SHAPE_MESH;
        SWVI_TRY(swvi_gltf_require(parameters));
        return swvi_gltf_collider_mesh(&out->shown.mesh, document,
                                       swvi_gltf_member(parameters, "mesh"));
    }
    swvi_report *report = &document->build->report;
    if (report->flaw) /* a trigger's */
        return read_solid(out, document, type, parameters);
    swvi_flaw flaw;
    swvi_catch_flaw(report, &flaw);
    SWVI_TRY(swvi_end_catch(report, read_solid(out, document, type, parameters)));
    if (flaw.is_found)
        out->shown.shape.type = GLTF_FAULTY_SHAPE;
    return flaw.is_found ? swvi_gltf_warn(shape, "is carried over unread: %s", flaw.cause) : SWV_OK;
}

static swv_status open_list(gltf_shapes *shapes, const gltf_document *document,
                            gltf_value reference)
{
    const char *name = swvi_gltf_dialect(shapes->source)->shape_extension;
    gltf_value extension;
    SWVI_TRY(swvi_gltf_extension(&extension, document->root, name));
    if (!extension.json)
        return swvi_gltf_fail(reference, SWV_ERR_INDEX, "names a shape, but the file has no %s",
                              name);
    SWVI_TRY(swvi_gltf_collect(&shapes->list, swvi_gltf_member(extension, "shapes")));
    shapes->read = SWVI_ARENA_ZEROED(&document->build->scratch, swvi_collider, shapes->list.count);
    return SWV_OK;
}

/* A shape is read on first use, so that colliders share a hull's points. */
swv_status swvi_gltf_listed_shape(swvi_collider *collider, gltf_shapes *shapes,
                                  const gltf_document *document, gltf_value reference)
{
    if (!shapes->read)
        SWVI_TRY(open_list(shapes, document, reference));
    if (!shapes->read)
        return SWV_ERR_MEMORY;
    size_t index = GLTF_NONE;
    SWVI_TRY(swvi_gltf_find(&index, &shapes->list, reference));
    swvi_collider *known = &shapes->read[index];
    if (known->shown.source != shapes->source) {
        collider->origin = swvi_gltf_origin(document, index);
        SWVI_TRY(read_shape(collider, document, swvi_gltf_collected(&shapes->list, index)));
        *known = *collider;
    }
    *collider = *known;
    return SWV_OK;
}
