/* Colliders as BLENDER_physics, which has one body on each node. */
#include "io/gltf/document/dialect.h"
#include "io/gltf/write/writer.h"

swv_status swvi_gltf_link_physics(gltf_writer *writer)
{
    const swvi_physics *physics = &writer->scene->physics;
    writer->next_collider = SWVI_ARENA_NEW(&writer->out.arena, uint32_t, physics->count);
    writer->next_body = SWVI_ARENA_NEW(&writer->out.arena, uint32_t, physics->body_count);
    if (!writer->next_collider || !writer->next_body)
        return SWV_ERR_MEMORY;
    for (uint32_t i = (uint32_t)physics->count; i-- > 0;) {
        const swvi_collider *collider = &physics->colliders[i];
        writer->next_collider[i] = writer->nodes[collider->shown.node].first_collider;
        writer->nodes[collider->shown.node].first_collider = i;
        if (collider->holder != 0 && writer->node_of[collider->holder - 1] != GLTF_OUT_NONE)
            writer->nodes[writer->node_of[collider->holder - 1]].stated |=
                swvi_gltf_part_bit(collider->shown.source, collider->is_trigger);
    }
    for (uint32_t i = 0; i < physics->body_count; i++) {
        writer->next_body[i] = writer->nodes[physics->bodies[i].node].first_body;
        writer->nodes[physics->bodies[i].node].first_body = i;
    }
    for (uint32_t i = 0; i < physics->joint_count; i++) {
        const swvi_joint *joint = &physics->joints[i];
        if (joint->is_broken)
            GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, joint->ends[0].node,
                      "its joint is left out, as the node that it connected is gone");
        else
            writer->nodes[joint->ends[0].node].joints[joint->source - SWV_COLLIDER_KHR] = i;
        if (writer->node_of[joint->holder - 1] != GLTF_OUT_NONE)
            writer->nodes[writer->node_of[joint->holder - 1]].stated |=
                swvi_gltf_joint_bit(joint->source);
    }
    return SWV_OK;
}

swv_status swvi_gltf_out_collider_mesh(swvi_json *json, gltf_writer *writer,
                                       const swv_scene_mesh *mesh)
{
    uint32_t id = GLTF_OUT_NONE;
    if (mesh && (mesh->point_count > 0 || swvi_mesh_origin(mesh).number != 0))
        SWVI_TRY(swvi_gltf_out_mesh(&id, &writer->meshes, mesh, (gltf_mesh_use){0}));
    swvi_gltf_out_refer(json, "mesh", GLTF_OUT_MESHES, id);
    return SWV_OK;
}

/* One that the source has as TRS stays so, unless it shears. */
static void write_offset(swvi_json *json, const swv_mat4_d *offset, gltf_value source)
{
    static const char *const keys[] = {"offsetTranslation", "offsetRotation", "offsetScale"};
    const double rounding = 1e-12;
    double shear = 0;
    const swv_trs_d trs = swv_mat4_to_trs_d(offset, SWV_MIRROR_NONE, &shear);
    if (source.json && !swvi_gltf_member(source, "offsetMatrix").json && shear <= rounding)
        swvi_gltf_out_trs(json, keys, &trs);
    else
        swvi_json_doubles(json, "offsetMatrix", offset->m, 16);
}

static swv_status write_shape(swvi_json *json, gltf_writer *writer, const swvi_collider *collider,
                              gltf_value source)
{
    /* In the order of swv_shape_type and swv_shape_axis. */
    static const char *const types[] = {"BOX",  "SPHERE",      "CAPSULE", "CYLINDER",
                                        "CONE", "CONVEX_HULL", "MESH",    "BOX"};
    static const char *const axes[] = {"X", "Y", "Z"};
    const swv_collider *shown = &collider->shown;
    const double box[] = {shown->bounding_box.x, shown->bounding_box.y, shown->bounding_box.z};
    if (shown->shape.type == SWV_SHAPE_PLANE)
        GLTF_NOTE(writer, SWV_CONVERT_INEXACT, shown->node,
                  "its plane becomes a flat box, with no size where it has no end");
    swvi_json_begin_object(json, NULL);
    if (source.json && !(collider->origin.marks & SWVI_CHANGED)) {
        GLTF_CARRY_BUT(json, source, "mesh");
    } else {
        SWVI_TRY(swvi_gltf_out_check_range(&writer->out, "collider", box, 3));
        SWVI_TRY(swvi_gltf_out_check_range(&writer->out, "collider", shown->offset.m, 16));
        GLTF_CARRY_BUT(json, source, "mesh", "primaryAxis", "boundingBox", "offsetMatrix",
                       "offsetTranslation", "offsetRotation", "offsetScale");
        if (!source.json)
            swvi_json_string(json, "shapeType", types[shown->shape.type]);
        swvi_json_string(json, "primaryAxis", axes[shown->shape.axis]);
        swvi_json_doubles(json, "boundingBox", box, 3);
        write_offset(json, &shown->offset, source);
    }
    const swv_mesh_instance *own = swv_scene_node_mesh(writer->scene, shown->node);
    const bool is_own = own && own->mesh == shown->mesh;
    if (is_own && !source.json && !own->skin)
        swvi_gltf_out_refer(json, "mesh", GLTF_OUT_MESHES, writer->nodes[shown->node].mesh);
    else if (!source.json || swvi_gltf_member(source, "mesh").json || !is_own)
        SWVI_TRY(swvi_gltf_out_collider_mesh(json, writer, shown->mesh));
    swvi_json_end_object(json);
    return SWV_OK;
}

static void begin_body(swvi_json *json, gltf_writer *writer, const swv_collider *first,
                       gltf_value source)
{
    if (first->body_node != first->node)
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, first->node,
                  "its colliders leave their ancestor's body and become one of their own");
    swvi_json_begin_object(json, GLTF_BLENDER_PHYSICS);
    GLTF_CARRY_BUT(json, source, "collisionShapes");
    if (!source.json) {
        swvi_gltf_out_use(&writer->out, GLTF_BLENDER_PHYSICS);
        if (first->mass_kind != SWV_MASS_UNSTATED || !first->body.is_static)
            swvi_json_double(json, "mass", first->body.mass);
        swvi_json_bool(json, "static", first->body.is_static);
        swvi_json_integer(json, "collisionGroups", first->body.filter.groups);
        swvi_json_integer(json, "collisionMasks", first->body.filter.masks);
    }
    swvi_json_begin_array(json, "collisionShapes");
}

swv_status swvi_gltf_out_blender_body(swvi_json *json, gltf_writer *writer, size_t node)
{
    const gltf_value source =
        swvi_gltf_extension_of(swvi_gltf_source_node(writer, node), GLTF_BLENDER_PHYSICS);
    const gltf_value shapes = swvi_gltf_member(source, "collisionShapes");
    size_t count = 0;
    for (uint32_t i = writer->nodes[node].first_collider; i != GLTF_OUT_NONE;
         i = writer->next_collider[i]) {
        const swvi_collider *collider = &writer->scene->physics.colliders[i];
        /* One by name that is part of a KHR or OMI body stays so by its name alone. */
        if (collider->body_source != SWV_COLLIDER_BLENDER &&
            (collider->holder != 0 || swvi_is_named(collider->shown.source)))
            continue;
        if (count++ == 0)
            begin_body(json, writer, &collider->shown, source);
        SWVI_TRY(write_shape(json, writer, collider,
                             swvi_gltf_item(shapes, swvi_gltf_origin_index(collider->origin))));
    }
    if (count > 0) {
        swvi_json_end_array(json);
        swvi_json_end_object(json);
    }
    return SWV_OK;
}
