/* Each node's new space.
 *
 * After the change of frame, a matrix A takes a node's old space to its new one, so that its local
 * matrix L becomes A_parent * L * A^-1. A is the identity but for two things: the turn of a
 * camera or light, and what is folded in from a top-level node. */
#include <math.h>

#include <swivel/aim.h>
#include <swivel/quat.h>
#include <swivel/quat_direction.h>

#include "scene/convert/plan.h"
#include "scene/pose/node_aim.h"

/* A rotation times a uniform factor, which is negative for a mirror. */
typedef struct similarity {
    swv_quat_d rotation;
    double factor;
} similarity;

typedef struct node_space {
    swv_mat4_d matrix;  /* A */
    similarity nearest; /* A, for the children's keys */
    similarity subtree; /* the A that the children start from; it only swaps and scales axes */
} node_space;

/* What decides how much of a top-level node can be folded in. */
typedef struct node_facts {
    bool stretches; /* some animation changes the proportions of its scale */
    bool has_children, has_collider;
} node_facts;

/* Scales that differ by less than this share are taken for equal. */
static const double NEGLIGIBLE = 1e-5;

static const swv_vec3_d PLUS_Y = {0, 1, 0}, MINUS_Z = {0, 0, -1};

static swv_trs_d linear_trs(swv_quat_d rotation, swv_vec3_d scale)
{
    return (swv_trs_d){{0, 0, 0}, rotation, scale};
}

static swv_trs_d similarity_trs(similarity s)
{
    return linear_trs(s.rotation, (swv_vec3_d){s.factor, s.factor, s.factor});
}

/* The same transform, where the scales differ in little but their signs. */
static similarity as_similarity(const swv_trs_d *trs)
{
    const swv_vec3_d s = trs->scale;
    const bool mirrors = ((s.x < 0) != (s.y < 0)) != (s.z < 0);
    const double x = (s.x < 0) == mirrors, y = (s.y < 0) == mirrors, z = (s.z < 0) == mirrors;
    const swv_quat_d half_turn = x + y + z > 1 ? swv_quat_identity_d() : (swv_quat_d){x, y, z, 0};
    const double a = fabs(s.x), b = fabs(s.y), c = fabs(s.z);
    const double median = fmax(fmin(a, b), fmin(fmax(a, b), c));
    return (similarity){swv_quat_mul_d(trs->rotation, half_turn), mirrors ? -median : median};
}

static double unevenness(swv_vec3_d s)
{
    const double a = fabs(s.x), b = fabs(s.y), c = fabs(s.z);
    return 1 - fmin(a, fmin(b, c)) / fmax(a, fmax(b, c));
}

static swv_vec3_d nearest_axis(swv_vec3_d v)
{
    if (fabs(v.x) >= fabs(v.y) && fabs(v.x) >= fabs(v.z))
        return (swv_vec3_d){copysign(1, v.x), 0, 0};
    return fabs(v.y) >= fabs(v.z) ? (swv_vec3_d){0, copysign(1, v.y), 0}
                                  : (swv_vec3_d){0, 0, copysign(1, v.z)};
}

/* A rotation near q that takes axes to axes. */
static swv_quat_d right_angled(swv_quat_d q)
{
    const swv_vec3_d up = nearest_axis(swv_quat_rotate_d(q, PLUS_Y));
    const swv_vec3_d look = swv_quat_rotate_d(q, MINUS_Z);
    const swv_vec3_d level = swv_vec3_sub_d(look, swv_vec3_scale_d(up, swv_vec3_dot_d(look, up)));
    swv_quat_d snapped = swv_quat_identity_d();
    (void)swv_quat_look_at_d(&snapped, nearest_axis(level), up, MINUS_Z, PLUS_Y);
    return snapped;
}

/* If the node is a camera or a light, gives the turn that makes it point along -z with +y up. */
static bool find_turn(swv_quat_d *turn, const swvi_plan *plan, size_t node)
{
    const swv_scene *scene = plan->scene;
    const swv_node_kind kind = scene->nodes.kinds[node];
    if (kind != SWV_NODE_CAMERA && kind != SWV_NODE_LIGHT && !swv_scene_node_camera(scene, node) &&
        swv_scene_node_light(scene, node) == SWV_LIGHT_NONE)
        return false;
    const swv_aim from = swvi_node_aim(scene, kind == SWV_NODE_CAMERA);
    return swv_aim_turn_d(turn, from, swv_aim_of(SWV_AIM_GLTF), &plan->change) == SWV_OK;
}

/* Returns the A of a top-level node, and sets that of its subtree. All of its rotation and scale is
 * folded in, unless that would shear its keys or its children, or tilt a collider. */
static swv_trs_d fold_root(similarity *subtree, const swv_trs_d *stored, const node_facts *facts)
{
    const swv_vec3_d scale = stored->scale;
    if (scale.x == 0 || scale.y == 0 || scale.z == 0)
        return swv_trs_identity_d();
    const similarity whole = as_similarity(stored);
    *subtree = (similarity){right_angled(whole.rotation), whole.factor};
    const bool shears_children = facts->has_children && unevenness(scale) > NEGLIGIBLE;
    if (shears_children || facts->stretches || facts->has_collider)
        return similarity_trs(*subtree);
    return linear_trs(stored->rotation, scale);
}

/* With A = Q * F, the scale becomes Q * S * F^-1 * Q^-1. That is diagonal because Q only swaps axes
 * or S * F^-1 is uniform, and its diagonal is then linear in S. */
