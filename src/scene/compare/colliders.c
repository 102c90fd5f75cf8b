/* Colliders, by how far they reach in the world in many directions. That does not depend on which
 * axis a format makes a shape stand on, or on whether its offset is a matrix or a node. */
#include <math.h>

#include <swivel/mat4.h>

#include "math/in_double.h"
#include "math/vector/packed.h"
#include "scene/compare/state.h"

enum { DIRECTIONS = 26, MOST_TRIED = 64, POINT_BUDGET = 20000000 };
#define NO_COLLIDER SIZE_MAX

typedef struct outline {
    double reach[DIRECTIONS]; /* opposite directions are at opposite ends */
    swv_mat4_d world;         /* from the space of its mesh's stored points */
    const swv_scene_mesh *mesh;
    const swv_collider *collider;
    swv_vec3_d center; /* of mass, in the world */
    bool is_concave;
    size_t next; /* the next of the same node */
} outline;

typedef struct collider_side {
    outline *outlines;
    size_t *first; /* by node of the first scene */
    swvi_cloud cloud;
    uint32_t *guesses;
} collider_side;

typedef struct matcher {
    comparer *c;
    collider_side sides[2];
    double points_left;
    bool bodies_differ; /* at the node in hand */
} matcher;

/* To the faces, edges and corners of a cube. */
static swv_vec3_d direction_at(int index)
{
    const int cell = index + (index >= DIRECTIONS / 2), row = cell / 3, layer = row / 3;
    return swv_vec3_normalize_d((swv_vec3_d){cell % 3 - 1, row % 3 - 1, layer - 1});
}

/* The largest dot product of a point of the shape with d. */
static double reach_of_shape(const swv_shape_d *shape, swv_vec3_d d)
{
    const swv_mat4_d onto_x = {{d.x, 0, 0, 0, d.y, 0, 0, 0, d.z, 0, 0, 0, 0, 0, 0, 1}};
    swv_bounds_d box = {.max.x = HUGE_VAL};
    (void)swv_shape_bounds_d(&box, shape, &onto_x);
    return box.max.x;
}

static double reach_of_points(const swv_scene_mesh *mesh, swv_vec3_d d)
{
    double reach = -HUGE_VAL;
    for (size_t i = 0; i < mesh->point_count; i++)
        reach = larger_of(reach, swv_vec3_dot_d(mesh->points[i], d));
    return reach;
}

static bool afford(matcher *m, const swv_scene_mesh *mesh)
{
    m->points_left -= (double)mesh->point_count;
    m->c->result->thinned |= m->points_left < 0;
    return m->points_left >= 0;
}

/* Behind a plane, so that the way it faces counts even if it has no edges. */
static void add_depth(outline *out, swv_shape_axis axis)
{
    const swv_vec3_d normal = swv_vec3_normalize_d(vec3_at(out->world.m + 4 * (size_t)axis));
    for (int i = 0; i < DIRECTIONS; i++)
        out->reach[i] += fmax(-swv_vec3_dot_d(normal, direction_at(i)), 0);
}

static void trace(outline *out, matcher *m, const compare_side *side, const swv_collider *collider)
{
    const swv_mat4_d change = swv_frame_change_to_mat4_d(&side->change);
    const swv_mat4_d offset = swv_mat4_mul_d(&change, &collider->offset);
    const swv_scene_mesh *mesh = collider->mesh;
    *out = (outline){.world = swv_mat4_mul_d(&swv_pose_world(side->pose)[collider->node], &offset),
                     .mesh = mesh && mesh->point_count > 0 && afford(m, mesh) ? mesh : NULL,
                     .is_concave = collider->shape.type == SWV_SHAPE_MESH};
    out->collider = collider;
    out->center =
        swv_mat4_transform_point_d(&swv_pose_world(side->pose)[collider->body_node],
                                   swv_reframe_point_d(collider->center_of_mass, &side->change));
    const double *w = out->world.m;
    for (int i = 0; i < DIRECTIONS; i++) {
        const swv_vec3_d d = direction_at(i);
        const swv_vec3_d own = {swv_vec3_dot_d(vec3_at(w), d), swv_vec3_dot_d(vec3_at(w + 4), d),
                                swv_vec3_dot_d(vec3_at(w + 8), d)};
        out->reach[i] =
            swv_vec3_dot_d(vec3_at(w + 12), d) +
            (out->mesh ? reach_of_points(out->mesh, own) : reach_of_shape(&collider->shape, own));
    }
    if (collider->shape.type == SWV_SHAPE_PLANE)
        add_depth(out, collider->shape.axis);
}

/* A collider on a helper is its parent's. Those of a lone node go with that. */
static swv_status list_colliders(matcher *m, int index)
{
    const compare_side *side = &m->c->sides[index];
    const swvi_physics *physics = &side->scene->physics;
    const size_t node_count = m->c->sides[0].scene->nodes.count;
    collider_side *own = &m->sides[index];
    size_t most_points = 0;
    own->outlines = SWVI_ARENA_NEW(m->c->scratch, outline, physics->collider_count);
    own->first = SWVI_ARENA_NEW(m->c->scratch, size_t, node_count);
    if (!own->outlines || !own->first)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < node_count; node++)
        own->first[node] = NO_COLLIDER;
    for (size_t i = physics->collider_count; i-- > 0;) {
        int32_t node = (int32_t)physics->colliders[i].shown.node;
        while (node >= 0 && side->is_incidental[node])
            node = side->scene->nodes.parents[node];
        if (node < 0 || side->partners[node] < 0)
            continue;
        size_t *first = &own->first[index == 0 ? node : side->partners[node]];
        outline *traced = &own->outlines[i];
        trace(traced, m, side, &physics->colliders[i].shown);
        traced->next = *first;
        *first = i;
        if (traced->mesh && traced->mesh->point_count > most_points)
            most_points = traced->mesh->point_count;
    }
    own->guesses = SWVI_ARENA_ZEROED(m->c->scratch, uint32_t, most_points);
    return own->guesses && swvi_cloud_init(&own->cloud, m->c->scratch, most_points)
               ? SWV_OK
               : SWV_ERR_MEMORY;
}

