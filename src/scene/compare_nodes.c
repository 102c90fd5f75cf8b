/* The world poses of paired nodes, at one moment. */
#include <math.h>

#include <swivel/aim.h>
#include <swivel/vec3.h>

#include "math/in_double.h"
#include "scene/compare_state.h"
#include "scene/node_aim.h"

/* As a share of the scene's size, so that the axes of a node that carries nothing still count. */
static const double shortest_lever = 0.1;
/* A scale below this hides a node, and says nothing of its usual size. */
static const double hiding_scale = 1e-6;

swv_status swvi_compare_pose(comparer *c, compare_moment moment)
{
    c->moment = moment;
    for (int side = 0; side < 2; side++) {
        const swv_pose_options options = {.frame = c->sides[0].scene->frame,
                                          .animation = moment.animations[side],
                                          .time = moment.times[side]};
        SWVI_TRY(swv_pose_evaluate_with(c->sides[side].pose, &options, c->report->error));
    }
    return SWV_OK;
}

/* A difference at rest is the simplest to act on, so the animation does not replace it. */
void swvi_compare_note(comparer *c, compare_finding *finding, swv_difference_kind kind, double size)
{
    if (c->playing_alone) {
        c->lone_animation_matters = true;
        return;
    }
    c->more_than_axes |= kind != SWV_DIFFERENCE_AXES;
    if (!finding->found || (finding->moment.animations[0] && size > finding->size))
        *finding = (compare_finding){true, kind, c->moment, size};
}

static swv_vec3_d column(const swv_mat3_d *m, size_t index)
{
    return (swv_vec3_d){m->m[3 * index], m->m[3 * index + 1], m->m[3 * index + 2]};
}

static double longest_column(const swv_mat3_d *m)
{
    return fmax(swv_vec3_length_d(column(m, 0)),
                fmax(swv_vec3_length_d(column(m, 1)), swv_vec3_length_d(column(m, 2))));
}

static double farthest_coordinate(const swv_bounds_d *box, swv_vec3_d from)
{
    const swv_vec3_d up = swv_vec3_sub_d(box->max, from), down = swv_vec3_sub_d(from, box->min);
    return fmax(fmax(fmax(up.x, down.x), fmax(up.y, down.y)), fmax(up.z, down.z));
}

swv_status swvi_compare_prepare_nodes(comparer *c)
{
    compare_side *side = &c->sides[0];
    const swvi_nodes *nodes = &side->scene->nodes;
    swv_bounds_d *carried = SWVI_ARENA_NEW(c->scratch, swv_bounds_d, nodes->count);
    c->nodes = SWVI_ARENA_NEW(c->scratch, compare_node, nodes->count);
    c->watched.items = SWVI_ARENA_NEW(c->scratch, uint32_t, nodes->count);
    if (!carried || !c->nodes || !c->watched.items)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < nodes->count; node++) {
        if (side->partners[node] >= 0)
            c->watched.items[c->watched.count++] = (uint32_t)node;
        carried[node].min = carried[node].max = compare_position(side, node);
        if (!swvi_compare_mesh_of(side, node))
            continue;
        SWVI_TRY(swvi_compare_fill_cloud(side, node));
        for (size_t i = 0; i < side->cloud.count; i++)
            bounds_include(&carried[node], side->cloud.points[i]);
    }
    for (size_t node = nodes->count; node-- > 0;) {
        const swv_mat3_d axes = swvi_compare_basis(c, 0, node, false);
        const double scale = longest_column(&axes);
        const double reach = farthest_coordinate(&carried[node], compare_position(side, node));
        c->nodes[node] =
            (compare_node){.lever = fmax(reach, shortest_lever * c->result->scene_size),
                           .rest_scale = scale > hiding_scale ? scale : 1};
        if (nodes->parents[node] >= 0) {
            bounds_include(&carried[nodes->parents[node]], carried[node].min);
            bounds_include(&carried[nodes->parents[node]], carried[node].max);
        }
    }
    return SWV_OK;
}

