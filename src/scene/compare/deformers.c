/* Blend shapes and skin weights, which a mesh at rest does not show. Each is put to work on both
 * sides, and the points are compared again, so the order of the vertices does not matter. */
#include <math.h>
#include <string.h>

#include "scene/compare/state.h"

enum { POINT_BUDGET = 60000000, MOST_NAMES_SEARCHED = 1024 };
/* How far a joint is moved, as a share of its size. */
static const double NUDGE = 0.05;

/* One shape of one morph, as glTF lists them. */
typedef struct compare_target {
    const char *name;
    uint32_t channel;
    double full_weight;
    bool is_alone;   /* its morph has no in-betweens */
    int32_t partner; /* or -1 */
} compare_target;

static swv_status list_targets(compare_targets *out, swvi_arena *arena,
                               const swv_mesh_instance *instance)
{
    const swv_scene_mesh *mesh = instance->mesh;
    size_t count = 0;
    for (size_t m = 0; m < mesh->morph_count; m++)
        count += mesh->morphs[m]->shape_count;
    *out = (compare_targets){0, SWVI_ARENA_NEW(arena, compare_target, count)};
    for (size_t m = 0; out->items && m < mesh->morph_count; m++) {
        const swv_mesh_morph *morph = mesh->morphs[m];
        for (size_t s = 0; s < morph->shape_count; s++)
            out->items[out->count++] =
                (compare_target){s + 1 == morph->shape_count ? morph->name : morph->shapes[s]->name,
                                 instance->morph_channels[m], morph->shapes[s]->full_weight,
                                 morph->shape_count == 1, -1};
    }
    return out->items ? SWV_OK : SWV_ERR_MEMORY;
}

static void pair_if_free(const compare_targets lists[2], size_t i, size_t j, bool by_name)
{
    compare_target *a = &lists[0].items[i], *b = &lists[1].items[j];
    if (a->partner < 0 && b->partner < 0 && (!by_name || strcmp(a->name, b->name) == 0)) {
        a->partner = (int32_t)j;
        b->partner = (int32_t)i;
    }
}

/* By name, and else by order. */
static void pair_targets(const compare_targets lists[2])
{
    for (size_t i = 0; i < lists[0].count && i < lists[1].count; i++)
        pair_if_free(lists, i, i, true);
    for (size_t i = 0; i < lists[0].count && i < MOST_NAMES_SEARCHED; i++)
        for (size_t j = 0;
             j < lists[1].count && j < MOST_NAMES_SEARCHED && lists[0].items[i].partner < 0; j++)
            pair_if_free(lists, i, j, true);
    for (size_t i = 0, j = 0; i < lists[0].count; i++) {
        while (j < lists[1].count && lists[1].items[j].partner >= 0)
            j++;
        if (j < lists[1].count)
            pair_if_free(lists, i, j, false);
    }
}

/* The pose is the comparison's own, and is evaluated again afterwards. */
static double *weights_of(const compare_side *side)
{
    return (double *)swv_pose_blend_weights(side->pose);
}

static void switch_target(const comparer *c, const compare_targets lists[2], int side, size_t index,
                          bool on)
{
    const compare_target *target = &lists[side].items[index];
    weights_of(&c->sides[side])[target->channel] = on ? target->full_weight : 0;
    if (target->partner >= 0) {
        target = &lists[1 - side].items[target->partner];
        weights_of(&c->sides[1 - side])[target->channel] = on ? target->full_weight : 0;
    }
}

static void reset_weights(const comparer *c, const compare_targets lists[2], bool to_stored)
{
    for (int side = 0; side < 2; side++) {
        const double *stored = c->sides[side].scene->blend_channels.weights;
        for (size_t i = 0; i < lists[side].count; i++) {
            const uint32_t channel = lists[side].items[i].channel;
            weights_of(&c->sides[side])[channel] = to_stored ? stored[channel] : 0;
        }
    }
}

static swv_status try_shapes(comparer *c, size_t node, double *points_left)
{
    compare_targets *lists = c->nodes[node].targets;
    double cost = 0;
    for (int side = 0; side < 2; side++) {
        const swv_mesh_instance *instance =
            compare_instance(&c->sides[side], compare_node_on(c, side, node));
        SWVI_TRY(list_targets(&lists[side], c->scratch, instance));
        cost += (double)(instance->mesh->point_count + lists[side].count);
    }
    pair_targets(lists);
    reset_weights(c, lists, false);
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < lists[side].count && !c->nodes[node].mesh.found; i++) {
            if (side == 1 && lists[1].items[i].partner >= 0)
                continue;
            *points_left -= cost;
            c->result->thinned |= *points_left < 0;
            if (*points_left < 0)
                break;
            switch_target(c, lists, side, i, true);
            SWVI_TRY(swvi_compare_points(c, node, SWV_DIFFERENCE_BLEND_SHAPE));
            switch_target(c, lists, side, i, false);
        }
    }
    reset_weights(c, lists, true);
    return SWV_OK;
}

