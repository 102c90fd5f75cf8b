/* Node transforms, cameras and lights. */
#include <swivel/mat4.h>

#include "io/gltf/document/json_size.h"
#include "io/gltf/write/rewrite_parts.h"
#include "math/in_double.h"

typedef struct space_finder {
    swvi_arena *arena;
    swvi_map known;
    const gltf_space **by_id;
} space_finder;

/* Finds the space with this matrix, or else makes it with that id. */
static swv_status find_space(space_finder *self, size_t id, const swv_mat4_d *matrix)
{
    swv_mat4_d key;
    for (size_t i = 0; i < 16; i++)
        key.m[i] = matrix->m[i] + 0.0; /* -0 would have other bytes */
    const size_t known = swvi_map_find(&self->known, (swvi_text){(const char *)&key, sizeof key});
    if (known != SWVI_MAP_ABSENT) {
        self->by_id[id] = self->by_id[known];
        return SWV_OK;
    }
    gltf_space *space = SWVI_ARENA_NEW(self->arena, gltf_space, 1);
    if (!space)
        return SWV_ERR_MEMORY;
    *space = (gltf_space){.id = id, .matrix = key, .is_identity = swvi_is_identity(matrix)};
    self->by_id[id] = space;
    swvi_map_insert(&self->known, (swvi_text){(const char *)&space->matrix, sizeof key}, id);
    return swv_mat4_inverse_affine_d(&space->inverse, matrix);
}

static swv_status find_spaces(gltf_rewrite *rewrite)
{
    swvi_plan *plan = rewrite->plan;
    const size_t count = swvi_gltf_count(&rewrite->document, GLTF_NODES);
    rewrite->node_spaces = SWVI_ARENA_NEW(rewrite->arena, const gltf_space *, count + 1);
    space_finder finder = {.arena = rewrite->arena, .by_id = rewrite->node_spaces};
    if (!finder.by_id || !swvi_map_init(&finder.known, rewrite->arena, count + 1))
        return SWV_ERR_MEMORY;
    const swv_mat4_d change = swv_frame_change_to_mat4_d(&plan->change);
    swv_status status = find_space(&finder, count, &change);
    for (size_t i = 0; status == SWV_OK && i < count; i++)
        status = find_space(&finder, i, &swvi_rewrite_plan_node(rewrite, i)->data);
    if (status == SWV_ERR_MEMORY)
        return status;
    if (status != SWV_OK)
        return swvi_fail(&plan->report, SWV_ERR_NOT_FINITE, NULL, "the change of scale overflows");
    rewrite->frame = finder.by_id[count];
    return SWV_OK;
}

