/* The scene is traced twice: once to find its bounds, and then into sketch space. */
#include "io/svg/sketch.h"

#include <inttypes.h>
#include <math.h>

#include <swivel/pivot_frame.h>
#include <swivel/scene_physics.h>
#include <swivel/vec3.h>

#include "io/svg/choice.h"
#include "io/svg/outline.h"
#include "math/frame/y_up.h"
#include "math/in_double.h"
#include "mesh/box.h"
#include "scene/pose/gaze.h"

typedef struct tracer {
    swvi_sketch *sketch;
    swvi_mesh_walk *walk;
    swvi_choice choice;
    swv_frame_change to_pose; /* from the scene's frame */
    swv_frame_change to_view; /* from the pose's frame to right, up and front */
    swv_bounds_d bounds;      /* in the pose's frame */
    bool overflowed;
    swvi_wire *wire;        /* NULL while measuring */
    swv_mat4_d shape_world; /* of the collider being traced */
} tracer;

static bool is_in_part(const tracer *trace, size_t node)
{
    return trace->choice.claims[node] != SWVI_CLAIM_NONE;
}

static void measure_point(tracer *trace, swv_bounds_d *box, swv_vec3_d p)
{
    bounds_include(box, p);
    trace->overflowed |= !vec3_is_finite(p);
}

static swv_vec3_d to_sketch(const tracer *trace, swv_vec3_d world)
{
    const swv_vec3_d p = swv_reframe_point_d(world, &trace->to_view);
    return swv_vec3_scale_d(swv_vec3_sub_d(p, trace->sketch->centre), 1 / trace->sketch->radius);
}

static void world_line(void *user, swv_vec3_d from, swv_vec3_d to)
{
    tracer *trace = user;
    if (trace->wire) {
        swvi_wire_add(trace->wire, to_sketch(trace, from), to_sketch(trace, to));
    } else {
        measure_point(trace, &trace->bounds, from);
        measure_point(trace, &trace->bounds, to);
    }
}

static void shape_line(void *user, swv_vec3_d from, swv_vec3_d to)
{
    tracer *trace = user;
    world_line(trace, swv_mat4_transform_point_d(&trace->shape_world, from),
               swv_mat4_transform_point_d(&trace->shape_world, to));
}

/* A mesh with no polygons, such as a hull given by its points, is drawn as dots. */
static swv_status trace_mesh(tracer *trace, swvi_pen pen, const swv_scene_mesh *mesh,
                             const swv_vec3_d *positions)
{
    for (size_t point = 0; mesh->corner_count == 0 && point < mesh->point_count; point++)
        pen.line(pen.user, positions[point], positions[point]);
    for (size_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        swvi_outline_polygon(pen, mesh, polygon, positions);
        SWVI_TRY(swvi_mesh_walk_advance(trace->walk, mesh->polygon_starts[polygon + 1] -
                                                         mesh->polygon_starts[polygon]));
    }
    return SWV_OK;
}

static swv_status measure_mesh(tracer *trace, const swv_scene_mesh *mesh,
                               const swv_vec3_d *positions)
{
    if (mesh->point_count > 0) {
        const swv_bounds_d box =
            swv_bounds_of_points_d(positions, sizeof *positions, mesh->point_count);
        world_line(trace, box.min, box.max);
    }
    return swvi_mesh_walk_advance(trace->walk, mesh->point_count);
}

static bool shows_mesh(const tracer *trace, size_t node)
{
    return is_in_part(trace, node) && swv_pose_visible(trace->walk->pose)[node];
}

static swv_status trace_copy(tracer *trace, size_t node, size_t copy)
{
    swvi_mesh_walk *walk = trace->walk;
    const swv_scene_mesh *mesh = swv_scene_node_mesh(walk->scene, node)->mesh;
    if (!shows_mesh(trace, node))
        return swvi_mesh_walk_advance(walk, trace->wire ? mesh->corner_count : mesh->point_count);
    SWVI_TRY(swvi_mesh_walk_pose(walk, node, copy));
    return trace->wire
               ? trace_mesh(trace, (swvi_pen){world_line, trace}, mesh, walk->posed.positions)
               : measure_mesh(trace, mesh, walk->posed.positions);
}

