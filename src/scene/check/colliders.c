/* Whether a mesh's colliders fit it, by their boxes in its node's space. They are those on that
 * node, and on nodes below it that show no mesh of their own. */
#include <swivel/mat4.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "mesh/box.h"
#include "scene/check/check.h"

/* Shares of the mesh's longest side. Colliders are rough on purpose. */
static const double CLOSE = 0.05, LOOSE = 0.1, MISFIT = 0.25;

/* Many colliders may share a mesh, so only a small one is measured. */
enum { MOST_POINTS = 1024 };

typedef struct node_shapes {
    size_t count;
    const swv_collider *last;
    swv_bounds_d box;
    swv_bounds_d whole;  /* the mesh, with those below it that have no colliders */
    bool is_unjudged;    /* it has a plane, or a shape that is made of the mesh */
    bool may_be_partial; /* some are offset on other nodes, or are not primitives */
    size_t strays;       /* colliders of its body that belong to no mesh */
} node_shapes;

static double gap_between(const swv_bounds_d *a, const swv_bounds_d *b)
{
    return fmax(vec3_largest_magnitude(swv_vec3_sub_d(a->min, b->min)),
                vec3_largest_magnitude(swv_vec3_sub_d(a->max, b->max)));
}

/* After the best quarter turn, about the box's own centre or about the node's origin. */
static double gap_once_turned(const swv_bounds_d *box, const swv_bounds_d *mesh)
{
    const swv_vec3_d center = swv_vec3_lerp_d(box->min, box->max, 0.5);
    double least = HUGE_VAL;
    for (int i = 0; i < 12; i++) {
        const size_t axis = (size_t)i % 3, u = (axis + 1) % 3, v = (axis + 2) % 3;
        swv_mat4_d turn = {.m[15] = 1};
        turn.m[5 * axis] = 1;
        turn.m[4 * u + v] = i % 2 ? 1 : -1;
        turn.m[4 * v + u] = -turn.m[4 * u + v];
        if (i < 6)
            turn = with_translation(
                turn, swv_vec3_sub_d(center, swv_mat4_transform_point_d(&turn, center)));
        const swv_bounds_d turned = swv_bounds_transform_d(box, &turn);
        least = fmin(least, gap_between(&turned, mesh));
    }
    return least;
}

/* A round shape that was fitted to an uneven box sticks out of it, as it should. */
static double gap_from_best_fit(const node_shapes *shapes, const swv_bounds_d *mesh)
{
    const swv_mat4_d to_center =
        swv_mat4_from_translation_d(swv_vec3_lerp_d(mesh->min, mesh->max, 0.5));
    const swv_shape_d *shape = &shapes->last->shape;
    swv_shape_d best;
    swv_bounds_d box;
    return shapes->count == 1 &&
                   swv_shape_fit_d(&best, shape->type, shape->axis,
                                   swv_vec3_sub_d(mesh->max, mesh->min)) == SWV_OK &&
                   swv_shape_bounds_d(&box, &best, &to_center) == SWV_OK
               ? gap_between(&shapes->box, &box)
               : HUGE_VAL;
}

static bool shows_mesh(const swv_scene *scene, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    return instance && !instance->skin && !instance->copies && instance->mesh->point_count > 0;
}

static swv_bounds_d mesh_box(const swvi_checker *checker, size_t node, const swv_mat4_d *space)
{
    const swv_mat4_d geometric =
        swv_geometric_transform_to_mat4_d(swvi_node_geometric(&checker->scene->nodes, node));
    const swv_mat4_d matrix = swv_mat4_mul_d(space, &geometric);
    return swv_bounds_transform_d(
        &checker->mesh_bounds[swv_scene_node_mesh(checker->scene, node)->mesh_index], &matrix);
}

static void check_node(swvi_checker *checker, size_t node, const node_shapes *shapes)
{
    const swv_mat4_d identity = swv_mat4_identity_d();
    const swv_bounds_d mesh = mesh_box(checker, node, &identity);
    const double size = vec3_largest_magnitude(swv_vec3_sub_d(mesh.max, mesh.min));
    const double gap = gap_between(&shapes->box, &mesh) / size;
    const bool fits_whole = gap_between(&mesh, &shapes->whole) > LOOSE * size &&
                            gap_between(&shapes->box, &shapes->whole) <= MISFIT * size;
    if (!isfinite(gap) || gap <= LOOSE || fits_whole)
        return;
    if (gap_once_turned(&shapes->box, &mesh) <= CLOSE * size)
        swvi_check_note(checker, SWV_FINDING_TURNED_COLLIDER, node, gap);
    else if (!shapes->may_be_partial && gap > MISFIT &&
             gap_from_best_fit(shapes, &mesh) > MISFIT * size)
        swvi_check_note(checker, SWV_FINDING_MISFIT_COLLIDER, node, gap);
}

