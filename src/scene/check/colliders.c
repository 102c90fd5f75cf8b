/* Whether a node's primitive colliders fit its mesh, by their boxes in its space. */
#include <swivel/mat4.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "mesh/box.h"
#include "scene/check/check.h"

/* Shares of the mesh's longest side. Colliders are rough on purpose. */
static const double CLOSE = 0.05, LOOSE = 0.1, MISFIT = 0.25;

typedef struct node_shapes {
    size_t count;
    const swv_collider *last;
    swv_bounds_d box;
    bool is_unjudged; /* it has a hull, a mesh, a plane, or a shape that was fitted here */
    bool has_some_below;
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

static void check_node(swvi_checker *checker, size_t node, const node_shapes *shapes)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(checker->scene, node);
    if (!instance || instance->skin || instance->copies || instance->mesh->point_count == 0)
        return;
    const swv_mat4_d geometric =
        swv_geometric_transform_to_mat4_d(swvi_node_geometric(&checker->scene->nodes, node));
    const swv_bounds_d mesh =
        swv_bounds_transform_d(&checker->mesh_bounds[instance->mesh_index], &geometric);
    const double size = vec3_largest_magnitude(swv_vec3_sub_d(mesh.max, mesh.min));
    const double gap = gap_between(&shapes->box, &mesh) / size;
    if (!isfinite(gap) || gap <= LOOSE)
        return;
    if (gap_once_turned(&shapes->box, &mesh) <= CLOSE * size)
        swvi_check_note(checker, SWV_FINDING_TURNED_COLLIDER, node, gap);
    else if (gap > MISFIT && gap_from_best_fit(shapes, &mesh) > MISFIT * size)
        swvi_check_note(checker, SWV_FINDING_MISFIT_COLLIDER, node, gap);
}

static void add_collider(node_shapes *shapes, const swv_collider *collider)
{
    swv_bounds_d box = bounds_empty();
    shapes->is_unjudged |= collider->shape.type > SWV_SHAPE_CONE ||
                           collider->source > SWV_COLLIDER_OMI ||
                           swv_shape_bounds_d(&box, &collider->shape, &collider->offset) != SWV_OK;
    if (shapes->count++ == 0)
        shapes->box = box;
    bounds_join(&shapes->box, &box);
    shapes->last = collider;
}

swv_status swvi_check_collider_fits(swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    if (scene->physics.collider_count == 0)
        return SWV_OK;
    node_shapes *all = SWVI_ARENA_ZEROED(&checker->scratch, node_shapes, scene->nodes.count);
    if (!all)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < scene->physics.collider_count; i++)
        add_collider(&all[scene->physics.colliders[i].shown.node],
                     &scene->physics.colliders[i].shown);
    for (size_t node = scene->nodes.count; node-- > 0;) {
        const node_shapes *own = &all[node];
        if (own->count > 0 && !own->is_unjudged && !own->has_some_below)
            check_node(checker, node, own);
        /* A shape on a child that has no mesh of its own covers a part of this one's. */
        if (scene->nodes.parents[node] >= 0 && !swv_scene_node_mesh(scene, node))
            all[scene->nodes.parents[node]].has_some_below |= own->count > 0 || own->has_some_below;
    }
    return SWV_OK;
}