static swv_status trace_meshes(tracer *trace)
{
    swvi_mesh_walk *walk = trace->walk;
    for (size_t node = 0; node < trace->sketch->scene_node_count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(walk->scene, node);
        if (!instance || instance->mesh->unavailable)
            continue;
        for (size_t copy = 0; copy < swvi_copy_count(instance); copy++)
            SWVI_TRY(trace_copy(trace, node, copy));
    }
    return SWV_OK;
}

static swv_status trace_colliders(tracer *trace)
{
    swvi_mesh_walk *walk = trace->walk;
    const swvi_pen pen = {shape_line, trace};
    const swv_mat4_d to_pose = swv_frame_change_to_mat4_d(&trace->to_pose);
    for (size_t i = 0; i < swv_scene_collider_count(walk->scene); i++) {
        const swv_collider *collider = swv_scene_collider_at(walk->scene, i);
        if (!is_in_part(trace, collider->node))
            continue;
        const swv_scene_mesh *mesh = collider->mesh;
        swv_placed_collider placed = {0};
        SWVI_TRY(swv_scene_place_collider(&placed, walk->scene, walk->pose, i, walk->report.error));
        if (mesh && mesh->point_count > 0) {
            trace->shape_world = swv_mat4_mul_d(&placed.world, &to_pose);
            SWVI_TRY(trace_mesh(trace, pen, mesh, mesh->points));
        } else {
            trace->shape_world = placed.world;
            swvi_outline_shape(pen, &placed.shape);
        }
    }
    return SWV_OK;
}