/* These hold numbers in the node's old space. */
static void note_untransformed(const gltf_rewrite *rewrite, size_t node, json_t *object)
{
    static const char *const names[] = {"EXT_mesh_gpu_instancing", "OMI_collider",
                                        "OMI_physics_shape", "OMI_physics_gravity",
                                        "OMI_physics_joint"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (swvi_rewrite_extension(object, names[i]))
            swvi_plan_note(rewrite->plan, SWV_CONVERT_INEXACT, rewrite->document.scene_nodes[node],
                           "its %s is carried over untransformed", names[i]);
}

static swv_status set_transform(const gltf_rewrite *rewrite, json_t *node, const swv_trs_d *trs)
{
    static const char *const keys[] = {"translation", "rotation", "scale"};
    const uint64_t before = swvi_gltf_measure_tree(node);
    SWVI_TRY(swvi_rewrite_set_trs(node, keys, trs));
    const uint64_t after = swvi_gltf_measure_tree(node);
    return swvi_rewrite_charge(rewrite, after > before ? after - before : 0);
}

/* The plan puts a helper just before the node that it serves. */
static swv_status add_helper(size_t *index, gltf_rewrite *rewrite, size_t node)
{
    const swvi_plan *plan = rewrite->plan;
    const size_t own = (size_t)rewrite->document.scene_nodes[node];
    *index = node;
    if (own == 0 || plan->plain.source_of[own - 1] != plan->plain.source_of[own])
        return SWV_OK;
    SWVI_TRY(swvi_rewrite_charge_item(rewrite, NULL));
    json_t *helper = json_pack("{s:s,s:[I]}", "name", plan->scene->nodes.names[own - 1], "children",
                               (json_int_t)node);
    SWVI_TRY(swvi_rewrite_append(index, rewrite->root, "nodes", helper));
    return set_transform(rewrite, helper, &plan->nodes[own - 1].local);
}

static swv_status refer_to_helpers(json_t *holder, const char *key, const size_t *tops,
                                   size_t count)
{
    const json_t *old = json_object_get(holder, key);
    if (json_array_size(old) == 0)
        return SWV_OK;
    json_t *list = json_array();
    for (size_t i = 0; list && i < json_array_size(old); i++) {
        const size_t node = (size_t)json_number_value(json_array_get(old, i));
        if (json_array_append_new(list,
                                  json_integer((json_int_t)(node < count ? tops[node] : node)))) {
            json_decref(list);
            return SWV_ERR_MEMORY;
        }
    }
    return swvi_rewrite_set(holder, key, list);
}

static swv_status add_helpers(gltf_rewrite *rewrite)
{
    const size_t count = swvi_gltf_count(&rewrite->document, GLTF_NODES);
    if (rewrite->plan->scene->nodes.count == count)
        return SWV_OK;
    size_t *tops = SWVI_ARENA_NEW(rewrite->arena, size_t, count);
    if (!tops)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(add_helper(&tops[i], rewrite, i));
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(
            refer_to_helpers(swvi_rewrite_item(rewrite, GLTF_NODES, i), "children", tops, count));
    json_t *scenes = json_object_get(rewrite->root, "scenes");
    for (size_t i = 0; i < json_array_size(scenes); i++)
        SWVI_TRY(refer_to_helpers(json_array_get(scenes, i), "nodes", tops, count));
    return SWV_OK;
}

swv_status swvi_rewrite_nodes(gltf_rewrite *rewrite)
{
    SWVI_TRY(find_spaces(rewrite));
    SWVI_TRY(add_helpers(rewrite));
    for (size_t i = 0; i < swvi_gltf_count(&rewrite->document, GLTF_NODES); i++) {
        const swvi_plan_node *planned = swvi_rewrite_plan_node(rewrite, i);
        json_t *node = swvi_rewrite_item(rewrite, GLTF_NODES, i);
        const bool had_matrix = json_object_del(node, "matrix") == 0;
        SWVI_TRY(swvi_rewrite_check_finite(swvi_gltf_at(&rewrite->document, GLTF_NODES, i),
                                           trs_is_finite(&planned->local)));
        if (had_matrix || !planned->unchanged)
            SWVI_TRY(set_transform(rewrite, node, &planned->local));
        if (!rewrite->node_spaces[i]->is_identity)
            note_untransformed(rewrite, i, node);
        SWVI_TRY(swvi_gltf_node_done(&rewrite->document));
    }
    return SWV_OK;
}

static swv_status scale_projection(json_t *out, gltf_value projection, double unit)
{
    static const char *const lengths[] = {"znear", "zfar", "xmag", "ymag"};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        SWVI_TRY(swvi_rewrite_scale(out, swvi_gltf_member(projection, lengths[i]), unit));
    return SWV_OK;
}

/* glTF measures their lengths in world space, whatever the node's scale. The plan turns them. */
swv_status swvi_rewrite_cameras_and_lights(gltf_rewrite *rewrite)
{
    static const char *const kinds[] = {"perspective", "orthographic"};
    static const char extension[] = "KHR_lights_punctual";
    const gltf_document *document = &rewrite->document;
    const double unit = swv_reframe_length_d(1, &rewrite->plan->change);
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_CAMERAS); i++)
        for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
            SWVI_TRY(scale_projection(
                json_object_get(swvi_rewrite_item(rewrite, GLTF_CAMERAS, i), kinds[k]),
                swvi_gltf_member(swvi_gltf_at(document, GLTF_CAMERAS, i), kinds[k]), unit));

    gltf_value lights;
    SWVI_TRY(swvi_gltf_extension(&lights, document->root, extension));
    lights = swvi_gltf_member(lights, "lights");
    json_t *out = json_object_get(swvi_rewrite_extension(rewrite->root, extension), "lights");
    for (size_t i = 0; i < json_array_size(lights.json); i++)
        SWVI_TRY(swvi_rewrite_scale(json_array_get(out, i),
                                    swvi_gltf_member(swvi_gltf_item(lights, i), "range"), unit));
    return SWV_OK;
}
