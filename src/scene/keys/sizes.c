#include "scene/keys/sizes.h"

#include <math.h>

#include <swivel/mat4.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "mesh/box.h"

/* A length below this share of a metre, or of the distance from the origin, is rounding. */
static const double NEGLIGIBLE = 1e-9;
/* Parts that lie far apart count as no larger than so many times one of them, or a metre. */
static const double MOST_SPREAD = 100;
/* Of a collider's points, no more are looked at. */
enum { MOST_COLLIDER_POINTS = 256 };

/* In the mesh's own space. It is worked out once, however many nodes show the mesh. */
typedef struct mesh_boxes {
    bool is_known;
    swv_bounds_d rigid; /* of the points that no joint moves */
    swv_bounds_d whole;
    swv_bounds_d *joints;
    size_t joint_count;
    double morph; /* the longest of its deltas */
} mesh_boxes;

/* Of what a node moves. */
typedef struct parts {
    double smallest; /* mesh or collider; 0 for none */
    double largest;  /* of what it holds itself, and of its children's sizes */
} parts;

typedef struct measurer {
    const swv_scene *scene;
    const swv_pose *pose;
    swvi_arena *scratch;
    swvi_sizes *out;
    swv_bounds_d *boxes; /* by node, in the world */
    parts *parts;        /* by node */
    mesh_boxes *meshes;
} measurer;

static void include_point(mesh_boxes *boxes, const swv_mesh_weights *weights, size_t index,
                          swv_vec3_d point)
{
    bool is_weighted = false;
    for (size_t i = weights ? weights->starts[index] : 0; weights && i < weights->starts[index + 1];
         i++) {
        if (weights->weights[i] == 0)
            continue;
        bounds_include(&boxes->joints[weights->joints[i]], point);
        is_weighted = true;
    }
    if (!is_weighted)
        bounds_include(&boxes->rigid, point);
    bounds_include(&boxes->whole, point);
}

static void include_shape(mesh_boxes *boxes, const swv_scene_mesh *mesh,
                          const swv_morph_shape *shape)
{
    for (size_t i = 0; shape->position_deltas && i < shape->count; i++) {
        const swv_vec3_d delta = shape->position_deltas[i];
        const swv_vec3_d point = mesh->points[shape->points ? shape->points[i] : i];
        boxes->morph = larger_of(boxes->morph, swv_vec3_length_d(delta));
        if (!mesh->weights)
            include_point(boxes, NULL, 0, swv_vec3_add_d(point, delta));
    }
}

/* Points that no polygon uses are not seen, unless the mesh is a cloud of points. */
static swv_status find_boxes(mesh_boxes *boxes, swvi_arena *arena, const swv_scene_mesh *mesh)
{
    const swv_mesh_weights *weights = mesh->weights;
    *boxes = (mesh_boxes){.is_known = true, .rigid = bounds_empty(), .whole = bounds_empty()};
    for (size_t i = 0; weights && i < weights->starts[mesh->point_count]; i++)
        if (weights->joints[i] >= boxes->joint_count)
            boxes->joint_count = (size_t)weights->joints[i] + 1;
    boxes->joints = SWVI_ARENA_NEW(arena, swv_bounds_d, boxes->joint_count);
    bool *is_used = SWVI_ARENA_ZEROED(arena, bool, mesh->point_count);
    if (!boxes->joints || !is_used)
        return SWV_ERR_MEMORY;
    for (size_t j = 0; j < boxes->joint_count; j++)
        boxes->joints[j] = bounds_empty();
    for (size_t corner = 0; corner < mesh->corner_count; corner++)
        is_used[mesh->corner_points[corner]] = true;
    for (size_t i = 0; i < mesh->point_count; i++)
        if (is_used[i] || mesh->corner_count == 0)
            include_point(boxes, weights, i, mesh->points[i]);
    for (size_t m = 0; m < mesh->morph_count; m++)
        for (size_t s = 0; s < mesh->morphs[m]->shape_count; s++)
            include_shape(boxes, mesh, mesh->morphs[m]->shapes[s]);
    return SWV_OK;
}

static void include_whole(parts *all, double size)
{
    if (size > 0 && (all->smallest == 0 || size < all->smallest))
        all->smallest = size;
}

/* `placement` takes the box, and what may stray `swing` from it, to the node's space. Returns its
 * size in the world. */
static double carry(const measurer *m, size_t node, const swv_bounds_d *box,
                    const swv_mat4_d *placement, double swing)
{
    if (bounds_is_empty(box))
        return 0;
    const swv_mat4_d to_world = swv_mat4_mul_d(&swv_pose_world(m->pose)[node], placement);
    const swv_bounds_d local = swv_bounds_transform_d(box, placement);
    const swv_bounds_d world = swv_bounds_transform_d(box, &to_world);
    const swv_vec3_d low = vec3_absolute(local.min), high = vec3_absolute(local.max);
    const double corner = swv_vec3_length_d(
        (swv_vec3_d){fmax(low.x, high.x), fmax(low.y, high.y), fmax(low.z, high.z)});
    swvi_node_size *own = &m->out->nodes[node];
    own->radius = fmax(own->radius, corner + swing * longest_axis(placement));
    m->out->largest_morph = fmax(m->out->largest_morph, swing * longest_axis(&to_world));
    bounds_join(&m->boxes[node], &world);
    m->parts[node].largest = fmax(m->parts[node].largest, bounds_diagonal(&world));
    return bounds_diagonal(&world);
}