bool swvi_compare_weights(double *gap, comparer *c, size_t node)
{
    const compare_targets *lists = c->nodes[node].targets;
    bool all_are_true = true;
    for (size_t i = 0; i < lists[0].count; i++) {
        const compare_target *a = &lists[0].items[i];
        if (a->partner < 0)
            continue;
        const compare_target *pair[] = {a, &lists[1].items[a->partner]};
        compare_truth truths[2];
        double weights[2];
        for (int side = 0; side < 2; side++) {
            truths[side] = swvi_compare_truth(
                c, side,
                swvi_animation_find_channel(c->moment.animations[side], pair[side]->channel));
            weights[side] =
                weights_of(&c->sides[side])[pair[side]->channel] / pair[side]->full_weight;
        }
        /* With in-betweens on one side only, a key of the other is no frame of the channel. */
        if (!compare_can_judge(truths[0], truths[1]) ||
            (pair[0]->is_alone != pair[1]->is_alone &&
             truths[pair[0]->is_alone] == COMPARE_BETWEEN))
            all_are_true = false;
        else if (pair[0]->is_alone == pair[1]->is_alone)
            *gap = fmax(*gap, fabs(weights[0] - weights[1]));
    }
    return all_are_true;
}

static void mark_joints(bool *is_joint, const comparer *c, int side)
{
    const compare_side *own = &c->sides[side];
    for (size_t node = 0; node < own->scene->nodes.count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(own->scene, node);
        for (size_t j = 0; instance && instance->skin && j < instance->skin->joint_count; j++) {
            const uint32_t joint = instance->skin->joint_nodes[j];
            if (own->partners[joint] >= 0)
                is_joint[side == 0 ? joint : (uint32_t)own->partners[joint]] = true;
        }
    }
}

/* Each joint goes its own way, along a sequence that never comes near itself again. */
static swv_vec3_d nudge_of(const comparer *c, size_t joint)
{
    const double step = (double)joint + 1;
    const swv_vec3_d way = {fmod(step * 0.8191725134, 1) - 0.5, fmod(step * 0.6710436067, 1) - 0.5,
                            fmod(step * 0.5497004779, 1) - 0.5};
    return swv_vec3_scale_d(swv_vec3_normalize_d(way), NUDGE * swvi_compare_node_size(c, joint));
}

static void translate(const swv_mat4_d *matrix, swv_vec3_d by)
{
    double *m = (double *)matrix->m;
    m[12] += by.x;
    m[13] += by.y;
    m[14] += by.z;
}

/* What is no joint follows its parent. */
static swv_status nudge_joints(comparer *c, int side, const bool *is_joint)
{
    const compare_side *own = &c->sides[side];
    const swvi_nodes *nodes = &own->scene->nodes;
    swv_vec3_d *nudges = SWVI_ARENA_ZEROED(c->scratch, swv_vec3_d, nodes->count);
    if (!nudges)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < nodes->count; node++) {
        const size_t first = side == 0 ? node : (size_t)own->partners[node];
        if (own->partners[node] >= 0 && is_joint[first])
            nudges[node] = nudge_of(c, first);
        else if (nodes->parents[node] >= 0)
            nudges[node] = nudges[nodes->parents[node]];
        translate(&swv_pose_world(own->pose)[node], nudges[node]);
        translate(&swv_pose_geometry_world(own->pose)[node], nudges[node]);
    }
    return SWV_OK;
}

/* Gives the node's two instances if their meshes have agreed so far. */
static bool agree(const swv_mesh_instance *instances[2], const comparer *c, size_t node)
{
    for (int side = 0; side < 2; side++) {
        if (!swvi_compare_mesh_of(&c->sides[side], compare_node_on(c, side, node)))
            return false;
        instances[side] = compare_instance(&c->sides[side], compare_node_on(c, side, node));
    }
    return !c->nodes[node].mesh.found;
}

static swv_status try_skins(comparer *c)
{
    bool *is_joint = SWVI_ARENA_ZEROED(c->scratch, bool, c->sides[0].scene->nodes.count);
    if (!is_joint)
        return SWV_ERR_MEMORY;
    mark_joints(is_joint, c, 0);
    mark_joints(is_joint, c, 1);
    SWVI_TRY(nudge_joints(c, 0, is_joint));
    SWVI_TRY(nudge_joints(c, 1, is_joint));
    for (size_t i = 0; i < c->watched.count; i++) {
        const swv_mesh_instance *pair[2];
        if (agree(pair, c, c->watched.items[i]) && (pair[0]->skin || pair[1]->skin))
            SWVI_TRY(swvi_compare_points(c, c->watched.items[i], SWV_DIFFERENCE_SKIN_WEIGHTS));
    }
    return swvi_compare_pose(c, (compare_moment){0});
}

swv_status swvi_compare_deformers(comparer *c)
{
    double points_left = POINT_BUDGET;
    bool has_skins = false;
    for (size_t i = 0; i < c->watched.count; i++) {
        const swv_mesh_instance *pair[2];
        if (!agree(pair, c, c->watched.items[i]))
            continue;
        has_skins |= pair[0]->skin || pair[1]->skin;
        if (pair[0]->mesh->morph_count + pair[1]->mesh->morph_count > 0)
            SWVI_TRY(try_shapes(c, c->watched.items[i], &points_left));
    }
    return has_skins ? try_skins(c) : SWV_OK;
}
