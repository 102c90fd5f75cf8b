/* The faults of nodes and colliders at one moment. */
#include <math.h>

#include <swivel/quat.h>
#include <swivel/relative.h>
#include <swivel/vec3.h>

#include "math/in_double.h"
#include "scene/check/check.h"

static const double TOLERANCE = 1e-4;
/* Maya writes a scale of zero as 1e-12. */
static const double ZERO_SCALE = 1e-10;
static const double FAR_METERS = 1e4;

static int flat_axes(swv_vec3_d scale)
{
    return (fabs(scale.x) <= ZERO_SCALE) + (fabs(scale.y) <= ZERO_SCALE) +
           (fabs(scale.z) <= ZERO_SCALE);
}

static void check_scale(swvi_checker *checker, size_t node, swv_vec3_d scale)
{
    const double lowest = fmin(scale.x, fmin(scale.y, scale.z));
    if (flat_axes(scale) > 0)
        swvi_check_note(checker, SWV_FINDING_ZERO_SCALE, node, flat_axes(scale));
    if (lowest < -ZERO_SCALE)
        swvi_check_note(checker, SWV_FINDING_NEGATIVE_SCALE, node, lowest);
}

void swvi_check_own_scale(swvi_checker *checker, size_t node)
{
    const swv_scene *scene = checker->scene;
    check_scale(checker, node, swvi_node_local_at(scene, node, checker->moment).scale);
    if (scene->nodes.geometric && scene->nodes.kinds[node] == SWV_NODE_MESH)
        check_scale(checker, node,
                    swvi_node_terms_at(scene, node, checker->moment).geometric.scaling);
}

/* Signs and zeros are findings of their own. */
static double furthest_from_one(swv_vec3_d scale)
{
    const double factors[] = {fabs(scale.x), fabs(scale.y), fabs(scale.z)};
    double furthest = 1;
    for (size_t i = 0; i < 3; i++)
        if (factors[i] > ZERO_SCALE && fabs(log(factors[i])) > fabs(log(furthest)))
            furthest = factors[i];
    return furthest;
}

void swvi_check_roots(swvi_checker *checker)
{
    const swvi_nodes *nodes = &checker->scene->nodes;
    const swv_trs_d *local = swv_pose_local(checker->pose);
    for (size_t node = 0; node < nodes->count; node++) {
        if (nodes->parents[node] >= 0)
            continue;
        const double factor = furthest_from_one(local[node].scale);
        if (fabs(factor - 1) > TOLERANCE)
            swvi_check_note(checker, SWV_FINDING_SCALED_ROOT, node, factor);
        const double angle = swv_quat_angle_between_d(swv_quat_identity_d(), local[node].rotation);
        if (angle > TOLERANCE)
            swvi_check_note(checker, SWV_FINDING_TURNED_ROOT, node,
                            angle * SWVI_DEGREES_PER_RADIAN);
    }
}

static double shear_of(const swv_mat4_d *matrix)
{
    /* Shear is relative, and a finite column can be too long to measure until it is halved. */
    swv_mat4_d halved;
    for (size_t i = 0; i < 16; i++)
        halved.m[i] = matrix->m[i] / 2;
    double residual = 0;
    swv_mat4_to_trs_d(&halved, SWV_MIRROR_NONE, &residual);
    return residual;
}

static bool inherits(const swvi_checker *checker, size_t node, swv_finding_kind kind)
{
    const int32_t parent = checker->scene->nodes.parents[node];
    return parent >= 0 && (checker->nodes[parent].faults & (1U << kind)) != 0;
}

static void hand_down(swvi_checker *checker, size_t node, swv_finding_kind kind)
{
    checker->nodes[node].faults |= 1U << kind;
}

/* Whether a node is turned against its parent's own stretch: a cause whatever lies above them. */
static bool crosses_parent_scale(const swvi_checker *checker, size_t node)
{
    const swv_trs_d *local = swv_pose_local(checker->pose);
    swv_trs_d stretch = swv_trs_identity_d();
    stretch.scale = local[checker->scene->nodes.parents[node]].scale;
    double residual = 0;
    swv_trs_mul_d(&stretch, &local[node], &residual);
    return residual > TOLERANCE;
}

static void note_distortion(swvi_checker *checker, swv_finding_kind kind, size_t node, double size)
{
    if (size <= TOLERANCE)
        return;
    if (!inherits(checker, node, kind) || crosses_parent_scale(checker, node))
        swvi_check_note(checker, kind, node, size);
    hand_down(checker, node, kind);
}