static swvi_key_map key_map(const node_space *parent, const swv_trs_d *own)
{
    const swv_trs_d turn = linear_trs(own->rotation, (swv_vec3_d){1, 1, 1});
    const double folded[] = {own->scale.x, own->scale.y, own->scale.z};
    swvi_key_map map = {parent->matrix, swv_trs_to_mat4_d(&turn), parent->nearest.rotation,
                        swv_quat_conjugate_d(own->rotation)};
    for (size_t column = 0; column < 3; column++)
        for (double *m = map.scale.m + 4 * column; m < map.scale.m + 4 * column + 3; m++)
            *m = *m * *m * (parent->nearest.factor / folded[column]);
    return map;
}

static bool fits_float(swv_vec3_d v)
{
    return isfinite((float)v.x) && isfinite((float)v.y) && isfinite((float)v.z);
}

static void choose_space(node_space *space, const node_space *parent, const swvi_plan *plan,
                         size_t node, const node_facts *facts)
{
    swvi_plan_node *planned = &plan->nodes[node];
    const swv_trs_d stored = swv_reframe_trs_d(&plan->scene->nodes.trs[node], &plan->change);
    *space = (node_space){.subtree = parent->subtree};
    swv_trs_d own = plan->options.apply_root && plan->scene->nodes.parents[node] < 0
                        ? fold_root(&space->subtree, &stored, facts)
                        : similarity_trs(parent->subtree);
    swv_quat_d turn;
    if (find_turn(&turn, plan, node))
        own = similarity_trs((similarity){swv_quat_conjugate_d(turn), fabs(space->subtree.factor)});
    space->matrix = swv_trs_to_mat4_d(&own);
    space->nearest = as_similarity(&own);

    planned->keys = key_map(parent, &own);
    planned->local = swvi_key_map_trs(&planned->keys, &stored);
    planned->local.rotation = swv_quat_normalize_d(planned->local.rotation);
}

static swv_status place_node(node_space *space, const node_space *parent, swvi_plan *plan,
                             size_t node, const node_facts *facts)
{
    const swvi_nodes *nodes = &plan->scene->nodes;
    swvi_plan_node *planned = &plan->nodes[node];
    choose_space(space, parent, plan, node, facts);
    if (!fits_float(planned->local.translation) || !fits_float(planned->local.scale))
        return swvi_fail(&plan->report, SWV_ERR_NOT_FINITE, NULL,
                         "node \"%.*s\": its transform is too large for glTF's floats",
                         SWVI_SHOW_STRING(nodes->names[node]));

    const swv_mat4_d change = swv_frame_change_to_mat4_d(&plan->change);
    const swv_mat4_d geometric = swv_geometric_transform_to_mat4_d(&nodes->geometric[node]);
    planned->data = swv_mat4_mul_d(&space->matrix, &change);
    planned->mesh = swv_mat4_mul_d(&planned->data, &geometric);
    planned->unchanged = swvi_is_identity(&change) && swvi_is_identity(&space->matrix) &&
                         swvi_is_identity(&parent->matrix);
    return SWV_OK;
}

/* A tangent counts too, as being in proportion is linear. */
static bool stretches(const swv_sampler_d *sampler, swv_vec3_d own)
{
    const size_t count =
        sampler->count * (sampler->interpolation == SWV_INTERPOLATION_CUBIC ? 3 : 1);
    for (size_t i = 0; sampler->kind == SWV_TRACK_SCALE && i < count; i++) {
        const double *s = sampler->values + i * (sampler->values_stride / sizeof *s);
        const swv_vec3_d ratio = {s[0] / own.x, s[1] / own.y, s[2] / own.z};
        if (fmax(fabs(ratio.y - ratio.x), fabs(ratio.z - ratio.x)) >
            NEGLIGIBLE * fmax(1, fabs(ratio.x)))
            return true;
    }
    return false;
}

static void find_facts(node_facts *facts, const swv_scene *scene)
{
    const swvi_nodes *nodes = &scene->nodes;
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->parents[i] >= 0)
            facts[nodes->parents[i]].has_children = true;
    for (size_t i = 0; i < scene->physics.collider_count; i++)
        facts[scene->physics.colliders[i].node].has_collider = true;
    for (size_t a = 0; a < scene->animations.count; a++) {
        const swv_animation *animation = &scene->animations.items[a];
        for (size_t i = 0; i < animation->node_count; i++) {
            const swvi_driven *driven = &animation->nodes[i];
            for (size_t k = 0; nodes->parents[driven->target] < 0 && k < driven->plain_track_count;
                 k++)
                facts[driven->target].stretches |=
                    stretches(&driven->plain_tracks[k].sampler, nodes->trs[driven->target].scale);
        }
    }
}

static swv_status place_nodes(swvi_plan *plan, swvi_arena *scratch)
{
    const swvi_nodes *nodes = &plan->scene->nodes;
    const similarity none = {swv_quat_identity_d(), 1};
    const node_space world = {swv_mat4_identity_d(), none, none};
    node_space *spaces = SWVI_ARENA_NEW(scratch, node_space, nodes->count);
    node_facts *facts = SWVI_ARENA_ZEROED(scratch, node_facts, nodes->count);
    plan->nodes = SWVI_ARENA_NEW(&plan->arena, swvi_plan_node, nodes->count);
    if (!spaces || !facts || !plan->nodes)
        return SWV_ERR_MEMORY;
    if (plan->options.apply_root)
        find_facts(facts, plan->scene);
    for (size_t i = 0; i < nodes->count; i++) {
        const int32_t parent = nodes->parents[i];
        SWVI_TRY(place_node(&spaces[i], parent < 0 ? &world : &spaces[parent], plan, i, &facts[i]));
    }
    return SWV_OK;
}

swv_status swvi_plan_place_nodes(swvi_plan *plan)
{
    swvi_arena scratch = {.heap = &plan->heap};
    const swv_status status = place_nodes(plan, &scratch);
    swvi_arena_release(&scratch);
    return status;
}
