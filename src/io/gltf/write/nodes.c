/* The nodes. */
#include <math.h>

#include "io/gltf/document/dialect.h"
#include "io/gltf/write/writer.h"

static void link_siblings(gltf_writer *writer)
{
    const swvi_nodes *scene = &writer->scene->nodes;
    gltf_out_node *nodes = writer->nodes;
    for (uint32_t node = (uint32_t)scene->count; node-- > 0;) {
        gltf_out_node *parent = scene->parents[node] < 0 ? NULL : &nodes[scene->parents[node]];
        if (!parent)
            continue;
        nodes[node].next_sibling = parent->first_child;
        nodes[node].rank = parent->size;
        parent->first_child = node;
        parent->size += nodes[node].size;
    }
    for (uint32_t node = 0, next = 0; node < scene->count; node++) {
        const int32_t parent = scene->parents[node];
        nodes[node].rank += parent < 0 ? next : nodes[parent].rank;
        next += parent < 0 ? nodes[node].size : 0;
    }
}

swv_status swvi_gltf_link_nodes(gltf_writer *writer)
{
    const swvi_nodes *scene = &writer->scene->nodes;
    gltf_out *out = &writer->out;
    const size_t source_count = swvi_gltf_source_count(out, GLTF_OUT_NODES);
    gltf_out_node *nodes = writer->nodes = SWVI_ARENA_NEW(&out->arena, gltf_out_node, scene->count);
    writer->joint_of_node = swvi_gltf_no_ids(&out->arena, scene->count);
    writer->node_of = swvi_gltf_no_ids(&out->arena, source_count);
    if (!nodes || !writer->joint_of_node || !writer->node_of)
        return SWV_ERR_MEMORY;
    for (uint32_t node = 0; node < scene->count; node++) {
        const int32_t parent = scene->parents[node];
        const size_t index = swvi_gltf_origin_index(swvi_node_origin(scene, node));
        nodes[node] = (gltf_out_node){.id = swvi_gltf_out_claim(out, GLTF_OUT_NODES, index),
                                      .top = parent < 0 ? node : nodes[parent].top,
                                      .size = 1};
        nodes[node].mesh = nodes[node].skin = nodes[node].first_child = nodes[node].next_sibling =
            nodes[node].first_collider = nodes[node].first_body = nodes[node].joints[0] =
                nodes[node].joints[1] = GLTF_OUT_NONE;
        if (index != GLTF_NONE)
            writer->node_of[index] = node;
    }
    link_siblings(writer);
    for (size_t a = 0; a < writer->scene->animations.count; a++) {
        const swv_animation *animation = &writer->scene->animations.items[a];
        for (size_t i = 0; i < animation->other_track_count; i++)
            if (animation->other_tracks[i].is_visibility)
                nodes[animation->other_tracks[i].keys.target].blinks = true;
    }
    return SWV_OK;
}

void swvi_gltf_out_trs(swvi_json *json, const char *const *keys, const swv_trs_d *trs)
{
    const swv_vec3_d t = trs->translation, s = trs->scale;
    const swv_quat_d r = trs->rotation;
    if (t.x != 0 || t.y != 0 || t.z != 0)
        swvi_json_doubles(json, keys[0], (const double[]){t.x, t.y, t.z}, 3);
    if (r.x != 0 || r.y != 0 || r.z != 0) {
        double parts[] = {r.x, r.y, r.z, r.w};
        for (size_t i = 0; i < 4; i++) /* rounding may take a part past glTF's bound */
            parts[i] = fmin(fmax(parts[i], -1), 1);
        swvi_json_doubles(json, keys[1], parts, 4);
    }
    if (s.x != 1 || s.y != 1 || s.z != 1)
        swvi_json_doubles(json, keys[2], (const double[]){s.x, s.y, s.z}, 3);
}

static void list_once(swvi_json *json, gltf_out_node *node)
{
    if (!node->is_listed)
        swvi_gltf_out_refer(json, NULL, GLTF_OUT_NODES, node->id);
    node->is_listed = true;
}

/* Those that the source lists keep its order. */
static void write_children(swvi_json *json, gltf_writer *writer, size_t node, gltf_value listed)
{
    gltf_out_node *nodes = writer->nodes;
    if (nodes[node].first_child == GLTF_OUT_NONE)
        return;
    swvi_json_begin_array(json, "children");
    for (size_t i = 0; i < swvi_gltf_length(listed, GLTF_ARRAY); i++) {
        const uint32_t child = swvi_gltf_named_node(writer, swvi_gltf_item(listed, i));
        if (child != GLTF_OUT_NONE && writer->scene->nodes.parents[child] == (int32_t)node)
            list_once(json, &nodes[child]);
    }
    for (uint32_t child = nodes[node].first_child; child != GLTF_OUT_NONE;
         child = nodes[child].next_sibling)
        list_once(json, &nodes[child]);
    swvi_json_end_array(json);
}