static void check_shear(swvi_checker *checker, size_t node)
{
    const swvi_nodes *nodes = &checker->scene->nodes;
    if (!checker->moment.animation && nodes->forms[node] == SWV_NODE_FORM_MATRIX) {
        const double stored = shear_of(nodes->matrices[node]);
        if (stored > TOLERANCE)
            swvi_check_note(checker, SWV_FINDING_SHEAR, node, stored);
    }
    if (!inherits(checker, node, SWV_FINDING_ZERO_SCALE))
        note_distortion(checker, SWV_FINDING_SHEAR, node,
                        shear_of(&swv_pose_world(checker->pose)[node]));
}

static void check_inherit_mode(swvi_checker *checker, size_t node)
{
    const swvi_nodes *nodes = &checker->scene->nodes;
    const int32_t parent = nodes->parents[node];
    if (parent < 0 || swvi_node_inherit_mode(nodes, node) == SWV_INHERIT_PLAIN)
        return;
    const swv_mat4_d *world = swv_pose_world(checker->pose);
    swv_mat4_d local;
    if (swv_mat4_reparent_d(&local, &world[node], NULL, &world[parent]) == SWV_OK)
        note_distortion(checker, SWV_FINDING_INHERIT_MODE, node, shear_of(&local));
    else if (swv_mat4_inverse_affine_d(&local, &world[node]) == SWV_OK)
        note_distortion(checker, SWV_FINDING_INHERIT_MODE, node, 1); /* solid under a flat parent */
}

static double reach_of(const swv_bounds_d *bounds, const swv_mat4_d *matrix)
{
    const swv_bounds_d placed = swv_bounds_transform_d(bounds, matrix);
    return fmax(vec3_largest_magnitude(placed.min), vec3_largest_magnitude(placed.max));
}

/* Points that are stored far away have lost their digits even if the node brings them back. The
 * first joint of a skin stands for all: their origins are checked as nodes. */
static double mesh_reach(const swvi_checker *checker, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(checker->scene, node);
    if (!instance || instance->mesh->point_count == 0)
        return 0;
    const swv_scene_skin *skin = instance->skin;
    swv_mat4_d matrix = swv_pose_geometry_world(checker->pose)[node];
    const bool is_skinned = skin && skin->joint_count > 0;
    if (is_skinned)
        matrix = swv_mat4_mul_d(&swv_pose_world(checker->pose)[skin->joint_nodes[0]],
                                &skin->inverse_binds[0]);
    const swv_bounds_d *bounds = &checker->mesh_bounds[instance->mesh_index];
    const double placed = is_skinned ? 0 : reach_of(bounds, &matrix);
    matrix.m[12] = matrix.m[13] = matrix.m[14] = 0;
    return fmax(placed, reach_of(bounds, &matrix));
}

static void check_coordinates(swvi_checker *checker, size_t node)
{
    if (inherits(checker, node, SWV_FINDING_LARGE_COORDINATES))
        return;
    const double limit = FAR_METERS / checker->scene->frame.unit_meters;
    const double origin =
        vec3_largest_magnitude(swv_mat4_translation_d(&swv_pose_world(checker->pose)[node]));
    const double reach = fmax(origin, mesh_reach(checker, node));
    if (reach > limit)
        swvi_check_note(checker, SWV_FINDING_LARGE_COORDINATES, node, reach);
    if (origin > limit)
        hand_down(checker, node, SWV_FINDING_LARGE_COORDINATES);
}

static swv_status check_collider(swvi_checker *checker, size_t index)
{
    const swv_scene *scene = checker->scene;
    swv_placed_collider placed = {0};
    SWVI_TRY(swv_scene_place_collider(&placed, scene, checker->pose, index, checker->error));
    const double size = placed.degenerate ? 1 : placed.placement.residual;
    if (size > TOLERANCE)
        swvi_check_note(checker, SWV_FINDING_INEXACT_COLLIDER,
                        scene->physics.colliders[index].shown.node, size);
    return SWV_OK;
}

swv_status swvi_check_pose(swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    const swvi_reach *reach = &checker->excerpt.reach;
    for (size_t i = 0; i < reach->nodes.count; i++) {
        const size_t node = reach->nodes.items[i];
        const int32_t parent = scene->nodes.parents[node];
        checker->nodes[node].faults = parent < 0 ? 0 : checker->nodes[parent].faults;
        if (flat_axes(swv_pose_local(checker->pose)[node].scale) > 0)
            hand_down(checker, node, SWV_FINDING_ZERO_SCALE);
        check_shear(checker, node);
        check_inherit_mode(checker, node);
        check_coordinates(checker, node);
    }
    for (size_t i = 0; i < reach->colliders.count; i++)
        SWVI_TRY(check_collider(checker, reach->colliders.items[i]));
    return SWV_OK;
}
