/* BLENDER_physics: a body with its shapes on a node, and gravity on a scene. */

#include <swivel/trs.h>

#include "io/gltf/read/physics.h"
#include "math/in_double.h"

static const char extension_name[] = "BLENDER_physics";

swv_status swvi_gltf_read_blender_gravity(const gltf_document *document)
{
    swvi_physics *physics = &document->build->scene->physics;
    gltf_value scene, extension;
    SWVI_TRY(swvi_gltf_default_scene(&scene, document));
    SWVI_TRY(swvi_gltf_extension(&extension, scene, extension_name));
    const gltf_value gravity = swvi_gltf_member(extension, "gravity");
    physics->has_gravity = gravity.json != NULL;
    return swvi_gltf_number(&physics->gravity, gravity);
}

/* Writers with signed integers give -1 for every bit. */
static swv_status read_bits(uint32_t *out, gltf_value value)
{
    int64_t bits = *out;
    SWVI_TRY(swvi_gltf_integer(&bits, INT32_MIN, UINT32_MAX, value));
    *out = (uint32_t)bits;
    return SWV_OK;
}

static swv_status read_settings(swv_body_d *body, gltf_value extension)
{
    SWVI_TRY(swvi_gltf_magnitude(&body->mass, swvi_gltf_member(extension, "mass")));
    SWVI_TRY(swvi_gltf_boolean(&body->is_static, swvi_gltf_member(extension, "static")));
    SWVI_TRY(read_bits(&body->filter.groups, swvi_gltf_member(extension, "collisionGroups")));
    return read_bits(&body->filter.masks, swvi_gltf_member(extension, "collisionMasks"));
}

static swv_status read_offset(swv_mat4_d *offset, gltf_value shape)
{
    const gltf_value matrix = swvi_gltf_member(shape, "offsetMatrix");
    const gltf_value translation = swvi_gltf_member(shape, "offsetTranslation");
    const gltf_value rotation = swvi_gltf_member(shape, "offsetRotation");
    const gltf_value scale = swvi_gltf_member(shape, "offsetScale");
    swv_trs_d trs = swv_trs_identity_d();
    SWVI_TRY(swvi_gltf_vec3(&trs.translation, translation));
    SWVI_TRY(swvi_gltf_quat(&trs.rotation, rotation));
    SWVI_TRY(swvi_gltf_vec3(&trs.scale, scale));
    *offset = swv_trs_to_mat4_d(&trs);
    if (!matrix.json && !mat4_is_finite(offset))
        return swvi_gltf_fail(scale, SWV_ERR_NOT_FINITE, "overflows once it is turned");
    if (matrix.json && (translation.json || rotation.json || scale.json))
        SWVI_TRY(swvi_gltf_warn(matrix, "it alone counts; offsetTranslation, offsetRotation and "
                                        "offsetScale beside it are ignored"));
    return swvi_gltf_mat4(offset, matrix);
}

/* Whether the node shows a mesh, which the scene cannot tell where meshes are left out. */
static swv_status find_own_mesh(bool *found, const gltf_document *document, gltf_value node)
{
    const swv_scene_mesh *mesh;
    if (document->version != 1) {
        const gltf_value reference = swvi_gltf_member(node, "mesh");
        *found = reference.json != NULL;
        return *found ? swvi_gltf_collider_mesh(&mesh, document, reference) : SWV_OK;
    }
    const gltf_value list = swvi_gltf_member(node, "meshes");
    size_t count;
    SWVI_TRY(swvi_gltf_array(&count, list));
    *found = count > 0;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(swvi_gltf_collider_mesh(&mesh, document, swvi_gltf_item(list, i)));
    return SWV_OK;
}

/* What a hull or mesh that names no mesh falls back to. Looked up once for a node's shapes. */
typedef struct fallback {
    gltf_value node;
    bool is_known, has_mesh;
} fallback;

