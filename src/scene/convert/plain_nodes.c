/* The nodes of a plain scene, and all that refers to them by number. */
#include <string.h>

#include <swivel/mat4.h>

#include "scene/convert/plain.h"
#include "support/map.h"

static const swv_geometric_transform_d NO_GEOMETRIC = {.scaling = {1, 1, 1}};

static swv_status number_nodes(const swvi_plain_maker *maker)
{
    swvi_plain *plain = maker->plain;
    const swvi_nodes *source = &plain->source->nodes;
    size_t count = 0;
    plain->node_of = SWVI_ARENA_NEW(maker->arena, int32_t, source->count);
    if (!plain->node_of)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < source->count; i++) {
        const swvi_node_needs *needs = &maker->baker.needs[i];
        const bool is_kept = source->roles[i] != SWVI_ROLE_VIEWPORT;
        plain->node_of[i] = is_kept ? (int32_t)(count + needs->has_helper) : -1;
        count += is_kept ? 1U + needs->has_helper + needs->has_geometry : 0;
        if (count >= INT32_MAX)
            return SWV_ERR_MEMORY;
    }
    plain->scene.nodes = (swvi_nodes){.count = count};
    return SWV_OK;
}

static swv_status make_room(const swvi_plain_maker *maker)
{
    swvi_arena *arena = maker->arena;
    swvi_nodes *nodes = &maker->plain->scene.nodes;
    const size_t count = nodes->count;
    maker->plain->source_of = SWVI_ARENA_NEW(arena, uint32_t, count);
    nodes->names = SWVI_ARENA_NEW(arena, const char *, count);
    nodes->parents = SWVI_ARENA_NEW(arena, int32_t, count);
    nodes->kinds = SWVI_ARENA_NEW(arena, swv_node_kind, count);
    nodes->roles = SWVI_ARENA_ZEROED(arena, swvi_node_role, count);
    nodes->geometric = SWVI_ARENA_NEW(arena, swv_geometric_transform_d, count);
    nodes->trs = SWVI_ARENA_NEW(arena, swv_trs_d, count);
    nodes->matrices = SWVI_ARENA_ZEROED(arena, const swv_mat4_d *, count);
    nodes->cameras = SWVI_ARENA_ZEROED(arena, const swv_scene_camera *, count);
    nodes->lights = SWVI_ARENA_NEW(arena, swv_light_kind, count);
    return maker->plain->source_of && nodes->names && nodes->parents && nodes->kinds &&
                   nodes->roles && nodes->geometric && nodes->trs && nodes->matrices &&
                   nodes->cameras && nodes->lights
               ? SWV_OK
               : SWV_ERR_MEMORY;
}

static size_t add_part(const swvi_plain_maker *maker, size_t node, swvi_part part, int32_t parent)
{
    swvi_nodes *nodes = &maker->plain->scene.nodes;
    const size_t index = swvi_plain_part(maker->plain, node, part);
    maker->plain->source_of[index] = (uint32_t)node;
    nodes->parents[index] = parent;
    nodes->kinds[index] = part == SWVI_PART_GEOMETRY ? SWV_NODE_MESH : SWV_NODE_EMPTY;
    nodes->geometric[index] = NO_GEOMETRIC;
    nodes->trs[index] = maker->baker.stored[part][node];
    nodes->lights[index] = SWV_LIGHT_NONE;
    return index;
}

static swv_status add_helper(const swvi_plain_maker *maker, size_t node, swvi_part part,
                             int32_t parent)
{
    const bool is_above = part == SWVI_PART_HELPER;
    const char *own = maker->plain->source->nodes.names[node];
    const char *suffix = is_above ? "_Shear" : "_Geometry";
    const size_t length = strlen(own), more = strlen(suffix) + 1;
    char *name = SWVI_ARENA_NEW(maker->arena, char, length + more);
    if (!name)
        return SWV_ERR_MEMORY;
    memcpy(name, own, length + 1);
    memcpy(name + length, suffix, more);
    maker->plain->scene.nodes.names[add_part(maker, node, part, parent)] = name;
    swvi_note(maker->notes, (swv_convert_note){.kind = SWV_CONVERT_CHANGED, .node = (int32_t)node},
              "%s, \"%.*s\"",
              is_above ? "TRS cannot hold its shear, so it gets a parent"
                       : "its geometric transform moves, so its mesh is on a new child",
              SWVI_SHOW_STRING(name));
    return SWV_OK;
}