/* From the space of a node to that of an ancestor, or of itself. */
static bool space_between(swv_mat4_d *out, const swvi_checker *checker, size_t node, size_t above)
{
    const swv_mat4_d *world = swv_pose_world(checker->pose);
    *out = swv_mat4_identity_d();
    if (node == above || swv_mat4_inverse_affine_d(out, &world[above]) != SWV_OK)
        return node == above;
    *out = swv_mat4_mul_d(out, &world[node]);
    return true;
}

static void add_collider(node_shapes *shapes, const swvi_checker *checker, size_t owner,
                         const swv_collider *collider)
{
    const swv_scene_mesh *mesh = collider->mesh;
    swv_shape_d shape = collider->shape;
    swv_vec3_d size = {0, 0, 0}, center = size;
    swv_bounds_d box = bounds_empty();
    swv_mat4_d space;
    bool is_known =
        space_between(&space, checker, collider->node, owner) && shape.type != SWV_SHAPE_PLANE;
    if (is_known && shape.type > SWV_SHAPE_CONE)
        is_known = mesh && mesh->point_count <= MOST_POINTS &&
                   mesh != swv_scene_node_mesh(checker->scene, owner)->mesh &&
                   swv_shape_box_of_points_d(&size, &center, mesh->points, sizeof size,
                                             mesh->point_count, NULL) == SWV_OK &&
                   swv_shape_fit_d(&shape, SWV_SHAPE_BOX, shape.axis, size) == SWV_OK;
    const swv_mat4_d to_center = swv_mat4_from_translation_d(center);
    space = swv_mat4_mul_d(&space, &collider->offset);
    space = swv_mat4_mul_d(&space, &to_center);
    shapes->is_unjudged |= !is_known || swv_shape_bounds_d(&box, &shape, &space) != SWV_OK;
    shapes->may_be_partial |= collider->node != owner || collider->shape.type > SWV_SHAPE_CONE ||
                              swvi_is_named(collider->source);
    if (shapes->count++ == 0)
        shapes->box = box;
    bounds_join(&shapes->box, &box);
    shapes->last = collider;
}

/* owners[node] becomes the nearest node with a visible mesh on or above it, or -1. */
static void gather_colliders(node_shapes *all, int32_t *owners, const swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    const swvi_collider *colliders = scene->physics.colliders;
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const int32_t parent = scene->nodes.parents[node],
                      above = parent >= 0 ? owners[parent] : -1;
        const bool is_hidden = scene->nodes.flags[node] & (SWVI_HIDDEN | SWVI_HIDDEN_ALONE);
        owners[node] = !swv_scene_node_mesh(scene, node) || (is_hidden && above >= 0) ? above
                       : shows_mesh(scene, node) ? (int32_t)node
                                                 : -1;
    }
    for (size_t i = 0; i < scene->physics.collider_count; i++) {
        const int32_t owner = owners[colliders[i].shown.node];
        if (owner >= 0)
            add_collider(&all[owner], checker, (size_t)owner, &colliders[i].shown);
        all[colliders[i].shown.body_node].strays += owner < 0;
    }
    for (size_t i = 0; i < scene->physics.collider_count; i++)
        if (owners[colliders[i].shown.node] >= 0 && all[colliders[i].shown.body_node].strays > 0)
            all[owners[colliders[i].shown.node]].may_be_partial = true;
}

swv_status swvi_check_collider_fits(swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    if (scene->physics.collider_count == 0)
        return SWV_OK;
    node_shapes *all = SWVI_ARENA_ZEROED(&checker->scratch, node_shapes, scene->nodes.count);
    int32_t *owners = SWVI_ARENA_NEW(&checker->scratch, int32_t, scene->nodes.count);
    if (!all || !owners)
        return SWV_ERR_MEMORY;
    gather_colliders(all, owners, checker);
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const int32_t parent = scene->nodes.parents[node];
        const bool has_mesh = owners[node] == (int32_t)node;
        owners[node] = all[node].count > 0 ? (int32_t)node : parent >= 0 ? owners[parent] : -1;
        swv_mat4_d space;
        if (!has_mesh || owners[node] < 0 ||
            !space_between(&space, checker, node, (size_t)owners[node]))
            continue;
        const swv_bounds_d box = mesh_box(checker, node, &space);
        all[node].whole = box;
        bounds_join(&all[owners[node]].whole, &box);
    }
    for (size_t node = scene->nodes.count; node-- > 0;)
        if (all[node].count > 0 && !all[node].is_unjudged)
            check_node(checker, node, &all[node]);
    return SWV_OK;
}