/* SWV_NODE_CAMERA, SWV_NODE_LIGHT or SWV_NODE_EMPTY, whatever else the node carries. */
static swv_node_kind aimed_kind(const comparer *c, int side, size_t node)
{
    const swv_scene *scene = c->sides[side].scene;
    const size_t own = compare_node_on(c, side, node);
    const swv_node_kind kind = scene->nodes.kinds[own];
    if (kind == SWV_NODE_CAMERA || swv_scene_node_camera(scene, own))
        return SWV_NODE_CAMERA;
    const bool is_light =
        kind == SWV_NODE_LIGHT || swv_scene_node_light(scene, own) != SWV_LIGHT_NONE;
    return is_light ? SWV_NODE_LIGHT : SWV_NODE_EMPTY;
}

static bool is_camera(const comparer *c, size_t node)
{
    return aimed_kind(c, 0, node) == SWV_NODE_CAMERA || aimed_kind(c, 1, node) == SWV_NODE_CAMERA;
}

static swv_vec3_d world_direction(const compare_side *side, const swv_mat3_d *axes, swv_axis own)
{
    const swv_axis axis = swv_reframe_axis(own, &side->change);
    return swv_vec3_scale_d(column(axes, (size_t)axis / 2), axis % 2 == 0 ? 1 : -1);
}

swv_mat3_d swvi_compare_basis(const comparer *c, int side, size_t node, bool by_aim)
{
    const compare_side *own = &c->sides[side];
    const swv_mat3_d axes =
        swv_mat3_from_mat4_d(&swv_pose_world(own->pose)[compare_node_on(c, side, node)]);
    if (!by_aim)
        return axes;
    const swv_aim aim = swvi_node_aim(own->scene, is_camera(c, node));
    const swv_vec3_d look = swv_vec3_normalize_d(world_direction(own, &axes, aim.look));
    const swv_vec3_d up = swv_vec3_normalize_d(world_direction(own, &axes, aim.up));
    const swv_vec3_d right = swv_vec3_cross_d(look, up);
    return (swv_mat3_d){{look.x, look.y, look.z, up.x, up.y, up.z, right.x, right.y, right.z}};
}

static double column_gap(const swv_mat3_d *a, const swv_mat3_d *b, size_t columns)
{
    double gap = 0;
    for (size_t i = 0; i < columns; i++)
        gap = fmax(gap, swv_vec3_length_d(swv_vec3_sub_d(column(a, i), column(b, i))));
    return gap;
}

static double axes_error(const comparer *c, size_t node)
{
    const swv_mat3_d a = swvi_compare_basis(c, 0, node, false);
    const swv_mat3_d b = swvi_compare_basis(c, 1, node, false);
    return c->nodes[node].lever * column_gap(&a, &b, 3) /
           fmax(longest_column(&a), c->nodes[node].rest_scale);
}

/* A light may roll about its beam, but a camera may not. */
static double aim_error(const comparer *c, size_t node)
{
    const swv_mat3_d a = swvi_compare_basis(c, 0, node, true);
    const swv_mat3_d b = swvi_compare_basis(c, 1, node, true);
    return c->nodes[node].lever * column_gap(&a, &b, is_camera(c, node) ? 2 : 1);
}

static void compare_node_pose(comparer *c, size_t node)
{
    const bool first_aims = aimed_kind(c, 0, node) != SWV_NODE_EMPTY;
    const bool second_aims = aimed_kind(c, 1, node) != SWV_NODE_EMPTY;
    const bool aims = first_aims || second_aims;
    double turn = aims ? aim_error(c, node) : axes_error(c, node);
    if (first_aims !=
        second_aims) /* an exporter that drops a camera may or may not turn its node */
        turn = fmin(turn, axes_error(c, node));
    const double shift = swv_vec3_length_d(
        swv_vec3_sub_d(compare_position(&c->sides[0], node),
                       compare_position(&c->sides[1], compare_node_on(c, 1, node))));
    const double tolerance = c->result->tolerance;
    compare_finding *finding = &c->nodes[node].pose;
    if (turn > tolerance) {
        swvi_compare_note(c, finding, aims ? SWV_DIFFERENCE_AIM : SWV_DIFFERENCE_AXES,
                          fmax(turn, shift));
        c->more_than_axes |= shift > tolerance && !c->playing_alone;
    } else if (shift > tolerance) {
        swvi_compare_note(c, finding, SWV_DIFFERENCE_POSITION, shift);
    }
}

void swvi_compare_nodes(comparer *c)
{
    for (size_t i = 0; i < c->watched.count; i++)
        compare_node_pose(c, c->watched.items[i]);
}