static swv_status add_node(const swvi_plain_maker *maker, size_t node)
{
    swvi_plain *plain = maker->plain;
    const swv_scene *source = plain->source;
    const swvi_node_needs *needs = &maker->baker.needs[node];
    const int32_t index = plain->node_of[node];
    int32_t parent =
        source->nodes.parents[node] < 0 ? -1 : plain->node_of[source->nodes.parents[node]];
    if (needs->has_helper) {
        SWVI_TRY(add_helper(maker, node, SWVI_PART_HELPER, parent));
        parent = index - 1;
    }
    swvi_nodes *nodes = &plain->scene.nodes;
    (void)add_part(maker, node, SWVI_PART_NODE, parent);
    nodes->names[index] = source->nodes.names[node];
    nodes->kinds[index] = source->nodes.kinds[node];
    nodes->roles[index] = source->nodes.roles[node];
    nodes->cameras[index] = swv_scene_node_camera(source, node);
    nodes->lights[index] = swv_scene_node_light(source, node);
    if (needs->has_geometry)
        return add_helper(maker, node, SWVI_PART_GEOMETRY, index);
    nodes->geometric[index] = source->nodes.geometric[node];
    return SWV_OK;
}

static size_t mesh_holder(const swvi_plain_maker *maker, size_t node)
{
    const bool has_child = maker->baker.needs[node].has_geometry;
    return swvi_plain_part(maker->plain, node, has_child ? SWVI_PART_GEOMETRY : SWVI_PART_NODE);
}

/* A child that has taken over the anchor's geometric transform has none of its own to bind with. */
static const swv_scene_skin *renumber_skin(const swvi_plain_maker *maker, const swv_scene_skin *old)
{
    const bool rebinds = maker->baker.needs[old->anchor].has_geometry;
    swv_scene_skin *skin = SWVI_ARENA_NEW(maker->arena, swv_scene_skin, 1);
    uint32_t *joints = SWVI_ARENA_NEW(maker->arena, uint32_t, old->joint_count);
    swv_mat4_d *binds = SWVI_ARENA_NEW(maker->arena, swv_mat4_d, rebinds ? old->joint_count : 0);
    if (!skin || !joints || !binds)
        return NULL;
    const swv_mat4_d geometric =
        swv_geometric_transform_to_mat4_d(&maker->plain->source->nodes.geometric[old->anchor]);
    for (size_t j = 0; j < old->joint_count; j++) {
        joints[j] = (uint32_t)maker->plain->node_of[old->joint_nodes[j]];
        if (rebinds)
            binds[j] = swv_mat4_mul_d(&old->inverse_binds[j], &geometric);
    }
    *skin = (swv_scene_skin){old->joint_count, joints, rebinds ? binds : old->inverse_binds,
                             mesh_holder(maker, old->anchor)};
    return skin;
}

/* Nodes that shared a skin still do. */
static swv_status renumber_instances(const swvi_plain_maker *maker)
{
    swvi_plain *plain = maker->plain;
    const swv_mesh_instance *old = plain->source->meshes.instances;
    const size_t count = plain->source->nodes.count;
    swv_mesh_instance *instances = plain->scene.meshes.instances =
        SWVI_ARENA_ZEROED(maker->arena, swv_mesh_instance, plain->scene.nodes.count);
    swvi_map first_users;
    if (!instances || !swvi_map_init(&first_users, maker->arena, count))
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < count; node++) {
        if (!old[node].mesh)
            continue;
        swv_mesh_instance *instance = &instances[mesh_holder(maker, node)];
        const swvi_text key = {(const char *)&old[node].skin, sizeof(const swv_scene_skin *)};
        *instance = old[node];
        if (!instance->skin)
            continue;
        instance->skin = swvi_map_insert(&first_users, key, node)
                             ? renumber_skin(maker, instance->skin)
                             : instances[mesh_holder(maker, swvi_map_find(&first_users, key))].skin;
        if (!instance->skin)
            return SWV_ERR_MEMORY;
    }
    return SWV_OK;
}

static swv_status renumber_colliders(const swvi_plain_maker *maker)
{
    swvi_physics *physics = &maker->plain->scene.physics;
    swv_collider *colliders = SWVI_ARENA_NEW(maker->arena, swv_collider, physics->collider_count);
    if (!colliders)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < physics->collider_count; i++) {
        colliders[i] = physics->colliders[i];
        colliders[i].node = (size_t)maker->plain->node_of[colliders[i].node];
        colliders[i].body_node = (size_t)maker->plain->node_of[colliders[i].body_node];
    }
    physics->colliders = colliders;
    return SWV_OK;
}

swv_status swvi_plain_add_nodes(const swvi_plain_maker *maker)
{
    const swv_scene *source = maker->plain->source;
    SWVI_TRY(number_nodes(maker));
    SWVI_TRY(make_room(maker));
    for (size_t node = 0; node < source->nodes.count; node++)
        if (maker->plain->node_of[node] >= 0)
            SWVI_TRY(add_node(maker, node));
    if (source->meshes.instances)
        SWVI_TRY(renumber_instances(maker));
    return renumber_colliders(maker);
}