/* These hold numbers in the node's old space. */
static void note_untransformed(gltf_writer *writer, size_t node, gltf_value source)
{
    static const char *const names[] = {"OMI_collider", "OMI_physics_shape"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (swvi_gltf_extension_of(source, names[i]).json)
            GLTF_NOTE(writer, SWV_CONVERT_INEXACT, node, "its %s is carried over untransformed",
                      names[i]);
}

static swv_status write_extensions(swvi_json *json, gltf_writer *writer, size_t node,
                                   gltf_value source)
{
    const gltf_out_node *own = &writer->nodes[node];
    const gltf_value extensions = swvi_gltf_member(source, "extensions");
    const uint32_t light = source.json ? GLTF_OUT_NONE : swvi_gltf_out_light(writer, node);
    const bool is_hidden = writer->scene->nodes.flags[node] & SWVI_HIDDEN;
    const bool states_visibility =
        (is_hidden || own->blinks) && !swvi_gltf_member(extensions, GLTF_VISIBILITY).json;
    if (!extensions.json && light == GLTF_OUT_NONE && !states_visibility &&
        own->first_collider == GLTF_OUT_NONE && own->joints[0] == GLTF_OUT_NONE &&
        own->joints[1] == GLTF_OUT_NONE)
        return SWV_OK;
    if (swvi_node_origin(&writer->scene->nodes, node).marks & SWVI_RESPACED)
        note_untransformed(writer, node, source);
    swvi_json_begin_object(json, "extensions");
    GLTF_CARRY_BUT(json, extensions, GLTF_BLENDER_PHYSICS, GLTF_INSTANCING, GLTF_OMI_GRAVITY,
                   own->stated & swvi_gltf_joint_bit(SWV_COLLIDER_OMI) ? GLTF_OMI_JOINT : NULL,
                   swvi_gltf_dialect(SWV_COLLIDER_KHR)->body_extension,
                   swvi_gltf_dialect(SWV_COLLIDER_OMI)->body_extension);
    SWVI_TRY(swvi_gltf_out_copies(json, writer, node));
    if (states_visibility)
        swvi_gltf_out_visibility(json, &writer->out, !is_hidden);
    if (light != GLTF_OUT_NONE) {
        swvi_json_begin_object(json, swvi_gltf_out_use(&writer->out, GLTF_LIGHTS));
        swvi_gltf_out_refer(json, "light", GLTF_OUT_LIGHTS, light);
        swvi_json_end_object(json);
    }
    SWVI_TRY(swvi_gltf_out_blender_body(json, writer, node));
    SWVI_TRY(swvi_gltf_out_rigid_body(json, writer, node, SWV_COLLIDER_KHR));
    SWVI_TRY(swvi_gltf_out_rigid_body(json, writer, node, SWV_COLLIDER_OMI));
    SWVI_TRY(swvi_gltf_out_joint(json, writer, node, SWV_COLLIDER_OMI));
    swvi_gltf_out_gravity_field(json, writer, node);
    swvi_json_end_object(json);
    return SWV_OK;
}

static void write_extras(swvi_json *json, const swvi_property *property)
{
    const bool had_overflow = json->has_overflow; /* extras may hold null */
    swvi_json_begin_object(json, "extras");
    for (; property; property = property->next) {
        swvi_json_string(json, NULL, property->name);
        swvi_json_end_key(json);
        if (property->text)
            swvi_json_string(json, NULL, property->text);
        else if (property->is_switch)
            swvi_json_bool(json, NULL, *property->numbers != 0);
        else if (property->count == 1)
            swvi_json_double(json, NULL, *property->numbers);
        else
            swvi_json_doubles(json, NULL, property->numbers, property->count);
    }
    json->has_overflow = had_overflow;
    swvi_json_end_object(json);
}

swv_status swvi_gltf_out_node(gltf_writer *writer, size_t node)
{
    static const char *const keys[] = {"children",    "mesh",       "skin",
                                       "weights",     "extensions", "matrix",
                                       "translation", "rotation",   "scale"};
    enum { KEY_COUNT = sizeof keys / sizeof *keys, FIRST_TRS_KEY = KEY_COUNT - 3 };
    const swvi_nodes *nodes = &writer->scene->nodes;
    const gltf_out_node *own = &writer->nodes[node];
    const gltf_value source = swvi_gltf_source_node(writer, node);
    const bool has_moved = !source.json || (swvi_node_origin(nodes, node).marks & SWVI_CHANGED);
    writer->out.node_name = nodes->names[node];
    if (nodes->kinds[node] == SWV_NODE_OTHER && !swv_scene_node_mesh(writer->scene, node))
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, node,
                  "only its transform is kept: glTF has no curves, NURBS or markers");
    swvi_json *json = swvi_gltf_out_open(&writer->out, GLTF_OUT_NODES, own->id);
    swvi_gltf_carry(json, source, keys, has_moved ? KEY_COUNT : FIRST_TRS_KEY);
    if (!source.json)
        swvi_json_string(json, "name", nodes->names[node]);
    if (has_moved)
        swvi_gltf_out_trs(json, keys + FIRST_TRS_KEY, &nodes->trs[node]);
    write_children(json, writer, node, swvi_gltf_member(source, "children"));
    swvi_gltf_out_refer(json, "mesh", GLTF_OUT_MESHES, own->mesh);
    swvi_gltf_out_refer(json, "skin", GLTF_OUT_SKINS, own->skin);
    SWVI_TRY(swvi_gltf_out_weights(json, writer, node));
    if (!source.json)
        swvi_gltf_out_refer(json, "camera", GLTF_OUT_CAMERAS, swvi_gltf_out_camera(writer, node));
    if (nodes->properties && nodes->properties[node])
        write_extras(json, nodes->properties[node]);
    SWVI_TRY(write_extensions(json, writer, node, source));
    swvi_gltf_out_close(&writer->out, GLTF_OUT_NODES);
    return SWV_OK;
}
