/* What a node shows: its mesh, with a skin and morph weights. */
#include "io/gltf/write/mending.h"
#include "io/gltf/write/writer.h"
#include "scene/build/mesh_transform.h"
#include "scene/keys/fit.h"
#include "scene/keys/morph_keys.h"

static swv_status stored_weights(const double **out, gltf_writer *writer,
                                 const swv_mesh_instance *instance)
{
    const size_t target_count = swvi_target_count(instance->mesh);
    const size_t morph_count = instance->mesh->morph_count;
    double *targets = SWVI_ARENA_NEW(&writer->out.arena, double, 2 * target_count + morph_count);
    if (!targets)
        return SWV_ERR_MEMORY;
    double *morphs = targets + target_count;
    for (size_t m = 0; m < morph_count; m++)
        morphs[m] = swv_scene_blend_channel_weight(writer->scene, instance->morph_channels[m]);
    *out = targets;
    const swv_status status =
        swvi_target_weights(targets, instance->mesh, morphs, morphs + morph_count);
    return status == SWV_OK ? SWV_OK
                            : swvi_fail(writer->out.report, status, NULL,
                                        "a morph's weight overflows among its in-betweens");
}

/* A skin with no weights changes nothing, unless it ties the mesh to another node. */
static bool needs_skin(const swv_mesh_instance *instance, size_t node)
{
    const swv_scene_mesh *mesh = instance->mesh;
    return instance->skin &&
           (mesh->weights->starts[mesh->point_count] > 0 || instance->skin->anchor != node);
}

static bool is_too_far(const swvi_conversion *conversion, const swv_scene_mesh *mesh)
{
    swv_vec3_d centre;
    return swvi_find_far_centre(
        &centre, swvi_mesh_box(mesh), NULL,
        swv_reframe_length_d(conversion->options.tolerance, &conversion->change));
}

static void note_attributes(const gltf_writer *writer, size_t node, const swv_scene_mesh *mesh)
{
    const swvi_origin origin = swvi_mesh_origin(mesh);
    if ((origin.number == 0 || (origin.marks & SWVI_CHANGED)) &&
        is_too_far(writer->conversion, mesh))
        GLTF_NOTE(writer, SWV_CONVERT_INEXACT, node,
                  "its vertices are too far from its origin for glTF's floats");
    if (swvi_gltf_has_bright_colors(mesh))
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, node,
                  "its first colour set is clamped to glTF's range of 0 to 1");
}

swv_status swvi_gltf_out_instance(gltf_writer *writer, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(writer->scene, node);
    if (!instance)
        return SWV_OK;
    const swv_scene_mesh *mesh = instance->mesh;
    const bool has_origin = swvi_mesh_origin(mesh).number != 0;
    gltf_mesh_use use = swvi_gltf_use_of(writer->scene, node);
    writer->out.node_name = writer->scene->nodes.names[node];
    if (!has_origin && mesh->point_count == 0) {
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, node, "its mesh is left out: %s",
                  mesh->unavailable ? mesh->unavailable : "it is empty, which glTF does not allow");
        return SWV_OK;
    }
    if (has_origin ? instance->skin != NULL : needs_skin(instance, node))
        SWVI_TRY(swvi_gltf_out_skin(&use.skin, writer, node));
    if (mesh->unavailable) /* the scene has its skin as a spare one */
        writer->nodes[node].skin = (uint32_t)swvi_gltf_source_index(
            &writer->out, GLTF_OUT_SKINS,
            swvi_gltf_member(swvi_gltf_source_node(writer, node), "skin"));
    if (!has_origin)
        SWVI_TRY(stored_weights(&use.weights, writer, instance));
    const swvi_catalog *written = has_origin ? &writer->meshes.meshes : &writer->meshes.geometries;
    const size_t known = written->count;
    SWVI_TRY(swvi_gltf_out_mesh(&writer->nodes[node].mesh, &writer->meshes, mesh, use));
    if (written->count > known)
        note_attributes(writer, node, mesh);
    return SWV_OK;
}

