/* The nodes of a plain scene. */
#include "scene/convert/plain.h"

#include <swivel/mat4.h>

/* Keys that stand as they are would have to reset a helper too. Only a file that breaks glTF's
 * rules has both keys and a matrix on a node. */
static void keep_animated_matrices(swvi_plain_maker *maker, const swv_animation *animation)
{
    for (size_t i = 0; i < animation->node_count; i++) {
        const size_t node = animation->nodes[i].target;
        swvi_node_needs *needs = &maker->baker.needs[node];
        if (needs->has_helper)
            swvi_note(&maker->conversion->notes,
                      (swv_convert_note){SWV_CONVERT_INEXACT,
                                         swvi_source_node(maker->conversion, node),
                                         .error = needs->shear},
                      "it has keys, so its sheared matrix becomes the nearest TRS");
        needs->has_helper = false;
    }
}

/* A mesh needs a node of its own to be hidden alone, or to take an offset that keys could not. */
static swv_status find_meshes_to_move(swvi_plain_maker *maker)
{
    const swv_scene *source = maker->source;
    const swvi_nodes *nodes = &source->nodes;
    swvi_arena *scratch = &maker->build->scratch;
    swv_bounds_d *boxes = swvi_mesh_boxes(scratch, source);
    bool *is_keyed = swvi_keyed_or_above(scratch, source);
    maker->reasons = SWVI_ARENA_ZEROED(scratch, const char *, nodes->count);
    if (!boxes || !is_keyed || !maker->reasons)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < nodes->count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(source, node);
        const char **reason = &maker->reasons[node];
        if (instance && maker->baker.needs[node].has_geometry)
            *reason = "its geometric transform moves";
        else if (instance && (nodes->flags[node] & SWVI_HIDDEN_ALONE))
            *reason = "it is hidden and its children are not";
        else if (instance && is_keyed[node] && !instance->skin &&
                 swvi_has_far_mesh(&(swv_vec3_d){0}, source, node, boxes, maker->conversion))
            *reason = "it has keys, and vertices too far from it for floats";
        maker->baker.needs[node].has_geometry = *reason != NULL;
    }
    return SWV_OK;
}

static swv_status find_helpers(swvi_plain_maker *maker)
{
    const swv_scene *source = maker->source;
    SWVI_TRY(swvi_baker_survey(&maker->baker, NULL));
    for (size_t i = 0; i < source->animations.count; i++) {
        const swv_animation *animation = &source->animations.items[i];
        if (!swvi_needs_baking(animation, &maker->baker.options.timing))
            keep_animated_matrices(maker, animation);
        else if ((source->nodes.chains || source->nodes.inherit_modes) &&
                 swvi_is_converted(animation))
            SWVI_TRY(swvi_baker_survey(&maker->baker, animation));
    }
    return find_meshes_to_move(maker);
}

static swv_status add_helper(swvi_plain_maker *maker, size_t node, swvi_part part)
{
    swvi_nodes *nodes = &maker->build->scene->nodes;
    const bool is_above = part == SWVI_PART_HELPER;
    size_t helper = 0;
    SWVI_TRY(swvi_build_helper(&helper, maker->build, node,
                               is_above ? SWVI_SHEAR_SUFFIX : SWVI_GEOMETRY_SUFFIX,
                               is_above ? nodes->parents[node] : (int32_t)node));
    maker->parts[part][node] = (uint32_t)helper;
    nodes->trs[helper] = maker->baker.stored[part][node];
    if (is_above) {
        nodes->parents[node] = (int32_t)helper;
    } else {
        nodes->kinds[helper] = SWV_NODE_MESH;
        nodes->flags[helper] |= nodes->flags[node] & SWVI_HIDDEN_ALONE ? SWVI_HIDDEN : 0;
        nodes->flags[helper] |= nodes->flags[node] & SWVI_ONLY_COLLIDES;
        nodes->instances[helper] = nodes->instances[node];
        nodes->instances[node] = (swv_mesh_instance){0};
        if (nodes->materials)
            nodes->materials[helper] = nodes->materials[node];
    }
    swvi_note(&maker->conversion->notes,
              (swv_convert_note){.kind = SWV_CONVERT_CHANGED,
                                 .node = swvi_source_node(maker->conversion, node)},
              "%s, so %s, \"%.*s\"", is_above ? "TRS cannot hold its shear" : maker->reasons[node],
              is_above ? "it gets a parent" : "its mesh is on a new child",
              SWVI_SHOW_STRING(nodes->names[helper]));
    return SWV_OK;
}

static swv_status add_parts(swvi_plain_maker *maker)
{
    swvi_nodes *nodes = &maker->build->scene->nodes;
    nodes->chains = NULL;
    nodes->inherit_modes = NULL;
    nodes->matrices = NULL;
    nodes->gazes = NULL;
    SWVI_TRY(swvi_build_columns(maker->build, SWVI_TRS));
    for (size_t node = 0; node < maker->source->nodes.count; node++) {
        const swvi_node_needs *needs = &maker->baker.needs[node];
        maker->parts[SWVI_PART_NODE][node] = (uint32_t)node;
        if (nodes->forms[node] != SWV_NODE_FORM_TRS || maker->source->nodes.inherit_modes)
            SWVI_TRY(swvi_build_node_trs(maker->build, node,
                                         &maker->baker.stored[SWVI_PART_NODE][node]));
        if (needs->has_helper)
            SWVI_TRY(add_helper(maker, node, SWVI_PART_HELPER));
        if (needs->has_geometry)
            SWVI_TRY(add_helper(maker, node, SWVI_PART_GEOMETRY));
    }
    return SWV_OK;
}