static swv_status carry_mesh(const measurer *m, size_t node, const swv_mesh_instance *instance)
{
    mesh_boxes *boxes = &m->meshes[instance->mesh_index];
    if (!boxes->is_known)
        SWVI_TRY(find_boxes(boxes, m->scratch, instance->mesh));
    const swv_scene_skin *skin = instance->skin;
    const size_t anchor = skin ? skin->anchor : node;
    const swv_mat4_d geometric =
        swv_geometric_transform_to_mat4_d(swvi_node_geometric(&m->scene->nodes, anchor));
    for (size_t copy = 0; copy < swvi_copy_count(instance); copy++) {
        const swv_mat4_d place =
            instance->copies && !skin ? swv_trs_to_mat4_d(&instance->copies[copy]) : geometric;
        include_whole(&m->parts[anchor],
                      carry(m, anchor, skin ? &boxes->rigid : &boxes->whole, &place, boxes->morph));
    }
    for (size_t j = 0; skin && j < skin->joint_count && j < boxes->joint_count; j++) {
        const swv_mat4_d bind = swv_mat4_mul_d(&skin->inverse_binds[j], &geometric);
        (void)carry(m, skin->joint_nodes[j], &boxes->joints[j], &bind, boxes->morph);
    }
    return SWV_OK;
}

static void carry_collider(const measurer *m, const swv_collider *collider)
{
    const swv_vec3_d half = swv_vec3_scale_d(collider->bounding_box, 0.5);
    swv_bounds_d box = {swv_vec3_scale_d(half, -1), half};
    const swv_scene_mesh *mesh = collider->mesh;
    if (mesh && mesh->point_count > 0) {
        const size_t step = 1 + mesh->point_count / MOST_COLLIDER_POINTS;
        box = swv_bounds_of_points_d(mesh->points, step * sizeof *mesh->points,
                                     (mesh->point_count + step - 1) / step);
    }
    include_whole(&m->parts[collider->node], carry(m, collider->node, &box, &collider->offset, 0));
}

static double size_of(const measurer *m, size_t node)
{
    const swvi_nodes *nodes = &m->scene->nodes;
    const swv_bounds_d *box = &m->boxes[node];
    if (bounds_is_empty(box))
        return 0;
    const double least = NEGLIGIBLE * fmax(swv_vec3_length_d(box->max), m->out->metre);
    double size = bounds_diagonal(box);
    const int32_t parent = nodes->parents[node];
    if (size <= least && parent >= 0 && nodes->kinds[parent] == SWV_NODE_BONE) {
        const swv_vec3_d from = swv_mat4_translation_d(&swv_pose_world(m->pose)[parent]);
        size = fmin(swv_vec3_length_d(swv_vec3_sub_d(box->max, from)), m->out->metre);
    }
    const parts *own = &m->parts[node];
    const double part = own->smallest > 0 ? own->smallest : own->largest;
    size = fmin(size, fmax(MOST_SPREAD * part, m->out->metre));
    return size > least && isfinite(size) ? size : 0;
}

static swv_status measure(measurer *m)
{
    const swv_scene *scene = m->scene;
    const swvi_nodes *nodes = &scene->nodes;
    m->boxes = SWVI_ARENA_NEW(m->scratch, swv_bounds_d, nodes->count);
    m->meshes = SWVI_ARENA_ZEROED(m->scratch, mesh_boxes, scene->meshes.count);
    m->parts = SWVI_ARENA_ZEROED(m->scratch, parts, nodes->count);
    if (!m->boxes || !m->parts || !m->meshes || !m->out->nodes)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < nodes->count; node++) {
        m->boxes[node] = bounds_empty();
        if (nodes->kinds[node] == SWV_NODE_BONE)
            bounds_include(&m->boxes[node], swv_mat4_translation_d(&swv_pose_world(m->pose)[node]));
    }
    for (size_t node = 0; node < nodes->count; node++)
        if (swv_scene_node_mesh(scene, node))
            SWVI_TRY(carry_mesh(m, node, swv_scene_node_mesh(scene, node)));
    for (size_t i = 0; i < scene->physics.collider_count; i++)
        carry_collider(m, &scene->physics.colliders[i].shown);
    for (size_t node = nodes->count; node-- > 0;) {
        m->out->nodes[node].size = size_of(m, node);
        m->out->largest = fmax(m->out->largest, m->out->nodes[node].size);
        const int32_t parent = nodes->parents[node];
        if (parent < 0)
            continue;
        bounds_join(&m->boxes[parent], &m->boxes[node]);
        include_whole(&m->parts[parent], m->parts[node].smallest);
        m->parts[parent].largest = fmax(m->parts[parent].largest, m->out->nodes[node].size);
    }
    return SWV_OK;
}

swv_status swvi_measure_sizes(swvi_sizes *out, swvi_arena *arena, const swv_scene *scene,
                              const swv_pose *stored)
{
    *out = (swvi_sizes){.nodes = SWVI_ARENA_ZEROED(arena, swvi_node_size, scene->nodes.count),
                        .metre = 1 / scene->frame.unit_meters};
    swvi_arena scratch = {.heap = arena->heap};
    const swv_status status =
        measure(&(measurer){.scene = scene, .pose = stored, .scratch = &scratch, .out = out});
    swvi_arena_release(&scratch);
    return status;
}