/* A mesh with no origin is written with its node's weights. */
swv_status swvi_gltf_out_weights(swvi_json *json, gltf_writer *writer, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(writer->scene, node);
    if (!instance || swvi_mesh_origin(instance->mesh).number == 0)
        return SWV_OK;
    const gltf_value own = swvi_gltf_member(swvi_gltf_source_node(writer, node), "weights");
    const size_t index = swvi_gltf_origin_index(swvi_mesh_origin(instance->mesh));
    const gltf_value stated =
        own.json ? own
                 : swvi_gltf_member(swvi_gltf_source_item(&writer->out, GLTF_OUT_MESHES, index),
                                    "weights");
    const double *weights = NULL;
    bool differ = false;
    SWVI_TRY(stored_weights(&weights, writer, instance));
    for (size_t t = 0; t < instance->mesh->morph_count; t++)
        differ |= weights[t] != swvi_gltf_number_or(swvi_gltf_item(stated, t), 0);
    if (differ)
        swvi_json_doubles(json, "weights", weights, instance->mesh->morph_count);
    else
        swvi_gltf_copy(json, "weights", own);
    return SWV_OK;
}

static swv_status write_copies_part(swvi_json *json, gltf_out *out,
                                    const swv_mesh_instance *instance, gltf_value attributes,
                                    swv_track_kind kind)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const swv_trs_d identity = swv_trs_identity_d();
    const size_t width = swv_track_width(kind);
    double *values = swvi_arena_allocate(&out->arena, instance->copy_count, width * sizeof *values);
    bool is_needed = swvi_gltf_member(attributes, keys[kind]).json;
    uint32_t id = GLTF_OUT_NONE;
    for (size_t i = 0; values && i < instance->copy_count * width; i++) {
        values[i] = swvi_channel_of(&instance->copies[i / width], kind)[i % width];
        is_needed |= values[i] != swvi_channel_of(&identity, kind)[i % width];
    }
    const gltf_out_floats floats = {"instances", values, width, instance->copy_count,
                                    .replaces = swvi_gltf_member(attributes, keys[kind])};
    SWVI_TRY(!values     ? SWV_ERR_MEMORY
             : is_needed ? swvi_gltf_out_floats(&id, out, &floats)
                         : SWV_OK);
    swvi_gltf_out_refer(json, keys[kind], GLTF_OUT_ACCESSORS, id);
    return SWV_OK;
}

swv_status swvi_gltf_out_copies(swvi_json *json, gltf_writer *writer, size_t node)
{
    const gltf_value source =
        swvi_gltf_extension_of(swvi_gltf_source_node(writer, node), GLTF_INSTANCING);
    const gltf_value attributes = swvi_gltf_member(source, "attributes");
    const swv_mesh_instance *instance = swv_scene_node_mesh(writer->scene, node);
    const bool have_moved = instance && instance->copies && !instance->skin &&
                            (swvi_node_origin(&writer->scene->nodes, node).marks & SWVI_RESPACED);
    if (!source.json)
        return SWV_OK;
    swvi_json_begin_object(json, GLTF_INSTANCING);
    GLTF_CARRY_BUT(json, source, "attributes");
    swvi_json_begin_object(json, "attributes");
    for (size_t i = 0; i < swvi_gltf_length(attributes, GLTF_OBJECT); i++) {
        swvi_text key;
        const gltf_value reference = swvi_gltf_member_at(&key, attributes, i);
        const bool is_place = swvi_text_is(key, "TRANSLATION") || swvi_text_is(key, "ROTATION") ||
                              swvi_text_is(key, "SCALE");
        const uint32_t id = have_moved && is_place
                                ? GLTF_OUT_NONE
                                : swvi_gltf_keep_accessor(&writer->out, reference);
        if (id != GLTF_OUT_NONE)
            swvi_gltf_copy_key(json, reference);
        swvi_gltf_out_refer(json, NULL, GLTF_OUT_ACCESSORS, id);
    }
    for (swv_track_kind kind = 0; have_moved && kind < SWV_TRACK_WEIGHT; kind++)
        SWVI_TRY(write_copies_part(json, &writer->out, instance, attributes, kind));
    swvi_json_end_object(json);
    swvi_json_end_object(json);
    return SWV_OK;
}
