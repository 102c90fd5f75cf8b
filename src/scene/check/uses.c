/* What each node is used for, which decides whether a turn or a mirror on it is a fault. */
#include "scene/check/check.h"
#include "support/map.h"

/* The distinct joints that a mesh gives some weight to, as indices into any of its skins. */
typedef struct weighted_joints {
    uint32_t *items; /* NULL until they are found */
    size_t count;
} weighted_joints;

typedef struct skin_survey {
    swvi_checker *checker;
    weighted_joints *by_mesh;
    size_t *last_mesh; /* by index into a skin: 1 + the last mesh that gave it weight, or 0 */
} skin_survey;

static swv_status find_weighted_joints(skin_survey *survey, const swv_mesh_instance *instance)
{
    const swv_mesh_weights *weights = instance->mesh->weights;
    const size_t count = weights->starts[instance->mesh->point_count];
    const size_t joints = instance->skin->joint_count, stamp = instance->mesh_index + 1;
    weighted_joints *found = &survey->by_mesh[instance->mesh_index];
    found->items =
        SWVI_ARENA_NEW(&survey->checker->scratch, uint32_t, count < joints ? count : joints);
    if (!found->items)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const uint32_t joint = weights->joints[i];
        if (weights->weights[i] != 0 && survey->last_mesh[joint] != stamp) {
            survey->last_mesh[joint] = stamp;
            found->items[found->count++] = joint;
        }
    }
    return SWV_OK;
}

static swv_status mark_skin(skin_survey *survey, const swv_mesh_instance *instance)
{
    const weighted_joints *joints = &survey->by_mesh[instance->mesh_index];
    if (!joints->items)
        SWVI_TRY(find_weighted_joints(survey, instance));
    for (size_t i = 0; i < joints->count; i++)
        survey->checker->nodes[instance->skin->joint_nodes[joints->items[i]]].uses |=
            SWVI_USE_BONE | SWVI_USE_SHAPE;
    return SWV_OK;
}

static size_t most_joints(const swv_scene *scene)
{
    size_t most = 0;
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        if (instance && instance->skin && instance->skin->joint_count > most)
            most = instance->skin->joint_count;
    }
    return most;
}

/* Any number of nodes may share a mesh and its joints, so each such pair is visited once. */
static swv_status mark_weighted_joints(swvi_checker *checker)
{
    typedef struct pair {
        const void *mesh, *joints;
    } pair;
    const swv_scene *scene = checker->scene;
    const size_t joints = most_joints(scene);
    if (joints == 0)
        return SWV_OK;
    swvi_arena *arena = &checker->scratch;
    skin_survey survey = {checker, SWVI_ARENA_ZEROED(arena, weighted_joints, scene->meshes.count),
                          SWVI_ARENA_ZEROED(arena, size_t, joints)};
    pair *pairs = SWVI_ARENA_NEW(arena, pair, scene->nodes.count);
    swvi_map seen;
    if (!survey.by_mesh || !survey.last_mesh || !pairs ||
        !swvi_map_init(&seen, arena, scene->nodes.count))
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        if (!instance || !instance->skin)
            continue;
        pairs[node] = (pair){instance->mesh, instance->skin->joint_nodes};
        if (swvi_map_insert(&seen, (swvi_text){(const char *)&pairs[node], sizeof *pairs}, node))
            SWVI_TRY(mark_skin(&survey, instance));
    }
    return SWV_OK;
}

static unsigned use_of_kind(swv_node_kind kind)
{
    switch (kind) {
    case SWV_NODE_EMPTY:
        return 0;
    case SWV_NODE_BONE:
        return SWVI_USE_BONE;
    case SWV_NODE_CAMERA:
    case SWV_NODE_LIGHT:
        return SWVI_USE_AIM;
    default:
        return SWVI_USE_SHAPE;
    }
}