static bool is_zero(swv_vec3_d v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static double unscaled(double length, double scale)
{
    return isfinite(length / scale) ? length / scale : 0;
}

/* The scale acts before the rotation, so the point of the node's space that the rotation leaves in
 * place is the one that the scaling terms take to the rotation pivot. */
static void find_pivots(swvi_sketch_node *out, const tracer *trace, size_t node)
{
    const swv_pivot_chain_d *stored = swv_scene_node_chain(trace->walk->scene, node);
    if (!stored)
        return;
    const swv_pivot_chain_d chain = swv_reframe_pivot_chain_d(stored, &trace->to_pose);
    const swv_mat4_d *world = &swv_pose_world(trace->walk->pose)[node];
    const swv_vec3_d scale = swv_pose_local(trace->walk->pose)[node].scale;
    const swv_vec3_d gap = swv_vec3_sub_d(
        chain.rotation_pivot, swv_vec3_add_d(chain.scaling_offset, chain.scaling_pivot));
    const swv_vec3_d local_gap = {unscaled(gap.x, scale.x), unscaled(gap.y, scale.y),
                                  unscaled(gap.z, scale.z)};
    const swv_vec3_d points[SWVI_PIVOT_KINDS] = {swv_vec3_add_d(chain.scaling_pivot, local_gap),
                                                 chain.scaling_pivot};
    for (int kind = 0; kind < SWVI_PIVOT_KINDS; kind++) {
        out->pivots[kind] = swv_mat4_transform_point_d(world, points[kind]);
        out->has_pivot[kind] = !is_zero(points[kind]);
    }
}

static swv_vec3_d view_axis(const tracer *trace, const swv_mat4_d *m, size_t axis)
{
    const swv_vec3_d column = {m->m[4 * axis], m->m[4 * axis + 1], m->m[4 * axis + 2]};
    return swv_vec3_normalize_d(swv_reframe_direction_d(column, &trace->to_view));
}

static void measure_nodes(tracer *trace, swv_bounds_d *marks)
{
    for (size_t node = 0; node < trace->sketch->scene_node_count; node++) {
        marks[node] = swv_bounds_of_points_d(NULL, 0, 0);
        if (!is_in_part(trace, node))
            continue;
        swvi_sketch_node found = {0};
        find_pivots(&found, trace, node);
        measure_point(trace, &marks[node],
                      swv_mat4_translation_d(&swv_pose_world(trace->walk->pose)[node]));
        for (int kind = 0; kind < SWVI_PIVOT_KINDS; kind++)
            if (found.has_pivot[kind])
                measure_point(trace, &marks[node], found.pivots[kind]);
    }
}

static swvi_sketch_node sketch_node(const tracer *trace, size_t node)
{
    const swv_mat4_d *world = swv_pose_world(trace->walk->pose);
    const int32_t parent = swv_scene_node_parent(trace->walk->scene, node);
    const bool has_link = parent >= 0 && trace->choice.is_shown[parent];
    swvi_sketch_node out = {
        .name = swv_scene_node_name(trace->walk->scene, node),
        .origin = to_sketch(trace, swv_mat4_translation_d(&world[node])),
        .parent =
            to_sketch(trace, swv_mat4_translation_d(&world[has_link ? (size_t)parent : node]))};
    const swv_mat4_d aimed = swvi_aimed_world(trace->walk->scene, trace->walk->pose, node);
    for (size_t axis = 0; axis < 3; axis++)
        out.axes[axis] = view_axis(trace, &aimed, axis);
    find_pivots(&out, trace, node);
    for (int kind = 0; kind < SWVI_PIVOT_KINDS; kind++)
        out.pivots[kind] = to_sketch(trace, out.pivots[kind]);
    return out;
}

static size_t at_most(uint64_t count, uint64_t limit)
{
    return (size_t)(count < limit ? count : limit);
}

static swv_status sketch_nodes(tracer *trace, uint64_t max_nodes)
{
    swvi_sketch *sketch = trace->sketch;
    const uint64_t total = sketch->chosen_count;
    sketch->node_count = at_most(total, max_nodes);
    sketch->nodes = SWVI_ARENA_NEW(&trace->walk->arena, swvi_sketch_node, sketch->node_count);
    if (!sketch->nodes)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < sketch->node_count; i++)
        sketch->nodes[i] = sketch_node(trace, trace->choice.shown[i * total / sketch->node_count]);
    return SWV_OK;
}

/* A scene that is one point, up to rounding, is shown with one unit around it. */
static void fit_space(tracer *trace)
{
    swvi_sketch *sketch = trace->sketch;
    sketch->is_empty = trace->bounds.min.x > trace->bounds.max.x;
    const swv_bounds_d box = sketch->is_empty ? (swv_bounds_d){0} : trace->bounds;
    const swv_vec3_d low = swv_vec3_scale_d(box.min, 0.5), high = swv_vec3_scale_d(box.max, 0.5);
    const swv_vec3_d half = swv_reframe_scale_d(swv_vec3_sub_d(high, low), &trace->to_view);
    sketch->centre = swv_reframe_point_d(swv_vec3_add_d(low, high), &trace->to_view);
    const double noise = fmax(1e-14 * vec3_largest_magnitude(sketch->centre), 1e-300);
    sketch->radius =
        vec3_largest_magnitude(half) > noise ? vec3_largest_magnitude(half) : fmax(1, noise);
    sketch->half_size = swv_vec3_scale_d(half, 1 / sketch->radius);
    const swv_mat4_d identity = swv_mat4_identity_d();
    for (size_t axis = 0; axis < 3; axis++)
        sketch->world_axes[axis] = view_axis(trace, &identity, axis);
}

static void count_meshes(const tracer *trace)
{
    swvi_sketch *sketch = trace->sketch;
    for (size_t node = 0; node < sketch->scene_node_count; node++) {
        const swv_mesh_instance *instance =
            shows_mesh(trace, node) ? swv_scene_node_mesh(trace->walk->scene, node) : NULL;
        sketch->mesh_count += instance != NULL;
        sketch->unavailable_mesh_count += instance && instance->mesh->unavailable;
    }
}

