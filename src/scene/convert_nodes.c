/* Each node's new space.
 *
 * After the change of frame, a matrix A takes a node's old space to its new one, so that its local
 * matrix L becomes A_parent * L * A^-1. A is the identity but for three things: the turn of a
 * camera or light, what is folded in from a top-level node, and shear that TRS has no room for. */
#include <math.h>

#include <swivel/aim.h>
#include <swivel/quat.h>
#include <swivel/quat_direction.h>

#include "math/in_double.h"
#include "scene/convert_parts.h"
#include "scene/node_aim.h"

/* A rotation times a uniform factor, which is negative for a mirror. */
typedef struct similarity {
    swv_quat_d rotation;
    double factor;
} similarity;

typedef struct node_space {
    swv_mat4_d matrix;  /* A */
    similarity nearest; /* A without its shear, for the children's keys */
    similarity subtree; /* the A that the children start from; it only swaps and scales axes */
    double shear;       /* how far A is from `nearest` */
} node_space;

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
static swv_trs_d fold_root(similarity *subtree, const swvi_planner *planner, size_t node)
{
    const swvi_node_facts *facts = &planner->facts[node];
    const swv_vec3_d scale = facts->stored.scale;
    if (!planner->plan->options.apply_root || scale.x == 0 || scale.y == 0 || scale.z == 0)
        return swv_trs_identity_d();
    const similarity whole = as_similarity(&facts->stored);
    *subtree = (similarity){right_angled(whole.rotation), whole.factor};
    const bool shears_children = facts->has_children && unevenness(scale) > planner->negligible;
    if (shears_children || facts->stretches || facts->has_collider)
        return similarity_trs(*subtree);
    return linear_trs(facts->stored.rotation, scale);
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

/* The node's stored local matrix with its shear. False where its parent is flat. */
static bool exact_local(swv_mat4_d *out, const swvi_planner *planner, size_t node)
{
    const swvi_node_facts *facts = &planner->facts[node];
    const swv_mat4_d *world = swv_pose_world(planner->pose);
    const int32_t parent = planner->plan->scene->nodes.parents[node];
    if (facts->stored_residual <= planner->negligible) {
        *out = swv_trs_to_mat4_d(&facts->stored);
        return true;
    }
    swv_mat4_d undo = swv_mat4_identity_d();
    if (parent >= 0 && swv_mat4_inverse_affine_d(&undo, &world[parent]) != SWV_OK)
        return false;
    *out = swv_mat4_mul_d(&undo, &world[node]);
    return true;
}

/* Moves the stored shear, the node's own and that handed down to it, from its TRS into its A. A
 * node with no keys is free to take whichever TRS leaves the least. */
static void absorb_shear(node_space *space, const node_space *parent, const swvi_planner *planner,
                         size_t node)
{
    swvi_plan_node *planned = &planner->plan->nodes[node];
    swv_mat4_d exact, undo;
    if (!exact_local(&exact, planner, node) ||
        swv_mat4_inverse_affine_d(&undo, &space->matrix) != SWV_OK)
        return;
    exact = swv_mat4_mul_d(&parent->matrix, &exact);
    const swv_mat4_d wanted = swv_mat4_mul_d(&exact, &undo);
    double shear = 0;
    const swv_trs_d nearest =
        swv_mat4_to_trs_d(&wanted, mirror_of_scale(planned->local.scale), &shear);
    if (planner->facts[node].moves)
        shear = fmax(shear, parent->shear);
    else
        planned->local = nearest;

    const swv_mat4_d local = swv_trs_to_mat4_d(&planned->local);
    if (shear <= planner->negligible || swv_mat4_inverse_affine_d(&undo, &local) != SWV_OK)
        return;
    swv_mat4_d absorbed = swv_mat4_mul_d(&undo, &exact);
    absorbed.m[12] = absorbed.m[13] = absorbed.m[14] = 0;
    if (swv_mat4_inverse_affine_d(&undo, &absorbed) != SWV_OK)
        return;
    space->matrix = absorbed;
    space->shear = shear;
}

static void report_node(const swvi_planner *planner, size_t node, const node_space *space,
                        const node_space *parent)
{
    const swvi_plan *plan = planner->plan;
    const swvi_node_facts *facts = &planner->facts[node];
    swv_convert_note note = {.kind = SWV_CONVERT_INEXACT, .node = (int32_t)node};
    if (facts->residual > planner->negligible) {
        const bool absorbed =
            space->shear > 0 && !facts->deforms && facts->residual <= facts->stored_residual;
        note.error = facts->residual;
        note.animation = facts->residual_animation;
        note.time = note.animation ? facts->residual_time : 0;
        swvi_plan_report_inexact(plan, note,
                                 facts->undefined
                                     ? "it has to undo a scale of zero, which TRS cannot do"
                                     : "it is sheared, which TRS cannot hold",
                                 absorbed ? "; its mesh and children take the shear instead" : "");
    } else if (parent->shear > 0 && facts->deforms) {
        note.error = parent->shear;
        swvi_plan_report_inexact(plan, note, "it turns or scales below a sheared node", "");
    }
    if (facts->geometry_moves && swv_scene_node_mesh(plan->scene, node))
        swvi_plan_note(plan, SWV_CONVERT_INEXACT, (int32_t)node,
                       "its geometric transform is animated; the mesh keeps the stored one");
}

static bool fits_float(swv_vec3_d v)
{
    return isfinite((float)v.x) && isfinite((float)v.y) && isfinite((float)v.z);
}

static void choose_space(node_space *space, const node_space *parent, const swvi_planner *planner,
                         size_t node)
{
    const swvi_plan *plan = planner->plan;
    const swvi_node_facts *facts = &planner->facts[node];
    swvi_plan_node *planned = &plan->nodes[node];
    *space = (node_space){.subtree = parent->subtree};
    swv_trs_d own = plan->scene->nodes.parents[node] < 0 ? fold_root(&space->subtree, planner, node)
                                                         : similarity_trs(parent->subtree);
    swv_quat_d turn;
    if (find_turn(&turn, plan, node))
        own = similarity_trs((similarity){swv_quat_conjugate_d(turn), fabs(space->subtree.factor)});
    space->matrix = swv_trs_to_mat4_d(&own);
    space->nearest = as_similarity(&own);

    planned->keys = key_map(parent, &own);
    planned->local = swvi_key_map_trs(&planned->keys, &facts->stored);
    planned->local.rotation = swv_quat_normalize_d(planned->local.rotation);
    if (parent->shear > 0 || facts->stored_residual > planner->negligible)
        absorb_shear(space, parent, planner, node);
}

static swv_status place_node(node_space *space, const node_space *parent,
                             const swvi_planner *planner, size_t node)
{
    swvi_plan *plan = planner->plan;
    const swvi_nodes *nodes = &plan->scene->nodes;
    swvi_plan_node *planned = &plan->nodes[node];
    choose_space(space, parent, planner, node);
    if (!fits_float(planned->local.translation) || !fits_float(planned->local.scale))
        return swvi_fail(&plan->report, SWV_ERR_NOT_FINITE, NULL,
                         "node \"%.*s\": its transform is too large for glTF's floats",
                         SWVI_SHOW_STRING(nodes->names[node]));

    const swv_mat4_d change = swv_frame_change_to_mat4_d(&plan->change);
    const swv_mat4_d geometric = swv_geometric_transform_to_mat4_d(&nodes->geometric[node]);
    planned->data = swv_mat4_mul_d(&space->matrix, &change);
    planned->mesh = swv_mat4_mul_d(&planned->data, &geometric);
    planned->unchanged = nodes->trs && swvi_is_identity(&change) &&
                         swvi_is_identity(&space->matrix) && swvi_is_identity(&parent->matrix) &&
                         planner->facts[node].stored_residual <= planner->negligible;
    report_node(planner, node, space, parent);
    return SWV_OK;
}

swv_status swvi_plan_place_nodes(swvi_planner *planner)
{
    const swvi_nodes *nodes = &planner->plan->scene->nodes;
    const similarity none = {swv_quat_identity_d(), 1};
    const node_space world = {swv_mat4_identity_d(), none, none, 0};
    node_space *spaces = SWVI_ARENA_NEW(&planner->scratch, node_space, nodes->count);
    if (!spaces)
        return SWV_ERR_MEMORY;
    SWVI_TRY(swvi_plan_pose_stored(planner));
    for (size_t i = 0; i < nodes->count; i++) {
        const int32_t parent = nodes->parents[i];
        SWVI_TRY(place_node(&spaces[i], parent < 0 ? &world : &spaces[parent], planner, i));
    }
    return SWV_OK;
}
