/* From what was found at each node to a short list: a node that differs because an ancestor or a
 * joint does is only counted. */

#include "scene/compare/state.h"
#include "support/sort.h"

#define NO_CULPRIT SIZE_MAX

swv_difference *swvi_compare_add(comparer *c, swv_difference_kind kind)
{
    swv_difference *difference = swvi_array_push(&c->differences);
    if (difference)
        *difference = (swv_difference){.kind = kind, .nodes = {-1, -1}, .cause.unit_factor = 1};
    c->more_than_axes |= kind != SWV_DIFFERENCE_AXES;
    return difference;
}

static swv_difference *listed(const comparer *c, size_t index)
{
    return (swv_difference *)c->differences.items + index;
}

/* What differs only in motion cannot explain a difference at rest. */
static bool explains(const comparer *c, size_t culprit, const compare_finding *finding)
{
    return culprit != NO_CULPRIT &&
           (!listed(c, culprit)->animations[0] || finding->moment.animations[0]);
}

static swv_status add_finding(comparer *c, size_t node, const compare_finding *finding)
{
    swv_difference *difference = swvi_compare_add(c, finding->kind);
    if (!difference)
        return SWV_ERR_MEMORY;
    for (int side = 0; side < 2; side++) {
        difference->nodes[side] = (int32_t)compare_node_on(c, side, node);
        difference->animations[side] = finding->moment.animations[side];
        difference->times[side] = finding->moment.times[side];
    }
    difference->size = finding->size;
    difference->side = finding->side;
    return SWV_OK;
}

/* Gives each node that differs the index of the difference that stands for it. */
static swv_status list_poses(comparer *c, size_t *culprits)
{
    const swvi_nodes *nodes = &c->sides[0].scene->nodes;
    for (size_t node = 0; node < nodes->count; node++) {
        const compare_finding *finding = &c->nodes[node].pose;
        const size_t above = nodes->parents[node] < 0 ? NO_CULPRIT : culprits[nodes->parents[node]];
        if (!finding->found) {
            culprits[node] = c->sides[0].is_incidental[node] ? above : NO_CULPRIT;
        } else if (explains(c, above, finding)) {
            culprits[node] = above;
            listed(c, above)->follower_count++;
        } else {
            culprits[node] = c->differences.count;
            SWVI_TRY(add_finding(c, node, finding));
        }
    }
    return SWV_OK;
}

static size_t culprit_among_joints(const comparer *c, const size_t *culprits, size_t node)
{
    const swv_scene_skin *skin = compare_instance(&c->sides[0], node)->skin;
    for (size_t j = 0; skin && j < skin->joint_count; j++)
        if (explains(c, culprits[skin->joint_nodes[j]], &c->nodes[node].mesh))
            return culprits[skin->joint_nodes[j]];
    return NO_CULPRIT;
}

static swv_status list_meshes(comparer *c, const size_t *culprits)
{
    for (size_t node = 0; node < c->sides[0].scene->nodes.count; node++) {
        const compare_finding *finding = &c->nodes[node].mesh;
        const bool moved = finding->kind == SWV_DIFFERENCE_VERTICES;
        if (!finding->found || (moved && explains(c, culprits[node], finding)))
            continue;
        const size_t joint = moved ? culprit_among_joints(c, culprits, node) : NO_CULPRIT;
        if (joint != NO_CULPRIT)
            listed(c, joint)->follower_count++;
        else
            SWVI_TRY(add_finding(c, node, finding));
    }
    return SWV_OK;
}

static swv_status list_colliders(comparer *c, const size_t *culprits)
{
    for (size_t node = 0; node < c->sides[0].scene->nodes.count; node++) {
        const compare_finding *finding = &c->nodes[node].collider;
        const bool follows =
            finding->kind == SWV_DIFFERENCE_COLLIDER && explains(c, culprits[node], finding);
        if (finding->found && !follows)
            SWVI_TRY(add_finding(c, node, finding));
    }
    return SWV_OK;
}

static swv_status list_lone_nodes(comparer *c, int side, size_t *culprits)
{
    const swvi_nodes *nodes = &c->sides[side].scene->nodes;
    const int32_t *partners = c->sides[side].partners;
    const bool *is_incidental = c->sides[side].is_incidental;
    for (size_t node = 0; node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        if (partners[node] >= 0 || is_incidental[node])
            continue;
        if (parent >= 0 && partners[parent] < 0 && !is_incidental[parent]) {
            culprits[node] = culprits[parent];
            listed(c, culprits[node])->follower_count++;
            continue;
        }
        culprits[node] = c->differences.count;
        swv_difference *difference = swvi_compare_add(c, SWV_DIFFERENCE_LONE_NODE);
        if (!difference)
            return SWV_ERR_MEMORY;
        difference->side = side;
        difference->nodes[side] = (int32_t)node;
    }
    return SWV_OK;
}

typedef struct ranked {
    size_t depth, index;
    swv_difference difference;
} ranked;

static int order_by_rank(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static swv_status sort_highest_first(comparer *c, size_t *const depths[2])
{
    for (int side = 0; side < 2; side++) {
        const swvi_nodes *nodes = &c->sides[side].scene->nodes;
        for (size_t node = 0; node < nodes->count; node++)
            depths[side][node] =
                nodes->parents[node] < 0 ? 0 : depths[side][nodes->parents[node]] + 1;
    }
    const size_t count = c->differences.count;
    ranked *ranks = SWVI_ARENA_NEW(c->scratch, ranked, count);
    if (!ranks)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const swv_difference *difference = listed(c, i);
        const int32_t node = difference->nodes[difference->side];
        ranks[i] = (ranked){node < 0 ? SIZE_MAX : depths[difference->side][node], i, *difference};
    }
    swvi_sort(ranks, count, sizeof *ranks, order_by_rank);
    for (size_t i = 0; i < count; i++)
        *listed(c, i) = ranks[i].difference;
    return SWV_OK;
}

swv_status swvi_compare_list(comparer *c)
{
    size_t *const by_node[2] = {SWVI_ARENA_NEW(c->scratch, size_t, c->sides[0].scene->nodes.count),
                                SWVI_ARENA_NEW(c->scratch, size_t, c->sides[1].scene->nodes.count)};
    if (!by_node[0] || !by_node[1])
        return SWV_ERR_MEMORY;
    SWVI_TRY(list_poses(c, by_node[0]));
    SWVI_TRY(list_meshes(c, by_node[0]));
    SWVI_TRY(list_colliders(c, by_node[0]));
    for (int side = 0; side < 2; side++)
        SWVI_TRY(list_lone_nodes(c, side, by_node[side]));
    return sort_highest_first(c, by_node);
}
