#include "io/gltf/read/physics.h"

#include <swivel/mat4.h>

#include "io/gltf/read/physics_parts.h"

const gltf_dialect swvi_gltf_khr_dialect = {.source = SWV_COLLIDER_KHR,
                                            .body_extension = "KHR_physics_rigid_bodies",
                                            .shape_extension = "KHR_implicit_shapes",
                                            .round_radius = 0.25,
                                            .capsule_length = 0.5,
                                            .cylinder_height = 0.5};
const gltf_dialect swvi_gltf_omi_dialect = {.source = SWV_COLLIDER_OMI,
                                            .body_extension = "OMI_physics_body",
                                            .shape_extension = "OMI_physics_shape",
                                            .round_radius = 0.5,
                                            .capsule_length = 1,
                                            .cylinder_height = 2};

swv_collider swvi_gltf_new_collider(const gltf_physics *physics, swv_collider_source source,
                                    size_t node)
{
    const size_t scene_node = (size_t)physics->document->scene_nodes[node];
    return (swv_collider){.source = source,
                          .node = scene_node,
                          .body_node = scene_node,
                          .body = swv_body_default_d(),
                          .shape = {.type = SWV_SHAPE_BOX, .axis = SWV_SHAPE_AXIS_Y},
                          .offset = swv_mat4_identity_d()};
}

swv_status swvi_gltf_add_collider(gltf_physics *physics, const swv_collider *collider)
{
    swv_collider *added = swvi_array_push(&physics->colliders);
    if (!added)
        return SWV_ERR_MEMORY;
    *added = *collider;
    return SWV_OK;
}

static swv_status read_colliders(gltf_physics *physics)
{
    gltf_dialect khr = swvi_gltf_khr_dialect, omi = swvi_gltf_omi_dialect;
    SWVI_TRY(swvi_gltf_read_motions(&khr, physics->document));
    SWVI_TRY(swvi_gltf_read_motions(&omi, physics->document));
    for (size_t node = 0; node < swvi_gltf_count(physics->document, GLTF_NODES); node++) {
        SWVI_TRY(swvi_gltf_read_blender_body(physics, node));
        SWVI_TRY(swvi_gltf_read_rigid_collider(physics, &khr, node));
        SWVI_TRY(swvi_gltf_read_rigid_collider(physics, &omi, node));
    }
    return SWV_OK;
}

static swv_status keep_colliders(swv_scene *scene, const swvi_array *colliders)
{
    if (colliders->count == 0)
        return SWV_OK;
    swv_collider *kept = SWVI_ARENA_NEW(&scene->arena, swv_collider, colliders->count);
    if (!kept)
        return SWV_ERR_MEMORY;
    memcpy(kept, colliders->items, colliders->count * sizeof *kept);
    scene->physics.colliders = kept;
    scene->physics.collider_count = colliders->count;
    return SWV_OK;
}

swv_status swvi_gltf_read_physics(const gltf_document *document)
{
    if (document->build->options.flags & SWV_LOAD_SKIP_PHYSICS)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_read_blender_gravity(document));
    swv_scene *scene = document->build->scene;
    gltf_physics physics = {.document = document,
                            .colliders = {.heap = &scene->heap, .item_size = sizeof(swv_collider)}};
    swv_status status = read_colliders(&physics);
    if (status == SWV_OK)
        status = keep_colliders(scene, &physics.colliders);
    swvi_array_release(&physics.colliders);
    return status;
}