static swv_status read_geometry(swv_collider *collider, fallback *own,
                                const gltf_document *document, gltf_value shape)
{
    const gltf_value reference = swvi_gltf_member(shape, "mesh");
    if (reference.json)
        return swvi_gltf_collider_mesh(&collider->mesh, document, reference);
    if (!own->is_known)
        SWVI_TRY(find_own_mesh(&own->has_mesh, document, own->node));
    own->is_known = true;
    const swv_mesh_instance *instance = swv_scene_node_mesh(document->build->scene, collider->node);
    collider->mesh = instance ? instance->mesh : NULL;
    if (!own->has_mesh)
        collider->shape.type = SWV_SHAPE_BOX;
    return SWV_OK;
}

static swv_status read_shape(swv_collider *collider, fallback *own, const gltf_document *document,
                             gltf_value shape)
{
    /* In the order of swv_shape_type and swv_shape_axis. */
    static const char *const types[] = {"box",  "sphere",      "capsule", "cylinder",
                                        "cone", "convex-hull", "mesh",    NULL};
    static const char *const axes[] = {"x", "y", "z", NULL};
    swv_shape_d *fitted = &collider->shape;
    SWVI_TRY(swvi_gltf_object(shape));
    SWVI_TRY(swvi_gltf_choice(&fitted->type, types,
                              "BOX, SPHERE, CAPSULE, CYLINDER, CONE, CONVEX_HULL or MESH",
                              swvi_gltf_member(shape, "shapeType")));
    SWVI_TRY(
        swvi_gltf_choice(&fitted->axis, axes, "X, Y or Z", swvi_gltf_member(shape, "primaryAxis")));
    if (fitted->type == SWV_SHAPE_CONVEX_HULL || fitted->type == SWV_SHAPE_MESH)
        SWVI_TRY(read_geometry(collider, own, document, shape));

    const gltf_value box = swvi_gltf_member(shape, "boundingBox");
    swv_vec3_d size = {0};
    SWVI_TRY(swvi_gltf_require(box));
    SWVI_TRY(swvi_gltf_vec3(&size, box));
    /* Exporters give a mirrored object negative sides. */
    collider->bounding_box = vec3_absolute(size);
    SWVI_TRY(swv_shape_fit_d(fitted, fitted->type, fitted->axis, size));
    return read_offset(&collider->offset, shape);
}

static swv_status count_shapes(size_t *count, gltf_value shapes, gltf_value extension)
{
    if (!shapes.json && swvi_gltf_member(extension, "collisionShape").json)
        return swvi_gltf_fail(shapes, SWV_ERR_FORMAT,
                              "missing; collisionShape belongs to an earlier draft of %s, so "
                              "export the file again",
                              extension_name);
    SWVI_TRY(swvi_gltf_require(shapes));
    SWVI_TRY(swvi_gltf_array(count, shapes));
    return *count > 0 ? SWV_OK
                      : swvi_gltf_fail(shapes, SWV_ERR_FORMAT, "is empty; expected a shape");
}

swv_status swvi_gltf_read_blender_body(const gltf_document *document, size_t node)
{
    fallback own = {.node = swvi_gltf_at(document, GLTF_NODES, node)};
    gltf_value extension;
    SWVI_TRY(swvi_gltf_extension(&extension, own.node, extension_name));
    if (!extension.json)
        return SWV_OK;

    swvi_collider blank =
        swvi_new_collider(SWV_COLLIDER_BLENDER, (size_t)document->scene_nodes[node]);
    blank.holder = swvi_gltf_origin(document, node).number;
    const gltf_value shapes = swvi_gltf_member(extension, "collisionShapes");
    size_t count = 0;
    SWVI_TRY(count_shapes(&count, shapes, extension));
    SWVI_TRY(read_settings(&blank.shown.body, extension));
    blank.shown.mass_kind = blank.shown.body.is_static && !swvi_gltf_member(extension, "mass").json
                                ? SWV_MASS_UNSTATED
                                : swvi_mass_kind(blank.shown.body.mass);
    for (size_t i = 0; i < count; i++) {
        swvi_collider collider = blank;
        collider.origin = swvi_gltf_origin(document, i);
        SWVI_TRY(read_shape(&collider.shown, &own, document, swvi_gltf_item(shapes, i)));
        SWVI_TRY(swvi_build_collider(document->build, &collider));
    }
    return SWV_OK;
}
