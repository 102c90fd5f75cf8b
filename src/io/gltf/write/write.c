/* The nodes, and the order of the work. */
#include "io/gltf/write/write.h"

#include <float.h>
#include <math.h>

#include <swivel/compare.h>

#include "io/gltf/write/scene.h"
#include "math/in_double.h"
#include "mesh/box.h"

static swv_status link_nodes(gltf_writer *writer)
{
    const swv_scene *scene = writer->scene;
    const size_t count = scene->nodes.count;
    swvi_arena *arena = &writer->out.arena;
    gltf_out_node *nodes = writer->nodes = SWVI_ARENA_NEW(arena, gltf_out_node, count);
    writer->skins = SWVI_ARENA_NEW(arena, gltf_out_skin, count);
    writer->joint_of_node = SWVI_ARENA_NEW(arena, uint32_t, count);
    if (!nodes || !writer->skins || !writer->joint_of_node ||
        !swvi_map_init(&writer->skin_numbers, arena, count))
        return SWV_ERR_MEMORY;
    for (uint32_t node = 0; node < count; node++) {
        const int32_t parent = scene->nodes.parents[node];
        nodes[node] = (gltf_out_node){.top = parent < 0 ? node : nodes[parent].top,
                                      .first_child = GLTF_OUT_NONE,
                                      .mesh = GLTF_OUT_NONE,
                                      .skin = GLTF_OUT_NONE};
        writer->joint_of_node[node] = GLTF_OUT_NONE;
    }
    for (uint32_t node = (uint32_t)count; node-- > 0;) {
        const int32_t parent = scene->nodes.parents[node];
        if (parent >= 0) {
            nodes[node].next_sibling = nodes[parent].first_child;
            nodes[parent].first_child = node;
        }
    }
    for (size_t index = swv_scene_collider_count(scene); index-- > 0;) {
        gltf_out_node *owner = &nodes[swv_scene_collider_at(scene, index)->node];
        owner->first_collider = index;
        owner->collider_count++;
    }
    return SWV_OK;
}

static swv_status stored_weights(const double **out, gltf_writer *writer,
                                 const swv_mesh_instance *instance, size_t target_count)
{
    const size_t morph_count = instance->mesh->morph_count;
    double *targets = SWVI_ARENA_NEW(&writer->out.arena, double, 2 * target_count + morph_count);
    if (!targets)
        return SWV_ERR_MEMORY;
    double *morphs = targets + target_count;
    for (size_t m = 0; m < morph_count; m++)
        morphs[m] = swv_scene_blend_channel_weight(writer->scene, instance->morph_channels[m]);
    *out = targets;
    return swvi_gltf_target_weights(targets, instance->mesh, morphs, morphs + morph_count);
}

/* A skin with no weights changes nothing, unless it ties the mesh to another node. */
static bool needs_skin(const swv_mesh_instance *instance, size_t node)
{
    const swv_scene_mesh *mesh = instance->mesh;
    return instance->skin &&
           (mesh->weights->starts[mesh->point_count] > 0 || instance->skin->anchor != node);
}

static bool has_colors_to_clamp(const swv_scene_mesh *mesh)
{
    const swv_mesh_attribute *colors = mesh->color_set_count > 0 ? mesh->color_sets[0] : NULL;
    for (size_t i = 0; colors && i < colors->value_count * colors->width; i++)
        if (colors->values[i] < 0 || colors->values[i] > 1)
            return true;
    return false;
}

static bool morphs_tangents(const swv_scene_mesh *mesh)
{
    for (size_t m = 0; mesh->tangents && m < mesh->morph_count; m++)
        for (size_t s = 0; s < mesh->morphs[m]->shape_count; s++)
            if (mesh->morphs[m]->shapes[s]->tangent_deltas)
                return true;
    return false;
}

/* As a share of the mesh's size, or 0 if that is within the tolerance. */
static double rounding_of(const swvi_plan *plan, const gltf_geometry_source *source)
{
    const swv_scene_mesh *mesh = source->mesh;
    const swv_bounds_d box = swv_bounds_of_transformed_points_d(mesh->points, sizeof *mesh->points,
                                                                mesh->point_count, &source->matrix);
    const double size = bounds_diagonal(&box), given = plan->options.tolerance;
    const double rounding = fmax(vec3_largest_magnitude(box.min), vec3_largest_magnitude(box.max)) *
                            (double)FLT_EPSILON / 2;
    const double allowed = given > 0 ? swv_reframe_length_d(given, &plan->change)
                                     : SWV_DEFAULT_RELATIVE_TOLERANCE * size;
    return size > 0 && rounding > fmax(allowed, 1e-6 * size) ? rounding / size : 0;
}