/* A child that has taken over the anchor's geometric transform has none of its own to bind with. */
static swv_status rebind(const swv_scene_skin **skin, const swvi_plain_maker *maker)
{
    swvi_arena *arena = &maker->build->scene->arena;
    const swv_scene_skin *old = *skin;
    swv_scene_skin *copy = SWVI_ARENA_NEW(arena, swv_scene_skin, 1);
    swv_mat4_d *binds = SWVI_ARENA_NEW(arena, swv_mat4_d, old->joint_count);
    if (!copy || !binds)
        return SWV_ERR_MEMORY;
    const swv_mat4_d geometric =
        swv_geometric_transform_to_mat4_d(swvi_node_geometric(&maker->source->nodes, old->anchor));
    swv_mat4_mul_n_d(binds, sizeof *binds, old->inverse_binds, sizeof *binds, &geometric, 0,
                     old->joint_count);
    *copy = (swv_scene_skin){old->joint_count, old->joint_nodes, binds,
                             maker->parts[SWVI_PART_GEOMETRY][old->anchor]};
    *skin = copy;
    return SWV_OK;
}

static swv_status rebind_skins(const swvi_plain_maker *maker)
{
    const swvi_nodes *nodes = &maker->build->scene->nodes;
    for (size_t node = 0; nodes->instances && node < nodes->count; node++) {
        const swv_scene_skin **skin = &nodes->instances[node].skin;
        if (*skin && maker->baker.needs[(*skin)->anchor].has_geometry)
            SWVI_TRY(rebind(skin, maker));
    }
    return SWV_OK;
}

/* A camera that something depends on is no mere view. */
static void remove_viewports(const swv_scene *scene)
{
    const swvi_nodes *nodes = &scene->nodes;
    for (size_t node = 0; node < nodes->count; node++)
        if (nodes->roles[node] == SWVI_ROLE_VIEWPORT && !swv_scene_node_mesh(scene, node))
            nodes->roles[node] = SWVI_ROLE_REMOVED;
    for (size_t node = 0; node < nodes->count; node++) {
        const swv_scene_skin *skin = nodes->instances ? nodes->instances[node].skin : NULL;
        for (size_t j = 0; skin && scene->base->nodes.chains && j < skin->joint_count; j++)
            nodes->roles[skin->joint_nodes[j]] = SWVI_ROLE_NONE;
    }
    for (int32_t node = 0; (size_t)node < nodes->count; node++)
        for (int32_t at = node; nodes->roles[at] != SWVI_ROLE_REMOVED && nodes->parents[at] >= 0 &&
                                nodes->roles[nodes->parents[at]] == SWVI_ROLE_REMOVED;
             at = nodes->parents[at])
            nodes->roles[nodes->parents[at]] = SWVI_ROLE_NONE;
}

static swv_status settle(const swvi_plain_maker *maker)
{
    swv_scene *scene = maker->build->scene;
    uint32_t *served = SWVI_ARENA_NEW(&maker->build->scratch, uint32_t, scene->nodes.count);
    uint32_t *source_of = SWVI_ARENA_NEW(&scene->arena, uint32_t, scene->nodes.count);
    if (!served || !source_of)
        return SWV_ERR_MEMORY;
    for (uint32_t node = 0; node < maker->source->nodes.count; node++) {
        served[node] = node;
        if (maker->baker.needs[node].has_helper)
            served[maker->parts[SWVI_PART_HELPER][node]] = node;
        if (maker->baker.needs[node].has_geometry)
            served[maker->parts[SWVI_PART_GEOMETRY][node]] = node;
    }
    const uint32_t *order = NULL;
    remove_viewports(scene);
    SWVI_TRY(swvi_build_settle(&order, maker->build));
    for (size_t node = 0; node < scene->nodes.count; node++)
        source_of[node] = (uint32_t)swvi_source_node(maker->conversion, served[order[node]]);
    maker->conversion->source_of = source_of;
    return SWV_OK;
}

static swv_status make(swvi_plain_maker *maker)
{
    swvi_build *build = maker->build;
    const swvi_animations *animations = &maker->source->animations;
    swvi_baker *baker = &maker->baker;
    SWVI_TRY(swvi_baker_begin(baker, &build->scene->heap, maker->source, &build->report));
    for (int part = 0; part < SWVI_PART_COUNT; part++) {
        maker->parts[part] = SWVI_ARENA_NEW(&build->scratch, uint32_t, maker->source->nodes.count);
        if (!maker->parts[part])
            return SWV_ERR_MEMORY;
    }
    swvi_progress *progress = &baker->walker.progress;
    progress->observer = maker->conversion->options.progress;
    for (size_t i = 0; i < animations->count; i++)
        progress->total += swvi_is_converted(&animations->items[i]) ? SWVI_PROGRESS_STEP : 0;
    SWVI_TRY(find_helpers(maker));
    SWVI_TRY(swvi_baker_pose_stored(baker));
    SWVI_TRY(add_parts(maker));
    SWVI_TRY(rebind_skins(maker));
    SWVI_TRY(swvi_plain_add_animations(maker));
    maker->conversion->weight_tolerance = swvi_weight_tolerance(baker);
    maker->conversion->largest_size = baker->sizes.largest;
    return settle(maker);
}

swv_status swvi_make_plain(swvi_build *build, swvi_conversion *conversion)
{
    const swv_convert_options *options = &conversion->options;
    const swv_scene *source = build->scene->base;
    swvi_plain_maker maker = {
        build, conversion, source,
        .baker = {.options = {.distance = options->tolerance, .timing = options->timing},
                  .as_floats = true}};
    if (!options->apply_root)
        maker.baker.length_factor = options->frame.unit_meters / source->frame.unit_meters;
    const swv_status status = make(&maker);
    swvi_baker_release(&maker.baker);
    return status;
}
