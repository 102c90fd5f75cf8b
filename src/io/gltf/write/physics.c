/* Colliders as BLENDER_physics, which has one body on each node. */

#include <swivel/mat4.h>

#include "io/gltf/write/scene.h"
#include "math/in_double.h"

/* A hull's or a mesh's points only change frame: the rest goes into the offset. */
static swv_status add_collider_mesh(uint32_t *index, gltf_writer *writer,
                                    const swv_scene_mesh *mesh)
{
    const gltf_geometry_source source = {
        .mesh = mesh, .matrix = swv_frame_change_to_mat4_d(&writer->plan->change)};
    const gltf_geometry *geometry = NULL;
    SWVI_TRY(swvi_gltf_shared_geometry(&geometry, &writer->meshes, &source));
    return swvi_gltf_shared_mesh(index, &writer->meshes, geometry, (gltf_mesh_use){0});
}

static swv_status carry(swv_collider *collider, const swvi_plan *plan)
{
    const swv_frame_change back = swv_frame_change_inverse(&plan->change);
    const swv_mat4_d undo = swv_frame_change_to_mat4_d(&back);
    const swv_mat4_d respace = swv_mat4_mul_d(&plan->nodes[collider->node].data, &undo);
    const swv_vec3_d box = swv_reframe_point_d(collider->bounding_box, &plan->change);
    collider->bounding_box = vec3_absolute(box);
    SWVI_TRY(swv_reframe_shape_d(&collider->shape, &collider->offset, &plan->change));
    collider->offset = swv_mat4_mul_d(&respace, &collider->offset);
    return SWV_OK;
}

static swv_status write_shape(swvi_json *json, gltf_writer *writer, swv_collider collider)
{
    /* In the order of swv_shape_type and swv_shape_axis. */
    static const char *const types[] = {"BOX",  "SPHERE",      "CAPSULE", "CYLINDER",
                                        "CONE", "CONVEX_HULL", "MESH"};
    static const char *const axes[] = {"X", "Y", "Z"};
    if (carry(&collider, writer->plan) != SWV_OK)
        return swvi_fail(writer->out.report, SWV_ERR_NOT_FINITE, NULL,
                         "node \"%.*s\": its collider's size overflows",
                         SWVI_SHOW_STRING(writer->out.node_name));
    const double box[] = {collider.bounding_box.x, collider.bounding_box.y,
                          collider.bounding_box.z};
    uint32_t mesh = GLTF_OUT_NONE;
    SWVI_TRY(swvi_gltf_out_check_range(&writer->out, "collider", box, 3));
    SWVI_TRY(swvi_gltf_out_check_range(&writer->out, "collider", collider.offset.m, 16));
    if (collider.mesh && collider.mesh->point_count > 0)
        SWVI_TRY(add_collider_mesh(&mesh, writer, collider.mesh));
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "shapeType", types[collider.shape.type]);
    swvi_json_string(json, "primaryAxis", axes[collider.shape.axis]);
    swvi_json_doubles(json, "boundingBox", box, 3);
    swvi_json_doubles(json, "offsetMatrix", collider.offset.m, 16);
    swvi_gltf_out_index(json, "mesh", mesh);
    swvi_json_end_object(json);
    return SWV_OK;
}

swv_status swvi_gltf_out_body(swvi_json *json, gltf_writer *writer, size_t node)
{
    const gltf_out_node *owner = &writer->nodes[node];
    const swv_collider *first = swv_scene_collider_at(writer->scene, owner->first_collider);
    if (first->body_node != node)
        swvi_plan_note(writer->plan, SWV_CONVERT_LEFT_OUT, (int32_t)node,
                       "its colliders leave their ancestor's body and become one of their own");
    writer->out.has_bodies = true;
    swvi_json_begin_object(json, "BLENDER_physics");
    swvi_json_double(json, "mass", first->body.mass);
    swvi_json_bool(json, "static", first->body.is_static);
    swvi_json_integer(json, "collisionGroups", first->body.filter.groups);
    swvi_json_integer(json, "collisionMasks", first->body.filter.masks);
    swvi_json_begin_array(json, "collisionShapes");
    for (size_t i = 0; i < owner->collider_count; i++)
        SWVI_TRY(write_shape(json, writer,
                             *swv_scene_collider_at(writer->scene, owner->first_collider + i)));
    swvi_json_end_array(json);
    swvi_json_end_object(json);
    return SWV_OK;
}
