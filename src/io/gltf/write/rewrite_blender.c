/* BLENDER_physics: each shape's box, axis, offset and mesh, and gravity. */

#include <swivel/mat4.h>
#include <swivel/trs.h>

#include "io/gltf/write/rewrite_parts.h"
#include "math/in_double.h"

static const char extension_name[] = "BLENDER_physics";

/* As TRS, unless it shears. */
static swv_status set_offset(json_t *shape, const swv_mat4_d *offset, bool was_matrix)
{
    static const char *const keys[] = {"offsetTranslation", "offsetRotation", "offsetScale"};
    const double rounding = 1e-12;
    double shear = 0;
    const swv_trs_d trs = swv_mat4_to_trs_d(offset, SWV_MIRROR_NONE, &shear);
    if (!was_matrix && shear <= rounding)
        return swvi_rewrite_set_trs(shape, keys, &trs);
    const swv_trs_d none = swv_trs_identity_d();
    SWVI_TRY(swvi_rewrite_set_trs(shape, keys, &none));
    return swvi_rewrite_set_numbers(shape, "offsetMatrix", offset->m, 16);
}

/* The shape itself only changes frame. The rest of its node's change goes into its offset. */
static swv_status move_shape(json_t *out, gltf_shared *meshes, gltf_value source,
                             const swv_collider *collider, const gltf_space *space)
{
    static const char *const axes[] = {"X", "Y", "Z"};
    const gltf_rewrite *rewrite = meshes->rewrite;
    const swv_frame_change *change = &rewrite->plan->change;
    swv_shape_d shape = collider->shape;
    swv_mat4_d offset = collider->offset;
    const swv_vec3_d box = swv_vec3_scale_d(swv_reframe_scale_d(collider->bounding_box, change),
                                            swv_reframe_length_d(1, change));
    const swv_status status = swv_reframe_shape_d(&shape, &offset, change);
    const swv_mat4_d rest = swv_mat4_mul_d(&space->matrix, &rewrite->frame->inverse);
    if (space != rewrite->frame)
        offset = swv_mat4_mul_d(&rest, &offset);

    const gltf_value mesh = swvi_gltf_member(source, "mesh");
    const bool has_mesh = shape.type == SWV_SHAPE_CONVEX_HULL || shape.type == SWV_SHAPE_MESH;
    if (has_mesh && !mesh.json && space != rewrite->frame) {
        /* It uses the node's own mesh, which has taken the whole change. */
        offset = swv_mat4_mul_d(&collider->offset, &space->inverse);
        offset = swv_mat4_mul_d(&space->matrix, &offset);
    }
    SWVI_TRY(swvi_rewrite_check_finite(source, status == SWV_OK && mat4_is_finite(&offset) &&
                                                   vec3_is_finite(box)));
    if (has_mesh)
        SWVI_TRY(swvi_rewrite_use(out, meshes, mesh, rewrite->frame));
    if (space->is_identity && rewrite->frame->is_identity)
        return SWV_OK;
    SWVI_TRY(swvi_rewrite_set_vec3(out, "boundingBox", box));
    if (shape.axis != collider->shape.axis)
        SWVI_TRY(swvi_rewrite_set(out, "primaryAxis", json_string(axes[shape.axis])));
    return set_offset(out, &offset, swvi_gltf_member(source, "offsetMatrix").json != NULL);
}

/* Gravity is an acceleration along the up axis, so only its unit changes. */
static swv_status move_gravity(const gltf_rewrite *rewrite)
{
    const double unit = swv_reframe_length_d(1, &rewrite->plan->change);
    for (size_t i = 0; unit != 1 && i < swvi_gltf_count(&rewrite->document, GLTF_SCENES); i++) {
        gltf_value source;
        SWVI_TRY(swvi_gltf_extension(&source, swvi_gltf_at(&rewrite->document, GLTF_SCENES, i),
                                     extension_name));
        if (source.json)
            SWVI_TRY(swvi_rewrite_scale_or(
                swvi_rewrite_extension(swvi_rewrite_item(rewrite, GLTF_SCENES, i), extension_name),
                source, "gravity", SWV_DEFAULT_GRAVITY, unit));
    }
    return SWV_OK;
}

swv_status swvi_rewrite_blender_physics(gltf_rewrite *rewrite, gltf_shared *meshes)
{
    /* The scene has a collider for each shape, in the file's order. */
    const swv_collider *collider = rewrite->plan->scene->physics.colliders;
    for (size_t node = 0; node < swvi_gltf_count(&rewrite->document, GLTF_NODES); node++) {
        gltf_value body;
        SWVI_TRY(swvi_gltf_extension(&body, swvi_gltf_at(&rewrite->document, GLTF_NODES, node),
                                     extension_name));
        const gltf_value shapes = swvi_gltf_member(body, "collisionShapes");
        json_t *out = json_object_get(
            swvi_rewrite_extension(swvi_rewrite_item(rewrite, GLTF_NODES, node), extension_name),
            "collisionShapes");
        for (size_t i = 0; i < json_array_size(shapes.json); i++) {
            while (collider->source != SWV_COLLIDER_BLENDER)
                collider++;
            SWVI_TRY(move_shape(json_array_get(out, i), meshes, swvi_gltf_item(shapes, i),
                                collider++, rewrite->node_spaces[node]));
        }
    }
    return move_gravity(rewrite);
}