/* Gives an upper bound of their lines, and adds them to the work that progress counts. */
static swv_status count_colliders(uint64_t *lines, const tracer *trace)
{
    swvi_mesh_walk *walk = trace->walk;
    uint64_t mesh_items = 0;
    for (size_t i = 0; i < swv_scene_collider_count(walk->scene); i++) {
        const swv_collider *collider = swv_scene_collider_at(walk->scene, i);
        if (!is_in_part(trace, collider->node))
            continue;
        const swv_scene_mesh *mesh = collider->mesh;
        trace->sketch->collider_count++;
        mesh_items += mesh ? (uint64_t)mesh->point_count + mesh->corner_count : 0;
        walk->progress.total += mesh ? 2 * (uint64_t)mesh->corner_count : 0;
    }
    if (mesh_items > walk->max_items)
        return swvi_fail(&walk->report, SWV_ERR_LIMIT, NULL,
                         "the colliders pass the limit of %" PRIu64 " points and corners",
                         walk->max_items);
    *lines = mesh_items + (uint64_t)trace->sketch->collider_count * SWVI_OUTLINE_MAX_LINES;
    return SWV_OK;
}

static swv_status measure_scene(tracer *trace)
{
    const swv_frame frame = trace->sketch->frame;
    const swv_frame view = frame_y_up(frame.unit_meters);
    SWVI_TRY(swv_frame_change_between(&trace->to_pose, swv_scene_frame(trace->walk->scene), frame));
    SWVI_TRY(swv_frame_change_between(&trace->to_view, frame, view));
    trace->bounds = swv_bounds_of_points_d(NULL, 0, 0);
    swv_bounds_d *marks =
        SWVI_ARENA_NEW(&trace->walk->arena, swv_bounds_d, trace->sketch->scene_node_count);
    if (!marks)
        return SWV_ERR_MEMORY;
    measure_nodes(trace, marks);
    SWVI_TRY(trace_meshes(trace));
    SWVI_TRY(trace_colliders(trace));
    if (trace->overflowed)
        return swvi_fail(&trace->walk->report, SWV_ERR_NOT_FINITE, NULL,
                         "the position of a pivot or a collider overflows");
    SWVI_TRY(swvi_choose_marks(&trace->choice, &trace->bounds, trace->walk, marks));
    trace->sketch->chosen_count = trace->choice.shown_count;
    trace->sketch->far_count = trace->choice.far_count;
    fit_space(trace);
    return SWV_OK;
}

static swv_status fill_wire(tracer *trace, swvi_wire *wire, size_t max_edges,
                            swv_status (*trace_lines)(tracer *))
{
    trace->wire = wire;
    SWVI_TRY(swvi_wire_init(wire, &trace->walk->arena, max_edges));
    SWVI_TRY(trace_lines(trace));
    return swvi_wire_finish(wire, &trace->walk->arena);
}

swv_status swvi_sketch_scene(swvi_sketch *out, swvi_mesh_walk *walk,
                             const swv_draw_options *options)
{
    *out = (swvi_sketch){.frame = swv_pose_frame(walk->pose),
                         .scene_node_count = swv_scene_node_count(walk->scene)};
    tracer trace = {.sketch = out, .walk = walk};
    const uint64_t mesh_lines = walk->progress.total, max_edges = options->max_edges;
    uint64_t collider_lines = 0;
    SWVI_TRY(swvi_choose_part(&trace.choice, walk, options));
    count_meshes(&trace);
    SWVI_TRY(count_colliders(&collider_lines, &trace));
    SWVI_TRY(measure_scene(&trace));
    SWVI_TRY(sketch_nodes(&trace, options->max_nodes));
    SWVI_TRY(fill_wire(&trace, &out->meshes, at_most(mesh_lines, max_edges), trace_meshes));
    return fill_wire(&trace, &out->colliders, at_most(collider_lines, max_edges), trace_colliders);
}