static void report_attributes(const swvi_plan *plan, int32_t node,
                              const gltf_geometry_source *source)
{
    const swv_scene_mesh *mesh = source->mesh;
    if (rounding_of(plan, source) > 0)
        swvi_plan_note(plan, SWV_CONVERT_INEXACT, node,
                       "its vertices are too far from its origin for glTF's floats");
    if (has_colors_to_clamp(mesh))
        swvi_plan_note(plan, SWV_CONVERT_LEFT_OUT, node,
                       "its first colour set is clamped to glTF's range of 0 to 1");
    if (!mesh->normals && (mesh->tangents || mesh->polygon_smoothing || mesh->edge_smoothing))
        swvi_plan_note(
            plan, SWV_CONVERT_LEFT_OUT, node,
            "its mesh has no normals, so glTF shades it flat, with no smoothing or tangents");
    if (morphs_tangents(mesh))
        swvi_plan_note(plan, SWV_CONVERT_LEFT_OUT, node,
                       "its morphs' tangent offsets are left out; load with SWV_LOAD_KEEP_SOURCE "
                       "to keep them");
}

static swv_status add_mesh(gltf_writer *writer, size_t node, const swv_mesh_instance *instance)
{
    const swvi_plan_node *planned = writer->plan->nodes;
    gltf_geometry_source source = {.mesh = instance->mesh, .matrix = planned[node].mesh};
    if (instance->mesh->point_count == 0) {
        swvi_plan_note(writer->plan, SWV_CONVERT_LEFT_OUT, (int32_t)node,
                       "its mesh is left out: %s",
                       instance->mesh->unavailable ? instance->mesh->unavailable
                                                   : "it is empty, which glTF does not allow");
        return SWV_OK;
    }
    if (needs_skin(instance, node)) {
        const gltf_out_skin *skin = NULL;
        SWVI_TRY(swvi_gltf_out_skin(&skin, writer, node));
        writer->nodes[node].skin = skin->index;
        source.skin = &skin->map;
        source.matrix = planned[instance->skin->anchor].mesh;
    }
    const gltf_geometry *geometry = NULL;
    gltf_mesh_use use = {.instance = instance};
    const size_t known = writer->meshes.geometries.count;
    SWVI_TRY(swvi_gltf_shared_geometry(&geometry, &writer->meshes, &source));
    if (writer->meshes.geometries.count > known)
        report_attributes(writer->plan, (int32_t)node, &source);
    SWVI_TRY(stored_weights(&use.weights, writer, instance, geometry->target_count));
    return swvi_gltf_shared_mesh(&writer->nodes[node].mesh, &writer->meshes, geometry, use);
}

static void write_transform(swvi_json *json, const swv_trs_d *trs)
{
    const swv_vec3_d t = trs->translation, s = trs->scale;
    const swv_quat_d r = trs->rotation;
    if (t.x != 0 || t.y != 0 || t.z != 0)
        swvi_json_doubles(json, "translation", (const double[]){t.x, t.y, t.z}, 3);
    if (r.x != 0 || r.y != 0 || r.z != 0) {
        double parts[] = {r.x, r.y, r.z, r.w};
        for (size_t i = 0; i < 4; i++) /* rounding may take a part past glTF's bound */
            parts[i] = fmin(fmax(parts[i], -1), 1);
        swvi_json_doubles(json, "rotation", parts, 4);
    }
    if (s.x != 1 || s.y != 1 || s.z != 1)
        swvi_json_doubles(json, "scale", (const double[]){s.x, s.y, s.z}, 3);
}

static void write_children(swvi_json *json, const gltf_out_node *nodes, uint32_t child)
{
    if (child == GLTF_OUT_NONE)
        return;
    swvi_json_begin_array(json, "children");
    for (; child != GLTF_OUT_NONE; child = nodes[child].next_sibling)
        swvi_json_integer(json, NULL, child);
    swvi_json_end_array(json);
}

static swv_status write_extensions(swvi_json *json, gltf_writer *writer, size_t node)
{
    const uint32_t light = swvi_gltf_out_light(writer, node);
    const bool has_body = writer->nodes[node].collider_count > 0;
    if (light == GLTF_OUT_NONE && !has_body)
        return SWV_OK;
    swvi_json_begin_object(json, "extensions");
    if (light != GLTF_OUT_NONE) {
        swvi_json_begin_object(json, "KHR_lights_punctual");
        swvi_json_integer(json, "light", light);
        swvi_json_end_object(json);
    }
    if (has_body)
        SWVI_TRY(swvi_gltf_out_body(json, writer, node));
    swvi_json_end_object(json);
    return SWV_OK;
}