/* The hollows of a mesh do not show in its outline. */
static double gap_of_points(matcher *m, const outline *const pair[2], double tolerance)
{
    for (int side = 0; side < 2; side++) {
        const swv_scene_mesh *mesh = pair[side]->mesh;
        swvi_cloud *cloud = &m->sides[side].cloud;
        if (!pair[side]->is_concave || !mesh || !afford(m, mesh))
            return 0;
        swv_mat4_transform_points_n_d(cloud->points, sizeof(swv_vec3_d), mesh->points,
                                      sizeof(swv_vec3_d), mesh->point_count, &pair[side]->world);
        swvi_cloud_reset(cloud, mesh->point_count);
    }
    collider_side *a = &m->sides[0], *b = &m->sides[1];
    return fmax(swvi_cloud_gap(&a->cloud, &b->cloud, tolerance, a->guesses),
                swvi_cloud_gap(&b->cloud, &a->cloud, tolerance, b->guesses));
}

static double tolerance_of(const matcher *m, size_t node, const outline *a)
{
    double width = 0, reach = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        width = fmax(width, a->reach[i] + a->reach[DIRECTIONS - 1 - i]);
        reach = fmax(reach, a->reach[i]);
    }
    return swvi_compare_tolerance(m->c, width, reach) + swvi_compare_excuse(m->c, node);
}

static bool bodies_differ(const outline *a, const outline *b, double tolerance)
{
    const swv_collider *first = a->collider, *second = b->collider;
    const double rounding = 1e-6;
    if (first->body.is_static != second->body.is_static ||
        first->is_kinematic != second->is_kinematic)
        return true;
    return !first->body.is_static &&
           (first->mass_kind != second->mass_kind ||
            fabs(first->body.mass - second->body.mass) > rounding * first->body.mass ||
            first->has_center_of_mass != second->has_center_of_mass ||
            (first->has_center_of_mass &&
             vec3_largest_magnitude(swv_vec3_sub_d(a->center, b->center)) > tolerance));
}

/* 0 if it is within the tolerance. */
static double gap_between(matcher *m, size_t node, const outline *a, const outline *b)
{
    const double tolerance = tolerance_of(m, node, a);
    double gap = 0, reach = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        gap = fmax(gap, fabs(a->reach[i] - b->reach[i]));
        reach = fmax(reach, a->reach[i]);
    }
    if (gap > tolerance)
        return gap;
    /* Between points that far out, no distance can be measured. */
    return isfinite(reach * reach) ? gap_of_points(m, (const outline *const[]){a, b}, tolerance)
                                   : 0;
}

/* Takes the nearest of the second scene's out of their list, and returns its gap. */
static double take_nearest(matcher *m, size_t node, const outline *own)
{
    outline *others = m->sides[1].outlines;
    size_t *link = &m->sides[1].first[node], *nearest = link;
    double least = HUGE_VAL;
    for (int tried = 0; *link != NO_COLLIDER && least > 0 && tried < MOST_TRIED; tried++) {
        const double gap = gap_between(m, node, own, &others[*link]);
        if (gap < least) {
            least = gap;
            nearest = link;
        }
        link = &others[*link].next;
    }
    m->bodies_differ |= bodies_differ(own, &others[*nearest], tolerance_of(m, node, own));
    *nearest = others[*nearest].next;
    return least;
}

static void compare_node_colliders(matcher *m, size_t node)
{
    compare_finding *finding = &m->c->nodes[node].collider;
    size_t own = m->sides[0].first[node];
    double gap = 0;
    m->bodies_differ = false;
    for (; own != NO_COLLIDER && m->sides[1].first[node] != NO_COLLIDER;
         own = m->sides[0].outlines[own].next)
        gap = fmax(gap, take_nearest(m, node, &m->sides[0].outlines[own]));
    if (own != NO_COLLIDER || m->sides[1].first[node] != NO_COLLIDER) {
        swvi_compare_note(m->c, finding, SWV_DIFFERENCE_LONE_COLLIDER, 0);
        finding->side = own == NO_COLLIDER;
    } else if (gap > 0) {
        swvi_compare_note(m->c, finding, SWV_DIFFERENCE_COLLIDER, gap);
    } else if (m->bodies_differ) {
        swvi_compare_note(m->c, finding, SWV_DIFFERENCE_BODY, 0);
    }
}

swv_status swvi_compare_colliders(comparer *c)
{
    if (c->sides[0].scene->physics.collider_count + c->sides[1].scene->physics.collider_count == 0)
        return SWV_OK;
    matcher m = {.c = c, .points_left = POINT_BUDGET};
    SWVI_TRY(list_colliders(&m, 0));
    SWVI_TRY(list_colliders(&m, 1));
    for (size_t i = 0; i < c->watched.count; i++)
        compare_node_colliders(&m, c->watched.items[i]);
    return SWV_OK;
}