/* Gives all the uses that the scene has. */
static unsigned mark_contents(swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    unsigned all = 0;
    for (size_t i = 0; i < scene->physics.collider_count; i++)
        checker->nodes[scene->physics.colliders[i].shown.node].uses |= SWVI_USE_SHAPE;
    for (size_t node = 0; node < scene->nodes.count; node++) {
        if (scene->nodes.roles[node] == SWVI_ROLE_NONE)
            checker->nodes[node].uses |= use_of_kind(scene->nodes.kinds[node]);
        all |= checker->nodes[node].uses;
    }
    return all;
}

/* Animation with nothing to show is a clip for another file's rig. glTF has no way to call its
 * nodes bones but a skin, which such a file often lacks. */
static void mark_bones_of_clips(swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    for (size_t i = 0; i < scene->animations.count; i++) {
        const swv_animation *animation = &scene->animations.items[i];
        for (size_t k = 0; k < animation->node_count; k++) {
            const size_t node = animation->nodes[k].target;
            if (scene->nodes.kinds[node] == SWV_NODE_EMPTY &&
                scene->nodes.roles[node] == SWVI_ROLE_NONE)
                checker->nodes[node].uses |= SWVI_USE_BONE;
        }
    }
}

static void follow_hierarchy(swvi_checker *checker)
{
    const swvi_nodes *nodes = &checker->scene->nodes;
    swvi_checked_node *checked = checker->nodes;
    for (size_t node = 0; node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        checked[node].is_in_skeleton =
            (checked[node].uses & SWVI_USE_BONE) || (parent >= 0 && checked[parent].is_in_skeleton);
        checker->uses |= checked[node].uses;
    }
    for (size_t node = nodes->count; node-- > 0;)
        if (nodes->parents[node] >= 0)
            checked[nodes->parents[node]].uses_below |=
                checked[node].uses | checked[node].uses_below | SWVI_USE_NODE;
}

swv_status swvi_check_find_uses(swvi_checker *checker)
{
    SWVI_TRY(mark_weighted_joints(checker));
    if (!(mark_contents(checker) & (SWVI_USE_SHAPE | SWVI_USE_BONE)))
        mark_bones_of_clips(checker);
    follow_hierarchy(checker);
    return SWV_OK;
}

/* Whether an empty that holds no part of the model only marks a place and a direction. In a file
 * with no shapes it may stand for an object instead. But glTF cannot say what is a camera's target,
 * and beside a skeleton that is the likelier. */
static bool has_markers(const swvi_checker *checker)
{
    return (checker->uses & SWVI_USE_SHAPE) ||
           ((checker->uses & SWVI_USE_BONE) && !checker->scene->nodes.chains);
}

/* A bone's turn is its pose. That of a camera, a light, their mount or a marker is its aim. */
static bool is_meant_to_turn(const swvi_checker *checker, const swvi_checked_node *node)
{
    const unsigned held = node->uses | node->uses_below;
    if (node->uses & (SWVI_USE_BONE | SWVI_USE_AIM))
        return true;
    return !(held & (SWVI_USE_SHAPE | SWVI_USE_BONE)) &&
           ((held & SWVI_USE_AIM) || has_markers(checker));
}

/* 3ds Max's Biped mirrors those of one hand and one foot. */
static bool is_bare_end_bone(const swvi_checked_node *node)
{
    return node->is_in_skeleton && !node->uses_below && !(node->uses & ~(unsigned)SWVI_USE_BONE);
}

bool swvi_check_is_harmless(const swvi_checker *checker, swv_finding_kind kind, size_t node)
{
    if (checker->scene->nodes.roles[node] != SWVI_ROLE_NONE)
        return true;
    if (kind == SWV_FINDING_TURNED_ROOT)
        return is_meant_to_turn(checker, &checker->nodes[node]);
    return kind == SWV_FINDING_NEGATIVE_SCALE && is_bare_end_bone(&checker->nodes[node]);
}