static swv_status add_node(gltf_writer *writer, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(writer->scene, node);
    writer->out.node_name = swv_scene_node_name(writer->scene, node);
    if (instance)
        SWVI_TRY(add_mesh(writer, node, instance));
    else if (swv_scene_node_kind(writer->scene, node) == SWV_NODE_OTHER)
        swvi_plan_note(writer->plan, SWV_CONVERT_LEFT_OUT, (int32_t)node,
                       "only its transform is kept: glTF has no curves, NURBS or markers");
    swvi_json *json = swvi_gltf_out_item(NULL, &writer->out, GLTF_OUT_NODES);
    swvi_json_string(json, "name", writer->out.node_name);
    write_transform(json, &writer->plan->nodes[node].local);
    write_children(json, writer->nodes, writer->nodes[node].first_child);
    swvi_gltf_out_index(json, "mesh", writer->nodes[node].mesh);
    swvi_gltf_out_index(json, "skin", writer->nodes[node].skin);
    swvi_gltf_out_index(json, "camera", swvi_gltf_out_camera(writer, node));
    SWVI_TRY(write_extensions(json, writer, node));
    swvi_json_end_object(json);
    return SWV_OK;
}

/* Lists the scene's roots, and adds a common one for the trees that a skin spans. */
static void add_roots(gltf_writer *writer)
{
    uint32_t first = GLTF_OUT_NONE, *link = &first, root = 0;
    for (uint32_t node = 0; node < writer->scene->nodes.count; node++) {
        gltf_out_node *item = &writer->nodes[node];
        if (item->is_grouped) {
            *link = node;
            link = &item->next_sibling;
        } else if (item->top == node) {
            swvi_gltf_out_root(&writer->out, node);
        }
    }
    *link = GLTF_OUT_NONE;
    if (first == GLTF_OUT_NONE)
        return;
    swvi_json *json = swvi_gltf_out_item(&root, &writer->out, GLTF_OUT_NODES);
    swvi_json_string(json, "name", "SkinRoot");
    write_children(json, writer->nodes, first);
    swvi_json_end_object(json);
    swvi_gltf_out_root(&writer->out, root);
    swvi_plan_note(writer->plan, SWV_CONVERT_CHANGED, (int32_t)first,
                   "glTF needs a skin's joints in one tree, so this and other top-level nodes get "
                   "a parent with no transform, \"SkinRoot\"");
}

static swv_status write_scene(gltf_writer *writer, const swv_output *output)
{
    swvi_plan *plan = writer->plan;
    const swv_scene *scene = writer->scene;
    swvi_progress progress = {.observer = plan->options.progress,
                              .total = scene->nodes.count + scene->animations.count};
    SWVI_TRY(swvi_gltf_out_begin(&writer->out, &plan->heap, &plan->report,
                                 plan->options.format != SWV_FORMAT_GLTF_TEXT));
    SWVI_TRY(swvi_gltf_meshes_begin(&writer->meshes, &writer->out, scene));
    SWVI_TRY(link_nodes(writer));
    for (size_t node = 0; node < scene->nodes.count; node++) {
        SWVI_TRY(add_node(writer, node));
        SWVI_TRY(swvi_progress_add(&progress, 1, &plan->report));
    }
    add_roots(writer);
    SWVI_TRY(swvi_gltf_out_skins(writer));
    SWVI_TRY(swvi_gltf_out_animations(writer, &progress));
    if (writer->meshes.materials.count > 0)
        swvi_plan_note(plan, SWV_CONVERT_LEFT_OUT, -1,
                       "materials keep only their names: colours and textures are left out");
    writer->out.has_gravity = scene->physics.has_gravity;
    writer->out.gravity = scene->physics.gravity;
    return swvi_gltf_out_write(&writer->out, output, progress.observer);
}

swv_status swvi_gltf_write(const swv_output *output, swvi_plan *plan)
{
    gltf_writer writer = {
        .plan = plan,
        .scene = plan->scene,
        .joint_lists = {.heap = &plan->heap, .item_size = sizeof(gltf_joint_list)}};
    const swv_status status = write_scene(&writer, output);
    swvi_array_release(&writer.joint_lists);
    swvi_gltf_out_release(&writer.out);
    return status;
}
